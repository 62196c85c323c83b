#include "views/callpaths/value_tree.h"

#include "views/common/text.h"
#include "views/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeWidgetItemIterator>
#include <cmath>

namespace warpline {
namespace {

constexpr int keyRole = Qt::UserRole;
constexpr int shareRole = Qt::UserRole + 1;

class Delegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem own = option;
        const float share = index.siblingAtColumn(1).data(shareRole).toFloat();
        own.state &= ~QStyle::State_Selected;
        own.palette.setColor(QPalette::Text, share > 0 ? theme().text : theme().faintText);
        if (index.column() == 1 && share > 0) {
            painter->fillRect(option.rect.adjusted(2, 2, -2, -2),
                              blend(QColor(0xe8743b), theme().base, 0.7F * std::sqrt(std::min(share, 1.0F))));
        }
        QStyledItemDelegate::paint(painter, own, index);
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index).grownBy({0, 2, 4, 2});
    }
};

} // namespace

ValueTree::ValueTree(const char* name, const QString& title)
{
    setObjectName(name);
    setAccessibleName(title);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(12);
    setMinimumWidth(60);
    setItemDelegate(new Delegate(this));
    setHeaderLabels({title, ""});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, fontMetrics().horizontalAdvance("000,000,000") + 8);
    connect(this, &QTreeWidget::currentItemChanged, this, &ValueTree::changed);
    connect(this, &QTreeWidget::itemExpanded, this, &ValueTree::changed, Qt::QueuedConnection);
    connect(this, &QTreeWidget::itemCollapsed, this, &ValueTree::changed);
}

QTreeWidgetItem* ValueTree::addRow(QTreeWidgetItem* parent, qlonglong key, const QString& text)
{
    auto* row = new QTreeWidgetItem(parent != nullptr ? parent : invisibleRootItem(), {text});
    row->setData(0, keyRole, key);
    row->setToolTip(0, plainTooltip(text));
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    return row;
}

qlonglong ValueTree::keyOf(const QTreeWidgetItem* row)
{
    return row != nullptr ? row->data(0, keyRole).toLongLong() : 0;
}

void ValueTree::showValues(const std::function<Value(qlonglong, bool)>& valueOf)
{
    for (QTreeWidgetItemIterator row(this); *row != nullptr; ++row) {
        const auto [amount, whole, unit] = valueOf(keyOf(*row), (*row)->isExpanded() && (*row)->childCount() > 0);
        const double share = static_cast<double>(amount) / static_cast<double>(std::max<std::int64_t>(whole, 1));
        (*row)->setText(1, label(formatCell(amount, unit)));
        (*row)->setData(1, shareRole, share);
        (*row)->setToolTip(1, label(formatPercent(share)));
    }
}

void ValueTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    painter->fillRect(option.rect, selectionModel()->isSelected(index) ? theme().selected : theme().base);
    QTreeWidget::drawRow(painter, option, index);
}

} // namespace warpline
