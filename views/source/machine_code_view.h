// The SASS of a CUDA kernel, to stand beside its source. The current line's instructions are marked.
#pragma once

#include "model/core/table.h"

#include <QTreeWidget>

namespace warpline {

class MachineCodeView : public QTreeWidget {
    Q_OBJECT

public:
    MachineCodeView();

    /// Rows of the table `instructions`.
    void display(const Table& table);

    void markLine(const Subject& line);

signals:
    void lineChosen(const warpline::Subject& line);

protected:
    void changeEvent(QEvent* event) override;

private:
    void colour();

    std::vector<std::pair<Subject, double>> rows_; ///< Each with its time beside the hottest's.
    Subject marked_;
};

} // namespace warpline
