#include "views/traceability/design_tree.h"

#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/traceability/design_diagram.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace warpline {
namespace {

constexpr int idRole = Qt::UserRole + 1;
constexpr double shareToOpen = 0.25;

ElementIndex elementOf(const QModelIndex& index)
{
    return index.siblingAtColumn(0).data(Qt::UserRole).toULongLong();
}

/// The colours are looked up when they are drawn, so they follow the theme.
class Delegate : public QStyledItemDelegate {
public:
    Delegate(QObject* parent, const ShownDesign& shown) : QStyledItemDelegate(parent), shown_(shown) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const ElementIndex element = elementOf(index);
        const auto advice = shown_.adviceOn.find(element);
        const bool hasBadge = index.column() == DesignTree::Name && advice != shown_.adviceOn.end();
        const bool takesTime = shown_.hasTasks || !shown_.design.taken[element].isEmpty();
        QStyleOptionViewItem own = option;
        own.palette.setColor(QPalette::Text,
                             index.column() == DesignTree::Name || (takesTime && index.column() != DesignTree::Type &&
                                                                    index.column() != DesignTree::Detail)
                                 ? theme().text
                                 : theme().faintText);
        own.rect.adjust(0, 0, hasBadge ? -20 : 0, 0);
        if (index.column() == DesignTree::Share && takesTime) {
            painter->fillRect(option.rect.adjusted(2, 2, -2, -2), shown_.heatOf(element));
            own.state &= ~QStyle::State_Selected;
        }
        QStyledItemDelegate::paint(painter, own, index);
        if (hasBadge) {
            paintBadge(*painter, QPointF(option.rect.right() - 9, option.rect.center().y() + 1), advice->second.size());
        }
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index).grownBy({0, 3, 8, 3});
    }

private:
    const ShownDesign& shown_;
};

} // namespace

DesignTree::DesignTree(const ShownDesign& shown) : shown_(shown)
{
    setObjectName("designTree");
    setAccessibleName(tr("Design tree"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(14);
    setItemDelegate(new Delegate(this, shown));
    setHeaderLabels({tr("Element"), tr("Type"), tr("Share"), tr("Before"), tr("Total"), tr("Launches"), tr("Copies"),
                     tr("Detail")});
    for (int column = Share; column < Detail; ++column) {
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Name, QHeaderView::Interactive);
    header()->setSectionResizeMode(Detail, QHeaderView::Stretch);
    header()->setResizeContentsPrecision(50);
    header()->resizeSection(Name, 270);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        isOpen_[item->data(Name, idRole).toString()] = true;
        if (item->childCount() == 0) {
            addChildren(item, elementOf(indexFromItem(item)));
        }
    });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](const QTreeWidgetItem* item) { isOpen_[item->data(Name, idRole).toString()] = false; });
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr && !isFollowing_) {
            emit chosen(elementOf(indexFromItem(item)));
        }
    });
}

void DesignTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    painter->fillRect(option.rect, selectionModel()->isSelected(index) ? theme().selected : theme().base);
    QTreeWidget::drawRow(painter, option, index);
}

void DesignTree::addChildren(QTreeWidgetItem* parent, ElementIndex element)
{
    const Design& design = shown_.design;
    QList<QTreeWidgetItem*> items;
    for (const ElementIndex child : shown_.childrenOf(element)) {
        const Measure& measure = design.measureOf(child);
        const auto before = design.before.find(child);
        const bool hasRun = measure.launches + measure.hostRuns > 0;
        auto* item = items_[child] = new QTreeWidgetItem(
            {shown_.nameOf(child), shown_.typeOf(child), hasRun ? label(formatPercent(shown_.shareOf(child))) : "",
             before != design.before.end() ? durationText(before->second.totalNs) : "",
             hasRun ? durationText(measure.totalNs()) : "", measure.launches > 0 ? countText(measure.launches) : "",
             measure.transfers > 0 ? durationText(measure.transferNs) : "", label(design.map[child].detail)});
        item->setData(Name, Qt::UserRole, static_cast<qulonglong>(child));
        item->setData(Name, idRole, QString::fromStdString(design.map[child].id));
        item->setToolTip(Name, shown_.tooltipOf(child));
        item->setChildIndicatorPolicy(shown_.childrenOf(child).empty() ? QTreeWidgetItem::DontShowIndicator
                                                                       : QTreeWidgetItem::ShowIndicator);
        for (int column = Share; column < Detail; ++column) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        items << item;
    }
    parent->addChildren(items);
    for (QTreeWidgetItem* item : items) {
        const auto known = isOpen_.find(item->data(Name, idRole).toString());
        item->setExpanded(known != isOpen_.end()
                              ? known->second
                              : shown_.shareOf(item->data(Name, Qt::UserRole).toULongLong()) >= shareToOpen);
    }
}

void DesignTree::display()
{
    const QScopedValueRollback following(isFollowing_, true);
    clear();
    items_.clear();
    addChildren(invisibleRootItem(), noElement);
    setColumnHidden(Before, shown_.design.before.empty());
    setColumnHidden(Copies, shown_.design.whole.transfers == 0);
}

void DesignTree::setCurrent(ElementIndex element)
{
    const QScopedValueRollback following(isFollowing_, true);
    element = element != noElement ? shown_.nearestListed(element) : element;
    const ElementList path = element != noElement ? shown_.design.map.withAncestors({element}) : ElementList();
    for (std::size_t index = path.size(); index > 1; --index) {
        items_.at(path[index - 1])->setExpanded(true);
    }
    setCurrentItem(path.empty() ? nullptr : items_.at(element));
}

} // namespace warpline
