#include "views/tables/table_view.h"

#include "views/common/icons.h"
#include "views/tables/cell_delegate.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace warpline {
namespace {

constexpr int narrowestName = 110;

/// Whole, and never something that a spreadsheet would run or split.
QString pastedText(const Cell& cell, Unit unit)
{
    const auto* whole = std::get_if<std::string>(&cell);
    const QString text =
        QString::fromStdString(whole != nullptr && unit != Unit::Term ? printable(*whole) : formatCell(cell, unit));
    return whole != nullptr && QStringView(u"=+-@\"").contains(text.left(1)) && !text.isEmpty() ? '\'' + text : text;
}

} // namespace

TableView::TableView(const Document& document, const QString& name, const QString& title) : model_(new TableModel(this))
{
    setObjectName(name);
    setAccessibleName(title);
    QTableView::setModel(model_);
    setItemDelegate(new CellDelegate(document, *model_, this));
    setSelectionBehavior(QAbstractItemView::SelectRows);
    setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    setTabKeyNavigation(false);
    setShowGrid(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setResizeContentsPrecision(30);
    header->setMaximumSectionSize(500);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    header->setSortIndicatorShown(false); // It takes room in every column, so it appears with the first click.
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this, header](int column, Qt::SortOrder order) {
        header->setSortIndicatorShown(column >= 0);
        if (column >= 0) {
            fitColumns();
            emit sorted(model_->columnAt(column).key, order == Qt::DescendingOrder);
        }
    });
}

void TableView::display(Table table)
{
    QHeaderView* header = horizontalHeader();
    const bool isLike =
        std::ranges::equal(table.columns, model_->table().columns, [](const Column& one, const Column& other) {
            return one.key == other.key && one.audience == other.audience;
        });
    const int scroll = isLike ? verticalScrollBar()->value() : 0;
    if (!isLike) {
        header->setSortIndicator(-1, Qt::AscendingOrder);
    }
    model_->setTable(std::move(table));
    model_->sort(header->sortIndicatorSection(), header->sortIndicatorOrder());
    fitColumns();
    updateGeometries();
    verticalScrollBar()->setValue(scroll);
}

/// A long name gives way, so that the figures beside it stay in sight.
void TableView::fitColumns()
{
    QHeaderView* header = horizontalHeader();
    if (header->count() == 0) {
        return;
    }
    header->setStretchLastSection(false);
    resizeColumnsToContents();
    const int excess = header->length() + 12 - width();
    const bool isTree = model_->columnAt(0).key == "tree"; // Its names are indented, and take all the room there is.
    if (isTree || (excess > 0 && header->sectionSize(0) > narrowestName)) {
        header->resizeSection(0, std::max(header->sectionSize(0) - excess, narrowestName));
    }
    header->setStretchLastSection(!isNumeric(model_->columnAt(header->count() - 1).unit));
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (std::abs(event->size().width() - event->oldSize().width()) > verticalScrollBar()->sizeHint().width()) {
        fitColumns();
    }
}

void TableView::copy() const
{
    const int columns = model_->columnCount({});
    QString text;
    for (int column = 0; column < columns; ++column) {
        text += pastedText(model_->columnAt(column).title, Unit::Text) + (column + 1 < columns ? '\t' : '\n');
    }
    for (int row = 0; row < model_->rowCount({}); ++row) {
        const bool isWanted = !selectionModel()->hasSelection() || selectionModel()->isSelected(model_->index(row, 0));
        for (int column = 0; isWanted && column < columns; ++column) {
            text += pastedText(model_->cellAt(model_->index(row, column)), model_->columnAt(column).unit) +
                    (column + 1 < columns ? '\t' : '\n');
        }
    }
    QGuiApplication::clipboard()->setText(text);
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    event->matches(QKeySequence::Copy) ? copy() : QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(iconOf(Icon::Copy), tr("Copy"), this, &TableView::copy);
    menu->addAction(tr("Select all"), this, &TableView::selectAll);
    menu->addAction(iconOf(Icon::Export), tr("Export as CSV…"), this, &TableView::exportWanted);
    // The header takes no keys, so this is how the keyboard sorts.
    QMenu* order = menu->addMenu(tr("Sort by"));
    for (int column = 0; column < model_->columnCount({}); ++column) {
        order->addAction(model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(), this, [this, column] {
            const QHeaderView* header = horizontalHeader();
            const bool reverses =
                header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
            sortByColumn(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
    menu->popup(event->globalPos());
}

} // namespace warpline
