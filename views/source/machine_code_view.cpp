#include "views/source/machine_code_view.h"

#include "views/common/text.h"
#include "views/common/theme.h"

#include <QEvent>
#include <QHeaderView>
#include <QScrollBar>

namespace warpline {
namespace {

constexpr std::size_t mostInstructions = 20'000;
constexpr int timeColumn = 0;
constexpr int codeColumn = 4;

} // namespace

MachineCodeView::MachineCodeView()
{
    setAccessibleName(tr("Machine code"));
    setHeaderLabels({tr("Time"), tr("Warps"), tr("Line"), tr("Offset"), tr("Instruction"), tr("Mostly waits for")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(QAbstractItemView::NoSelection);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(this, signal, this,
                [this](QTreeWidgetItem* item) { emit lineChosen(Subject(rows_.at(indexOfTopLevelItem(item)).first)); });
    }
}

void MachineCodeView::display(const Table& table)
{
    clear();
    rows_.clear();
    QList<QTreeWidgetItem*> items;
    double hottest = 0;
    for (std::size_t row = 0; row < std::min(table.rows.size(), mostInstructions); ++row) {
        const auto text = [&](const char* key, Unit unit) { return label(formatCell(table.at(row, key), unit)); };
        const auto* share = std::get_if<double>(&table.at(row, "time_share"));
        const double time = share != nullptr ? *share : 0;
        const bool isNotable = time >= 0.005;
        auto* item =
            new QTreeWidgetItem({isNotable ? text("time_share", Unit::Ratio) : "", text("warps", Unit::Count),
                                 text("line", Unit::Index), text("address", Unit::Text),
                                 text("instruction", Unit::Text), isNotable ? text("waits_for", Unit::Text) : ""});
        for (int column = 0; column < codeColumn; ++column) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        for (const int column : {codeColumn, codeColumn + 1}) {
            item->setToolTip(column, item->text(column).isEmpty() ? QString() : plainTooltip(item->text(column)));
        }
        item->setFont(codeColumn, codeFont());
        items.append(item);
        rows_.emplace_back(table.rows[row].subject, time);
        hottest = std::max(hottest, time);
    }
    for (auto& [line, heat] : rows_) {
        heat = hottest > 0 ? heat / hottest : 0;
    }
    addTopLevelItems(items);
    header()->resizeSections(QHeaderView::ResizeToContents);
    header()->resizeSection(
        codeColumn, std::min(header()->sectionSize(codeColumn), 34 * QFontMetrics(codeFont()).averageCharWidth()));
    markLine(Subject(marked_));
}

void MachineCodeView::markLine(const Subject& line)
{
    marked_ = line;
    colour();
    const auto hottest =
        std::ranges::max_element(rows_, {}, [&line](const auto& row) { return row.first == line ? row.second : -1.0; });
    if (hottest != rows_.end() && hottest->first == line && !underMouse()) {
        scrollToItem(topLevelItem(static_cast<int>(hottest - rows_.begin())), PositionAtCenter);
        horizontalScrollBar()->setValue(0);
    }
}

void MachineCodeView::colour()
{
    const QSignalBlocker quiet(model());
    for (int index = 0; const auto& [line, heat] : rows_) {
        QTreeWidgetItem* item = topLevelItem(index++);
        for (int column = 0; column < columnCount(); ++column) {
            item->setBackground(column, line == marked_ ? QBrush(theme().selected) : QBrush());
        }
        if (heat > 0.01) {
            item->setBackground(timeColumn,
                                blend(QColor(0xe8743b), theme().base, 0.06F + (0.5F * static_cast<float>(heat))));
        }
    }
    viewport()->update();
}

void MachineCodeView::changeEvent(QEvent* event)
{
    QTreeWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        colour();
    }
}

} // namespace warpline
