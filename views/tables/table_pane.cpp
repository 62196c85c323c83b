#include "views/tables/table_pane.h"

#include "model/core/units.h"
#include "views/common/text.h"
#include "views/tables/cell_delegate.h"

#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTableView>
#include <QVBoxLayout>

namespace warpline {
namespace {

constexpr std::int64_t mostRows = 20'000;
constexpr int narrowestName = 130;

} // namespace

TablePane::TablePane(Document& document, std::string_view analysis)
    : document_(document), analysis_(*findAnalysis(analysis)), job_(document.tableWorker()), filter_{.top = mostRows},
      model_(new TableModel(this)), view_(new QTableView), remark_(new QLabel(tr("Reading…")))
{
    view_->setObjectName(label(analysis));
    view_->setModel(model_);
    view_->setItemDelegate(new CellDelegate(document, *model_, view_));
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->setTabKeyNavigation(false);
    view_->setShowGrid(false);
    view_->verticalHeader()->hide();
    view_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    QHeaderView* header = view_->horizontalHeader();
    header->setHighlightSections(false);
    header->setResizeContentsPrecision(100);
    header->setStretchLastSection(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    view_->setSortingEnabled(true);
    header->setSortIndicatorShown(false); // It takes room in every column, so it appears with the first click.
    connect(header, &QHeaderView::sectionClicked, this, [this, header] {
        header->setSortIndicatorShown(true);
        fitColumns();
    });
    view_->hide();

    remark_->setObjectName("remark");
    remark_->setTextFormat(Qt::PlainText);
    remark_->setAlignment(Qt::AlignCenter);
    remark_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view_, 1);
    layout->addWidget(remark_);

    const auto choose = [this](const QModelIndex& index) {
        if (!following_ && index.isValid() && model_->subjectAt(index.row())) {
            document_.selection().select(model_->subjectAt(index.row()), this);
        }
    };
    connect(view_, &QTableView::clicked, this, choose);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [choose](const QItemSelection& chosen) { choose(chosen.indexes().value(0)); });
    connect(model_, &QAbstractItemModel::modelReset, this, &TablePane::markSelectedRow);
    connect(&document.selection(), &Selection::changed, this, &TablePane::followSelection);
}

void TablePane::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    compute();
}

void TablePane::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    fitColumns();
}

void TablePane::compute()
{
    if (isVisible() && !std::exchange(isCurrent_, true)) {
        job_.run([analysis = &analysis_,
                  filter = filter_](const Recording& recording) { return analysis->compute(recording, filter); },
                 [this](Table table) { display(std::move(table)); });
    }
}

void TablePane::display(Table table)
{
    QString remark = label(table.rows.empty() ? analysis_.whenEmpty : table.note);
    if (table.hasMoreRows) {
        remark = tr("These are the first %1 rows. The timeline and “warpline show %2” have them all.")
                     .arg(label(formatCount(mostRows)), label(analysis_.name));
    }
    remark_->setText(remark);
    remark_->setHidden(remark.isEmpty());
    view_->setHidden(table.rows.empty());
    if (filter_.kernel != 0) {
        table.columns[table.columnIndex("name")].audience = Audience::Programs;
    }
    model_->setTable(std::move(table));
    model_->sort(view_->horizontalHeader()->sortIndicatorSection(), view_->horizontalHeader()->sortIndicatorOrder());
    fitColumns();
}

/// A long name gives way, so that the figures beside it stay in sight.
void TablePane::fitColumns()
{
    QHeaderView* header = view_->horizontalHeader();
    if (header->count() == 0) {
        return;
    }
    header->setStretchLastSection(false);
    view_->resizeColumnsToContents();
    const int excess = header->length() + 12 - width();
    if (excess > 0 && header->sectionSize(0) > narrowestName) {
        header->resizeSection(0, std::max(header->sectionSize(0) - excess, narrowestName));
    }
    header->setStretchLastSection(true);
}

void TablePane::followSelection()
{
    const Trace& trace = document_.selection().trace();
    if (analysis_.compute == launchesTable && trace.kernel != filter_.kernel && (trace.kernel != 0 || !trace.subject)) {
        filter_.kernel = trace.kernel;
        setWindowTitle(label(trace.kernelName));
        isCurrent_ = false;
        compute();
    }
    markSelectedRow();
}

void TablePane::markSelectedRow()
{
    const Trace& trace = document_.selection().trace();
    std::vector candidates{trace.subject, Subject::kernel(trace.kernel)};
    if (trace.subject.kind == Subject::Kind::Event && !trace.work.empty()) {
        candidates.push_back(Subject::event(trace.work.front().kind, trace.work.front().id));
    }
    const QScopedValueRollback guard(following_, true);
    for (const Subject& candidate : candidates) {
        if (const int row = model_->rowOf(candidate); row >= 0) {
            view_->setCurrentIndex(model_->index(row, std::max(view_->currentIndex().column(), 0)));
            return;
        }
    }
    view_->clearSelection();
}

} // namespace warpline
