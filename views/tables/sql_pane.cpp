#include "views/tables/sql_pane.h"

#include "model/analysis/user_sql.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/tables/csv_export.h"
#include "views/tables/table_view.h"

#include <QMenu>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QSplitter>

namespace warpline {
namespace {

constexpr std::int64_t mostRows = 100'000;
constexpr const char* example = "SELECT name, count(*), avg(duration_ns)\nFROM kernel_launches\n"
                                "WHERE start_ns >= :from_ns\n  AND start_ns < :to_ns\nGROUP BY name";
constexpr std::array views{
    "kernel_launches", "transfers",   "api_calls",       "ranges", "buffers", "device_operations",
    "program_builds",  "call_stacks", "device_features", "notes",  "losses",  "kernel_lines"};

} // namespace

SqlPane::SqlPane(Document& document)
    : document_(document), job_(document.requestWorker(), tr("Running the query")),
      editor_(new QPlainTextEdit(example)), view_(new TableView(document, "sqlResult", tr("The query's result"))),
      remark_(makeRemark()), note_(new ElidedLabel("sqlNote"))
{
    editor_->setObjectName("sql");
    editor_->setAccessibleName(tr("SQL query"));
    editor_->setFont(codeFont());
    editor_->setFrameShape(QFrame::NoFrame);
    editor_->setTabChangesFocus(true);
    setFocusProxy(editor_);
    auto* result = new QWidget;
    QVBoxLayout* resultLayout = makeTightLayout(result);
    resultLayout->addWidget(view_);
    resultLayout->addWidget(remark_);
    auto* halves = new QSplitter;
    halves->addWidget(editor_);
    halves->addWidget(result);
    halves->setSizes({4800, 5200});
    halves->setChildrenCollapsible(false);
    QVBoxLayout* layout = makeTightLayout(this);
    layout->addWidget(halves, 1);
    addTools(addToolStrip(layout));
    showInstead(tr("Write a SELECT and press Ctrl+Enter. :from_ns and :to_ns are the ends of the selected range."));
    setRunning(false);

    new QShortcut(Qt::CTRL | Qt::Key_Return, this, [this] { run(); }, Qt::WidgetWithChildrenShortcut);
    job_.whenAborted = [this] { showInstead(tr("The query was cancelled.")); };
    job_.whenEnded = [this] { setRunning(false); };
    connect(&document.selection(), &Selection::rangeChanged, this, [this] {
        if (isVisible() && lastSql_ == editor_->toPlainText() &&
            (lastSql_.contains(":from_ns") || lastSql_.contains(":to_ns"))) {
            run();
        }
    });
}

void SqlPane::addTools(QHBoxLayout* tools)
{
    run_ = makeButton(tr("Run"), "runSql", [this] { run(); });
    cancel_ = makeButton(tr("Cancel"), "cancelSql", [this] {
        job_.drop();
        job_.whenAborted();
        setRunning(false);
    });
    auto* examples = new QPushButton(tr("Views"));
    examples->setMenu(new QMenu(examples));
    for (const char* name : views) {
        examples->menu()->addAction(name, this, [this, name] {
            editor_->selectAll();
            editor_->insertPlainText(QString("SELECT * FROM %1 LIMIT 100").arg(name));
            run();
        });
    }
    auto* exporter = new CsvExport(document_, this);
    const auto exportShown = [this, exporter] {
        if (view_->isVisible()) {
            exporter->start("query",
                            [table = view_->rows().table()](const Recording&, const auto& use) { use(table); });
        }
    };
    connect(view_, &TableView::exportWanted, this, exportShown);
    connect(exporter, &CsvExport::written, note_, &ElidedLabel::display);
    for (QWidget* tool : std::initializer_list<QWidget*>{
             run_, cancel_, examples, note_,
             makeTool(Icon::Copy, tr("Copy the selected rows"), "copy", [this] { view_->copy(); }),
             makeTool(Icon::Export, tr("Export as CSV…"), "export", exportShown)}) {
        tools->addWidget(tool, tool == note_ ? 1 : 0);
    }
}

void SqlPane::setRunning(bool running)
{
    run_->setVisible(!running);
    cancel_->setVisible(running);
}

void SqlPane::showInstead(const QString& remark)
{
    remark_->setText(remark);
    remark_->setHidden(remark.isEmpty());
    view_->setHidden(!remark.isEmpty());
    note_->display({});
}

void SqlPane::run()
{
    lastSql_ = editor_->toPlainText();
    const Filter filter{.range = document_.selection().timeRange(), .top = mostRows};
    clock_.start();
    setRunning(true);
    job_.run([sql = lastSql_.toStdString(),
              filter](const Recording& recording) { return runUserSql(recording, sql, filter); },
             [this](Result<Table> result) { display(std::move(result)); });
}

void SqlPane::display(Result<Table> result)
{
    if (!result || result->rows.empty()) {
        showInstead(result ? tr("The query gave no rows.") : label(result.error().message));
        return;
    }
    showInstead({});
    const QString rows = countText(std::ssize(result->rows));
    note_->display(result->hasMoreRows ? tr("Only the first %1 rows. Narrow the query, or use sqlite3.").arg(rows)
                                       : tr("Rows: %1, in %2").arg(rows, durationText(clock_.nsecsElapsed())));
    view_->display(std::move(*result));
}

} // namespace warpline
