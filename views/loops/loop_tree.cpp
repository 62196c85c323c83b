#include "views/loops/loop_tree.h"

#include "model/analysis/sql_table.h"
#include "model/core/terms.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace warpline {
namespace {

constexpr int loopRole = Qt::UserRole;
constexpr int shareRole = Qt::UserRole + 1;
constexpr int leastTitleWidth = 140;

enum Column : std::uint8_t { Title, Time, Verdict, Trips };

class BarDelegate : public QStyledItemDelegate {
public:
    explicit BarDelegate(QObject* parent) : QStyledItemDelegate(parent) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem own = option;
        own.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus);
        painter->fillRect(option.rect, (option.state & QStyle::State_Selected) != 0 ? theme().selected : theme().base);
        QRectF bar = option.rect.adjusted(2, 3, -2, -3);
        bar.setWidth(bar.width() * index.data(shareRole).toDouble());
        painter->fillRect(bar, blend(QColor(0xe8743b), theme().base, 0.45F));
        QStyledItemDelegate::paint(painter, own, index);
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index).grownBy({4, 2, 6, 2});
    }
};

QString cellText(std::int64_t value, Unit unit)
{
    return label(formatCell(value != unknown ? value : Cell(), unit));
}

} // namespace

LoopTree::LoopTree()
{
    setObjectName("loopTree");
    setAccessibleName(tr("Loops"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(12);
    setItemDelegate(new BarDelegate(this));
    setHeaderLabels({tr("Loop"), tr("Time ≈"), tr("Verdict ≈"), tr("Trips")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Title, QHeaderView::Interactive);
    for (const int column : {Time, Trips}) {
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
}

QTreeWidgetItem* LoopTree::addLoop(QTreeWidgetItem* parent, std::size_t index)
{
    const HostLoop& loop = loops_[index];
    const QString place = loop.line > 0 ? tr("Line %1").arg(loop.line) : QString("0x%1").arg(loop.address, 0, 16);
    const std::string& outer = loop.parent ? loops_[*loop.parent].function : loop.container;
    auto* item = new QTreeWidgetItem(
        parent,
        {loop.function == outer ? place : place + "  " + label(hostFunctionTitle(loop.function)),
         cellText(loop.totalNs, Unit::Duration), label(translatedTerm(loop.verdict)),

         label(formatCell(loop.entries > 0 ? static_cast<double>(loop.iterations) / static_cast<double>(loop.entries)
                                           : Cell(),
                          Unit::Real))});
    item->setData(Title, loopRole, static_cast<qlonglong>(index));
    item->setToolTip(Title, plainTooltip(label(loop.function) + '\n' +
                                         label(formatCell(siteCell(loop.path, loop.line), Unit::Text))));
    item->setToolTip(Verdict, plainTooltip(label(loop.nextStep)));
    return item;
}

void LoopTree::display(std::vector<HostLoop> loops)
{
    const auto before =
        chosen() != nullptr ? std::pair(chosen()->module, chosen()->address) : std::pair<RowId, std::int64_t>();
    clear();
    loops_ = std::move(loops);
    items_.clear();
    std::map<std::string, std::pair<QTreeWidgetItem*, Nanoseconds>> functions;
    const auto most = static_cast<double>(loops_.empty() ? 1 : std::max<Nanoseconds>(loops_[0].totalNs, 1));
    const auto showTime = [most](QTreeWidgetItem* item, Nanoseconds timeNs) {
        item->setText(Time, cellText(timeNs, Unit::Duration));
        item->setData(Time, shareRole, std::clamp(static_cast<double>(timeNs) / most, 0.0, 1.0));
        for (const int column : {Time, Trips}) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    };
    std::size_t first = 0;
    for (std::size_t index = 0; index < loops_.size(); ++index) {
        const HostLoop& loop = loops_[index];
        auto& [function, sumNs] = functions[loop.container];
        if (function == nullptr) {
            function = new QTreeWidgetItem(this, {label(hostFunctionTitle(loop.container))});
            function->setToolTip(Title, plainTooltip(label(loop.container)));
            function->setData(Title, loopRole, static_cast<qlonglong>(index));
        }
        sumNs += loop.parent ? 0 : std::max<Nanoseconds>(loop.totalNs, 0);
        showTime(function, loop.totalNs != unknown ? sumNs : unknown);
        showTime(items_.emplace_back(addLoop(loop.parent ? items_[*loop.parent] : function, index)), loop.totalNs);
        const auto rankOf = [&before](const HostLoop& one) {
            return std::tuple(std::pair(one.module, one.address) == before, one.selfNs, one.iterations);
        };
        first = rankOf(loop) > rankOf(loops_[first]) ? index : first;
    }
    expandAll();
    resizeEvent(nullptr);
    setCurrentItem(items_.empty() ? nullptr : items_[first]);
    scrollToItem(currentItem(), PositionAtCenter);
}

const HostLoop* LoopTree::chosen() const
{
    return currentItem() != nullptr ? &loops_.at(currentItem()->data(Title, loopRole).toULongLong()) : nullptr;
}

void LoopTree::reveal(const Subject& line)
{
    if (!line || (chosen() != nullptr && chosen()->subject() == line)) {
        return;
    }
    if (const auto found = std::ranges::find(loops_, line, &HostLoop::subject); found != loops_.end()) {
        setCurrentItem(items_[static_cast<std::size_t>(found - loops_.begin())]);
    }
}

void LoopTree::resizeEvent(QResizeEvent* event)
{
    event != nullptr ? QTreeWidget::resizeEvent(event) : doItemsLayout();
    const int others = header()->length() - columnWidth(Title);
    setColumnWidth(Title, std::max(viewport()->width() - others, leastTitleWidth));
}

} // namespace warpline
