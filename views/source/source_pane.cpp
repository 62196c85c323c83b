#include "views/source/source_pane.h"

#include "model/analysis/analysis.h"
#include "views/common/text.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"
#include "views/source/local_files.h"
#include "views/source/machine_code_view.h"
#include "views/source/source_settings_dialog.h"

#include <QFileDialog>
#include <QMenu>
#include <QSplitter>

namespace warpline {
namespace {

constexpr std::size_t largestFile = std::size_t{8} << 20U;
constexpr int leastWidthForMachineCode = 120; // In characters.

struct Figures {
    LineTotals totals;
    CounterColumns counters;
    Table instructions;
};

} // namespace

SourcePane::SourcePane(Document& document, SourceText Trace::* which, const QString& name)
    : document_(document), which_(which), remark_(makeRemark()), code_(new CodeView), machineCode_(new MachineCodeView),
      locate_(makeButton(tr("Locate the file…"), "locate", [this] { locate([this] { followSelection(); }); })),
      edit_(makeTool(Icon::External, tr("Open in editor"), "openInEditor", [this] { edit(source_.line); })),
      fileJob_(document.tableWorker()),
      refresher_(this, document, tr("Adding up source lines"), [this] { readTotals(); })
{
    setObjectName("page");
    setAttribute(Qt::WA_StyledBackground);
    code_->setObjectName(name);
    machineCode_->setObjectName(name + "MachineCode");
    code_->setAccessibleName(which == &Trace::hostSource ? tr("Host source") : tr("Kernel source"));
    code_->setContextMenuPolicy(Qt::CustomContextMenu);
    setFocusProxy(code_);
    refresher_.whenCancelled = [this] { code_->setTotals({}); };
    QVBoxLayout* layout = makeTightLayout(this);
    layout->addWidget(remark_);
    auto* sides = new QSplitter;
    sides->setChildrenCollapsible(false);
    sides->addWidget(code_);
    sides->addWidget(machineCode_);
    sides->setSizes({5000, 5000});
    layout->addWidget(sides, 1);
    layout->addWidget(locate_, 0, Qt::AlignHCenter);
    // Over the corner of the text, since a pane this low has no row to spare.
    auto* corner = new QHBoxLayout(code_);
    corner->setContentsMargins(0, 2, 12, 0);
    corner->addWidget(edit_, 0, Qt::AlignTop | Qt::AlignRight);

    connect(&document.selection(), &Selection::changed, this, &SourcePane::followSelection);
    connect(&document.advice(), &AdviceStore::changed, this, &SourcePane::display);
    connect(&document.notebook(), &Notebook::changed, this, &SourcePane::display);
    connect(code_, &QWidget::customContextMenuRequested, this, &SourcePane::showMenu);
    connect(code_, &CodeView::lineChosen, this,
            [this](int line) { document_.selection().select(Subject::sourceLine(source_.file, line), this); });
    connect(machineCode_, &MachineCodeView::lineChosen, this,
            [this](const Subject& line) { document_.selection().select(line, this); });
    connect(code_, &CodeView::annotationChosen, this, [this](const Annotation& annotation) {
        if (annotation.isNote) {
            emit document_.notebook().editWanted({document_.notebook().notes().at(annotation.index)});
        } else {
            emit adviceWanted(annotation.index);
        }
    });
    display();
}

void SourcePane::followSelection()
{
    const RowId before = source_.file;
    source_ = document_.selection().trace().*which_;
    fileJob_.drop();
    if (source_.file != before) {
        code_->setTotals({});
        machineCode_->display({});
    }
    const RowId kernel = which_ == &Trace::kernelSource ? document_.selection().trace().kernel : 0;
    if (std::exchange(kernel_, kernel) != kernel || source_.file != before) {
        refresher_.invalidate();
    }
    // Only through a mapping: a recording must not make the window read whichever file it names.
    const auto local = source_.file != 0 && !source_.text
                           ? mappedPath(savedMappings(), QString::fromStdString(source_.title))
                           : std::nullopt;
    if (!local) {
        display();
        return;
    }
    fileJob_.run([path = local->toStdString()](const Recording&) { return readFile(path, largestFile); },
                 [this, local](std::optional<std::string> text) {
                     const QString remark =
                         text ? tr("This is %1, which may differ from what ran.") : tr("%1 cannot be read.");
                     source_.text = std::move(text);
                     source_.remark = remark.arg(*local).toStdString();
                     display();
                 });
}

std::vector<Annotation> SourcePane::annotations() const
{
    std::vector<Annotation> all;
    const Findings& findings = document_.advice().findings();
    for (int index = 0; const Advice& advice : findings.advice) {
        if (source_.file != 0 && advice.file == source_.title && advice.line > 0 && all.size() < 200) {
            const std::array sentences{advice.change.front(), describeGain(advice, findings.runNs)};
            all.push_back({static_cast<int>(advice.line), translated(sentences), false, index});
        }
        ++index;
    }
    for (int index = 0; const Note& note : document_.notebook().notes()) {
        if (note.subject.kind == Subject::Kind::Line && note.subject.id == source_.file && note.subject.line > 0) {
            all.push_back({note.subject.line, QString::fromStdString(note.text).left(600), true, index});
        }
        ++index;
    }
    return all;
}

void SourcePane::display()
{
    remark_->setText(label(source_.remark));
    remark_->setAlignment(source_.text ? Qt::AlignLeft : Qt::AlignCenter);
    remark_->setHidden(source_.text && source_.remark.empty());
    code_->parentWidget()->setHidden(!source_.text);
    code_->setHidden(!source_.text);
    machineCode_->markLine(Subject::sourceLine(source_.file, source_.line));
    showMachineCode();
    locate_->setVisible(source_.file != 0 && !source_.text);
    edit_->setVisible(source_.file != 0);
    layout()->setContentsMargins(0, 0, 0, locate_->isHidden() ? 0 : 12);
    layout()->activate();
    if (source_.text) {
        code_->display(source_, annotations());
    }
    setWindowTitle(source_.file != 0 ? label(Path(source_.title).filename().string()) : QString());
}

void SourcePane::showMachineCode()
{
    const bool hasRoom = width() >= leastWidthForMachineCode * fontMetrics().averageCharWidth();
    machineCode_->setVisible(hasRoom && source_.text && machineCode_->topLevelItemCount() > 0);
}

void SourcePane::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    showMachineCode();
}

