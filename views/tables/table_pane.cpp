#include "views/tables/table_pane.h"

#include "model/core/language.h"
#include "views/common/text.h"
#include "views/common/widgets.h"
#include "views/tables/csv_export.h"
#include "views/tables/table_view.h"

#include <QComboBox>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace warpline {
namespace {

constexpr std::int64_t firstEvents = 400;
constexpr std::int64_t firstSums = 6400;
constexpr std::int64_t mostRows = 102'400;

} // namespace

TablePane::TablePane(Document& document, std::string_view analysis, const QString& title)
    : document_(document), analysis_(*findAnalysis(analysis)), view_(new TableView(document, label(analysis), title)),
      remark_(makeRemark(tr("Reading…"))), note_(new ElidedLabel("tableNote")),
      refresher_(this, document, tr("Reading the table %1").arg(title), [this] { compute(); })
{
    QVBoxLayout* layout = makeTightLayout(this);
    layout->addWidget(view_, 1);
    layout->addWidget(remark_, 1);
    addTools(addToolStrip(layout));
    view_->hide();
    setFocusProxy(view_);
    refresher_.whenCancelled = [this] { showInstead(tr("This table was not read to its end."), true); };

    const auto choose = [this](const QModelIndex& index) {
        if (!following_ && index.isValid() && view_->rows().subjectAt(index.row())) {
            document_.selection().select(view_->rows().subjectAt(index.row()), this);
        }
    };
    connect(view_, &QTableView::clicked, this, choose);
    // Not currentRowChanged, which also comes when the table merely gets the focus.
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [choose](const QItemSelection& added) {
                choose(added.size() == 1 && added.front().height() == 1 ? QModelIndex(added.front().topLeft())
                                                                        : QModelIndex());
            });
    connect(view_, &TableView::sorted, this, &TablePane::sortAll);
    connect(view_->verticalScrollBar(), &QScrollBar::valueChanged, this, &TablePane::readMoreAtTheEnd);
    connect(&document.selection(), &Selection::rangeChanged, this, [this] { view_->scrollToTop(); });
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this) {
            const int scroll = view_->verticalScrollBar()->value();
            followSelection();
            if (origin == &document_.selection()) {
                view_->verticalScrollBar()->setValue(scroll);
            }
        }
    });
}

void TablePane::addTools(QHBoxLayout* tools)
{
    QLineEdit* match = makeSearchField(tr("Filter"), "match");
    connect(match, &QLineEdit::textChanged, this, [this](const QString& text) {
        filter_.match = text.trimmed().toStdString();
        refresher_.invalidate();
    });
    tools->addWidget(match);
    if (analysis_.groupings().size() > 1) {
        tools->addWidget(makeGroupings());
    }
    tools->addSpacing(4);
    tools->addWidget(note_, 1);
    retry_ = makeTool(Icon::Again, tr("Read it again"), "retry", [this] { refresher_.invalidate(); });
    tools->addWidget(retry_);
    retry_->hide();

    auto* exporter = new CsvExport(document_, this);
    const auto exportAll = [this, exporter] {
        Filter whole = filter();
        whole.top = whole.mostRead = std::nullopt;
        exporter->start(label(analysis_.name),
                        [analysis = &analysis_, whole](const Recording& recording, const auto& use) {
                            analysis->forEachPage(recording, whole, use);
                        });
    };
    connect(view_, &TableView::exportWanted, this, exportAll);
    connect(exporter, &CsvExport::written, note_, &ElidedLabel::display);
    tools->addWidget(makeTool(Icon::Copy, tr("Copy the selected rows"), "copy", [this] { view_->copy(); }));
    tools->addWidget(makeTool(Icon::Export, tr("Export as CSV…"), "export", exportAll));
}

QComboBox* TablePane::makeGroupings()
{
    const bool hasNames = analysis_.kind ? analysis_.kind != EventKind::Transfer : analysis_.usual == hotspotsTable;
    const QString usual = analysis_.kind ? tr("By direction and line") : tr("By place and line");
    const std::array titles{hasNames ? tr("By name") : usual, tr("By line"), tr("By device"), tr("Not grouped")};
    auto* box = new QComboBox;
    box->setObjectName("grouping");
    box->setAccessibleName(tr("Grouping"));
    for (const Grouping grouping : analysis_.groupings()) {
        box->addItem(titles.at(static_cast<std::size_t>(grouping)));
    }
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        filter_ = {.match = filter_.match, .by = analysis_.groupings().at(index)};
        refresher_.invalidate();
    });
    return box;
}

