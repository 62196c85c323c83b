#include "views/compare/compare_pane.h"

#include "model/analysis/comparison.h"
#include "model/formats/import.h"
#include "views/common/text.h"
#include "views/common/widgets.h"
#include "views/tables/csv_export.h"
#include "views/tables/table_view.h"

#include <QFileDialog>

namespace warpline {
namespace {

Result<> addDigests(std::vector<RunDigest>& digests, const QStringList& files)
{
    for (const QString& file : files) {
        const Path path = file.toStdString();
        const auto imported = needsImport(path) ? openImported(path) : std::vector<Recording>();
        const auto own = imported && imported->empty() ? Recording::open(path) : Error();
        if (!imported || (imported->empty() && !own)) {
            return imported ? own.error() : imported.error();
        }
        try {
            digests.push_back(digestOf(own ? *own : imported->front()));
        } catch (const DatabaseError& error) {
            return damagedRecording(path, error);
        }
    }
    return {};
}

Result<Table> compareRuns(const Recording& recording, const ComparePane::Runs& runs)
{
    std::vector<RunDigest> before;
    std::vector after{digestOf(recording)};
    auto read = addDigests(before, runs.before);
    read = read ? addDigests(after, runs.after) : read;
    return read ? Result(comparisonTable(before, after)) : read.error();
}

} // namespace

ComparePane::ComparePane(Document& document)
    : document_(document), job_(document.requestWorker(), tr("Comparing")),
      view_(new TableView(document, "compare", tr("Compare"))), remark_(makeRemark()),
      note_(makeText({}, "compareNote", true)), files_(new ElidedLabel("compareFiles")),
      more_(makeButton(tr("More runs after…"), "chooseAfter", [this] { chooseRuns(&Runs::after); }))
{
    QVBoxLayout* layout = makeTightLayout(this);
    QHBoxLayout* tools = addToolStrip(layout);
    tools->addWidget(makeButton(tr("Runs before…"), "chooseBefore", [this] { chooseRuns(&Runs::before); }));
    tools->addWidget(more_);
    tools->addSpacing(6);
    tools->addWidget(files_, 1);
    auto* exporter = new CsvExport(document_, this);
    const auto exportAll = [this, exporter] {
        exporter->start("compare", [table = view_->rows().table()](const Recording&, const auto& use) { use(table); });
    };
    tools->addWidget(export_ = makeTool(Icon::Export, tr("Export as CSV…"), "export", exportAll));
    connect(view_, &TableView::exportWanted, this, exportAll);
    layout->addWidget(view_, 1);
    layout->addWidget(remark_, 1);
    layout->addWidget(note_);
    note_->setContentsMargins(8, 4, 8, 4);
    more_->setToolTip(tr("Other runs of the same program as this recording, which show how runs vary"));
    connect(view_, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (const Subject& subject = view_->rows().subjectAt(index.row())) {
            document_.selection().select(subject, this);
        }
    });
    job_.whenAborted = [this] { showInstead(tr("The comparison was cancelled.")); };
    setRuns({});
}

void ComparePane::chooseRuns(QStringList Runs::* side)
{
    auto* dialog = new QFileDialog(
        this, side == &Runs::before ? tr("Choose the runs before the change") : tr("Choose more runs after the change"),
        QString::fromStdString(document_.path().parent_path()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this, side](const QStringList& paths) {
        Runs runs = runs_;
        runs.*side = paths;
        runs.after.removeAll(QString::fromStdString(document_.path()));
        setRuns(runs);
    });
    dialog->open();
}

void ComparePane::setRuns(Runs runs)
{
    runs_ = std::move(runs);
    more_->setEnabled(!runs_.before.isEmpty());
    if (runs_.before.isEmpty()) {
        showInstead(tr("Choose earlier runs to see what got slower or faster in this one. Several runs a side tell a "
                       "change from noise."));
        return;
    }
    QStringList names;
    std::ranges::transform(runs_.before, std::back_inserter(names),
                           [](const QString& path) { return QFileInfo(path).fileName(); });
    files_->display(tr("Compared with %1").arg(names.join(", ")));
    showInstead(tr("Reading…"));
    job_.run([chosen = runs_](const Recording& recording) { return compareRuns(recording, chosen); },
             [this](Result<Table> table) {
                 table ? display(std::move(*table)) : showInstead(label(table.error().message));
             });
}

void ComparePane::showInstead(const QString& remark)
{
    remark_->setText(remark);
    remark_->setHidden(remark.isEmpty());
    view_->setHidden(!remark.isEmpty());
    note_->setHidden(!remark.isEmpty());
    export_->setEnabled(remark.isEmpty());
}

void ComparePane::display(Table table)
{
    showInstead(table.rows.empty() ? tr("These runs have nothing to compare.") : QString());
    note_->setText(label(table.note));
    view_->display(std::move(table));
}

} // namespace warpline