void SourcePane::readTotals()
{
    if (source_.file != 0) {
        refresher_.job().run(
            [file = source_.file, kernel = kernel_, isHost = which_ == &Trace::hostSource,
             isListing = source_.title.find(".sass") != std::string::npos,
             range = document_.selection().timeRange()](const Recording& recording) {
                // A CUDA file has both kinds of line, and each pane keeps to its own.
                return isHost ? Figures{lineTotals(recording, file, range)}
                              : Figures{{},
                                        CounterColumns(recording, file, kernel, range),
                                        kernel != 0 && !isListing
                                            ? instructionsTable(recording, {.range = range, .kernel = kernel})
                                            : Table()};
            },
            [this](Figures figures) {
                code_->setTotals(std::move(figures.totals), std::move(figures.counters));
                machineCode_->display(figures.instructions);
                showMachineCode();
            });
    }
}

void SourcePane::showMenu(QPoint point)
{
    QMenu* menu = code_->createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const int line = code_->lineAt(point.y()); source_.file != 0) {
        const Note draft{.subject = Subject::sourceLine(source_.file, line),
                         .about = Path(source_.title).filename().string() + ':' + std::to_string(line)};
        menu->addSeparator();
        menu->addAction(iconOf(Icon::Note), tr("Add a note to this line…"), this,
                        [this, draft] { emit document_.notebook().editWanted({draft}); });
        menu->addAction(iconOf(Icon::External), tr("Open in editor"), this, [this, line] { edit(line); });
    }
    menu->popup(code_->viewport()->mapToGlobal(point));
}

void SourcePane::edit(int line)
{
    const QString recorded = QString::fromStdString(source_.title);
    const QString path = mappedPath(savedMappings(), recorded).value_or(recorded);
    if (!QFileInfo(path).isFile()) {
        locate([this, line] { edit(line); });
    } else if (const auto opened = openInEditor(path, line); !opened) {
        auto* dialog = new SourceSettingsDialog(this, label(opened.error().message));
        connect(dialog, &QDialog::accepted, this, [this, line] { edit(line); });
        dialog->open();
    }
}

void SourcePane::locate(const std::function<void()>& then)
{
    const QString recorded = QString::fromStdString(source_.title);
    auto* dialog = new QFileDialog(this, tr("Where is %1 on this machine?").arg(label(source_.title).right(80)));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [recorded, then](const QString& local) {
        auto mappings = savedMappings();
        const PathMapping found = mappingBetween(recorded, local);
        std::erase_if(mappings, [&](const PathMapping& old) {
            return old.from.startsWith(found.from) && mappedPath({old}, recorded);
        });
        mappings.push_back(found);
        saveMappings(mappings);
        then();
    });
    dialog->open();
}

} // namespace warpline