Filter TablePane::filter() const
{
    Filter whole = filter_;
    whole.range = document_.selection().timeRange();
    whole.top = filter_.top.value_or(analysis_.listsEvents(filter_) ? firstEvents : firstSums);
    whole.mostRead = mostReadForAPane;
    return whole;
}

void TablePane::compute()
{
    refresher_.job().run([analysis = &analysis_,
                          whole = filter()](const Recording& recording) { return analysis->compute(recording, whole); },
                         [this](Table table) { display(std::move(table)); });
}

void TablePane::showInstead(const QString& remark, bool offersRetry)
{
    remark_->setText(remark);
    remark_->setHidden(remark.isEmpty());
    view_->setHidden(!remark.isEmpty());
    retry_->setVisible(offersRetry);
}

void TablePane::display(Table table)
{
    QString whyEmpty = label(translatedPhrase(analysis_.whyEmpty(document_.facts())));
    if (!filter_.match.empty()) {
        whyEmpty = analysis_.listsEvents(filter_) ? tr("No event has this text in its name. Clear the filter.")
                                                  : tr("No row has this text. Clear the filter.");
    } else if (document_.selection().range()) {
        whyEmpty = tr("Nothing in the selected range. Esc on the timeline clears the range.");
    }
    showInstead(table.rows.empty() ? whyEmpty : QString(), false);
    const QString more = filter().top < mostRows ? tr("The first %1 rows; scroll for more.")
                                                 : tr("The first %1 rows. Select a range, or export them all.");
    note_->display(
        ((table.hasMoreRows ? more.arg(countText(std::ssize(table.rows))) : QString()) + ' ' + label(table.note))
            .trimmed());
    if (filter_.kernel != 0) {
        table.columns[table.columnIndex("name")].audience = Audience::Programs;
    }
    const QScopedValueRollback guard(following_, true);
    view_->display(std::move(table));
    const int scroll = view_->verticalScrollBar()->value();
    markSelectedRow();
    if (scroll > 0 || document_.isLive()) {
        view_->verticalScrollBar()->setValue(scroll);
    }
}

/// A list of events holds only its first rows, so their order has to come from the recording.
void TablePane::sortAll(const std::string& key, bool descending)
{
    const bool byStart = key == "start_ns";
    if (analysis_.listsEvents(filter_) && (byStart || key == "duration_ns")) {
        const std::array orders{Order::Shortest, Order::Longest, Order::Earliest, Order::Latest};
        filter_.order = orders.at((byStart ? 2 : 0) + (descending ? 1 : 0));
        filter_.top.reset();
        refresher_.invalidate();
    } else if (view_->rows().table().hasMoreRows && !analysis_.listsEvents(filter_) && filter().top < mostRows) {
        filter_.top = mostRows;
        refresher_.invalidate();
    } else if (view_->rows().table().hasMoreRows) {
        note_->display(tr("Only these %1 rows are sorted.").arg(countText(view_->rows().rowCount({}))));
    }
    markSelectedRow();
    view_->scrollToTop();
}

void TablePane::readMoreAtTheEnd()
{
    const QScrollBar* bar = view_->verticalScrollBar();
    const std::int64_t top = filter().top.value_or(mostRows);
    if (!following_ && bar->value() > 0 && bar->value() == bar->maximum() && view_->rows().table().hasMoreRows &&
        view_->rows().rowCount({}) == top && top < mostRows) {
        filter_.top = 4 * top;
        refresher_.invalidate();
    }
}

void TablePane::followSelection()
{
    const Trace& trace = document_.selection().trace();
    if (analysis_.usual == nullptr && trace.kernel != filter_.kernel && (trace.kernel != 0 || !trace.subject)) {
        filter_.kernel = trace.kernel;
        filter_.top.reset();
        setWindowTitle(label(trace.kernelName));
        view_->scrollToTop();
        refresher_.invalidate();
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
        if (const int row = view_->rows().rowOf(candidate); row >= 0) {
            view_->selectionModel()->setCurrentIndex(
                view_->rows().index(row, std::max(view_->currentIndex().column(), 0)),
                QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
            return;
        }
    }
    view_->clearSelection();
}

} // namespace warpline
