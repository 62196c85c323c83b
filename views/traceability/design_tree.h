// A design as a tree, with each element's time and hints. Rows are made as their parents open.
#pragma once

#include "views/traceability/shown_design.h"

#include <QTreeWidget>

namespace warpline {

class DesignTree : public QTreeWidget {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Type, Share, Before, Total, Launches, Copies, Detail };

    explicit DesignTree(const ShownDesign& shown);

    /// Opens what was open, or at first the elements that take most time.
    void display();
    void setCurrent(ElementIndex element);

signals:
    void chosen(warpline::ElementIndex element);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void addChildren(QTreeWidgetItem* parent, ElementIndex element);

    const ShownDesign& shown_;
    std::map<ElementIndex, QTreeWidgetItem*> items_;
    std::map<QString, bool> isOpen_; ///< By id, as the user left it.
    bool isFollowing_ = false;
};

} // namespace warpline
