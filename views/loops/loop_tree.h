// The host's loops as a tree: functions, their loops, and the loops inside those.
#pragma once

#include "model/analysis/host/host_loops.h"

#include <QTreeWidget>

namespace warpline {

class LoopTree : public QTreeWidget {
    Q_OBJECT

public:
    LoopTree();

    /// Keeps the chosen loop if it is still there, and else chooses the one with most time of its own.
    void display(std::vector<HostLoop> loops);

    [[nodiscard]] const HostLoop* chosen() const;

    /// The innermost loop of that line, if any.
    void reveal(const Subject& line);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QTreeWidgetItem* addLoop(QTreeWidgetItem* parent, std::size_t index);

    std::vector<HostLoop> loops_;
    std::vector<QTreeWidgetItem*> items_; ///< Of each loop.
};

} // namespace warpline
