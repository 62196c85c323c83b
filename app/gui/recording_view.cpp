#include "app/gui/recording_view.h"

#include "app/gui/change_dialog.h"
#include "app/gui/dock_area.h"
#include "app/gui/output_view.h"
#include "app/gui/recorder_process.h"
#include "app/gui/report_dialog.h"
#include "app/gui/trouble_banner.h"
#include "views/advice/advice_pane.h"
#include "views/callpaths/call_paths_pane.h"
#include "views/charts/bandwidth_pane.h"
#include "views/charts/durations_pane.h"
#include "views/charts/matrix_pane.h"
#include "views/charts/roofline_pane.h"
#include "views/common/widgets.h"
#include "views/compare/compare_pane.h"
#include "views/details/details_pane.h"
#include "views/loops/loops_pane.h"
#include "views/notes/notes_pane.h"
#include "views/occupancy/occupancy_pane.h"
#include "views/overview/overview_pane.h"
#include "views/prediction/prediction_pane.h"
#include "views/source/source_pane.h"
#include "views/source/stack_pane.h"
#include "views/tables/sql_pane.h"
#include "views/tables/table_pane.h"
#include "views/timeline/timeline_pane.h"
#include "views/traceability/traceability_pane.h"

namespace warpline {
namespace {

DockArea::Arrangement usualArrangement()
{
    return {{{{{"overview", "timeline", "counters", "loops", "paths", "design", "compare", "predict"}, 75, 45}},
             {{{"kernels", "transfers", "buffers", "api", "ranges", "calltree", "host", "ranks", "sql"}, 49, 28},
              {{"launches", "details"}, 26, 28}},
             {{{"source", "stack", "output", "devices", "builds", "trials", "messages"}, 41, 27},
              {{"kernelSource"}, 34, 27}}},
            {{{{"advice", "notes"}, 25, 45}}, {{{"occupancy", "durations", "bandwidth"}, 25, 55}}}};
}

} // namespace

RecordingView::RecordingView(Document::Loaded loaded, std::shared_ptr<RecorderProcess> recorder)
    : document_(std::move(loaded)), recorder_(std::move(recorder))
{
    makeTightLayout(this)->setSpacing(4);
    rebuild();
    if (recorder_) {
        connect(recorder_.get(), &RecorderProcess::lingers, this, [this] {
            banner_->report(tr("The program has not stopped yet. Kill ends it at once, and keeps its recording."));
        });
        connect(recorder_.get(), &RecorderProcess::ended, this, [this](int status) {
            const QString failure = tr("The program ended with status %1. The Output pane has what it printed.");
            banner_->report(status != 0 && !recorder_->wasStopped() ? failure.arg(status) : QString());
        });
        // Someone who has stopped the program needs no banner to say that a signal ended it.
        connect(&document_, &Document::changed, this, [this] {
            const auto& warnings = document_.facts().warnings;
            if (recorder_->wasStopped() && warnings.size() == 1 &&
                warnings.front().find("by signal") != std::string::npos) {
                banner_->dismissWarnings();
            }
        });
    }
}

RecordingView::~RecordingView()
{
    // The panes refer to the document, which would otherwise go first.
    qDeleteAll(findChildren<ChangeDialog*>());
    qDeleteAll(findChildren<ReportDialog*>());
    delete panes_;
    delete banner_;
}

bool RecordingView::isRecording() const
{
    return recorder_ && recorder_->isRunning();
}

Job& RecordingView::startExport()
{
    std::erase_if(exports_, [](const Job& job) { return !job.isBusy(); });
    Job& job = exports_.emplace_back(document_.requestWorker(), tr("Exporting"));
    job.whenAborted = [this] { banner_->report(tr("The export was cancelled, and is not written.")); };
    return job;
}

void RecordingView::rebuild()
{
    const auto shown = timeline_ != nullptr ? std::optional(timeline_->view().timeGeometry().window()) : std::nullopt;
    const QString sql = shown ? findChild<QPlainTextEdit*>("sql")->toPlainText() : QString();
    const auto compared = shown ? compare_->runs() : ComparePane::Runs();
    delete panes_;
    delete banner_;
    banner_ = new TroubleBanner(document_, this);
    connect(banner_, &TroubleBanner::copied, this, &RecordingView::copied);
    panes_ = new DockArea;
    addMainPanes();
    addTables();
    addSources();
    addAdvice();
    panes_->arrange(usualArrangement());
    layout()->addWidget(banner_);
    static_cast<QBoxLayout*>(layout())->addWidget(panes_, 1);
    if (shown) {
        if (!document_.isLive()) {
            timeline_->view().setWindow(*shown);
        }
        findChild<QPlainTextEdit*>("sql")->setPlainText(sql);
        compare_->setRuns(compared);
        document_.reread();
    }
}

void RecordingView::addMainPanes()
{
    auto* overview = new OverviewPane(document_);
    panes_->addPane("overview", tr("Overview"), overview);
    panes_->addPane("timeline", tr("Timeline"), timeline_ = new TimelinePane(document_));
    auto* design = new TraceabilityPane(document_);
    panes_->addPane("design", tr("Traceability"), design);
    connect(design, &TraceabilityPane::adviceWanted, this, &RecordingView::showAdvice);
    connect(design, &TraceabilityPane::sourceWanted, panes_, [this] { panes_->showPane("source"); });
    connect(design, &TraceabilityPane::changeWanted, this, &RecordingView::proposeChange);
    connect(design, &TraceabilityPane::undoWanted, this, [this] { proposeChange(std::nullopt); });
    panes_->addPane("compare", tr("Compare"), compare_ = new ComparePane(document_));
    panes_->addPane("predict", tr("Predict"), new PredictionPane(document_));
    panes_->addPane("details", tr("Details"), new DetailsPane(document_));
    panes_->addPane("notes", tr("Notes"), notes_ = new NotesPane(document_));
    const auto showTimeline = [this] { panes_->showPane("timeline"); };
    connect(overview, &OverviewPane::timelineWanted, panes_, showTimeline);
    connect(overview, &OverviewPane::callTreeWanted, panes_, [this] { panes_->showPane("paths"); });
    connect(overview, &OverviewPane::adviceWanted, this, &RecordingView::showAdvice);
    connect(notes_, &NotesPane::noteAdded, panes_, [this] { panes_->showPane("notes"); });
    connect(&document_.selection(), &Selection::timeWanted, panes_, showTimeline);
    // One event is best seen on the timeline, and one that was chosen there is best read in its details.
    connect(&document_.selection(), &Selection::changed, panes_, [this, design](const QObject* origin) {
        if (document_.selection().trace().subject.kind == Subject::Kind::Event && origin != &document_.selection() &&
            origin != design) {
            const bool isFromTimeline = origin == &timeline_->view() || origin == timeline_->view().viewport();
            panes_->bringForward(isFromTimeline ? "details" : "timeline");
        }
    });
}

void RecordingView::addTables()
{
    for (const auto& [name, title] : {std::pair{"kernels", tr("Kernels")},
                                      {"launches", tr("Launches")},
                                      {"transfers", tr("Transfers")},
                                      {"buffers", tr("Buffers")},
                                      {"api", tr("Calls")},
                                      {"ranges", tr("Ranges")},
                                      {"calltree", tr("Call tree")},
                                      {"messages", tr("Messages")},
                                      {"devices", tr("Devices")},
                                      {"builds", tr("Builds")},
                                      {"trials", tr("Trials")}}) {
        panes_->addPane(name, title, new TablePane(document_, name, title));
    }
    addPagedTables();
    addHostCode();
    panes_->addPane("sql", tr("SQL"), new SqlPane(document_));
    panes_->addPane("durations", tr("Durations"), new DurationsPane(document_));
    panes_->addPane("bandwidth", tr("Bandwidth"), new BandwidthPane(document_));
}

void RecordingView::addPagedTables()
{
    const auto switcherOf = [this](std::initializer_list<std::pair<const char*, QString>> tables) {
        auto* switcher = new PageSwitcher;
        for (const auto& [name, title] : tables) {
            switcher->addPage(QByteArray(name) + "Page", title, new TablePane(document_, name, title));
        }
        return switcher;
    };
    PageSwitcher* host = switcherOf({{"hotspots", tr("Hotspots")},
                                     {"regions", tr("Directives")},
                                     {"idle", tr("While devices idle")},
                                     {"trace-size", tr("Trace size")}});
    PageSwitcher* ranks = switcherOf({{"ranks", tr("Times")},
                                      {"waits", tr("Waits")},
                                      {"critical-path", tr("Critical path")},
                                      {"collectives", tr("Collectives")}});
    ranks->addPage("matrixPage", tr("Matrix"), new MatrixPane(document_));
    host->choose(document_.layout().hasSamples || !document_.layout().hasDirectives ? 0 : 1);
    PageSwitcher* counters = switcherOf({{"lines", tr("Lines")}, {"counters", tr("Kernels")}});
    counters->addPage("rooflinePage", tr("Roofline"),
                      new RooflinePane(document_, new TablePane(document_, "roofline", tr("Roofline"))));
    auto* source = new SourcePane(document_, &Trace::kernelSource, "countedSource");
    connect(source, &SourcePane::adviceWanted, this, &RecordingView::showAdvice);
    connect(this, &RecordingView::sourcesMoved, source, &SourcePane::followSelection);
    counters->addPage("countedSourcePage", tr("Source"), source);
    counters->addPage("stallsPage", tr("Stalls"), new TablePane(document_, "stalls", tr("Stalls")));
    panes_->addPane("counters", tr("Counters"), counters);
    panes_->addPane("host", tr("Host"), host);
    panes_->addPane("ranks", tr("Ranks"), ranks);
    panes_->addPane("paths", tr("Call paths"), new CallPathsPane(document_));
}

void RecordingView::addHostCode()
{
    auto* pages = new PageSwitcher;
    const auto addTables = [this, pages](std::initializer_list<std::pair<const char*, QString>> tables) {
        for (const auto& [name, title] : tables) {
            pages->addPage(QByteArray(name) + "Page", title, new TablePane(document_, name, title));
        }
    };
    pages->addPage("loopsPage", tr("Tree"), new LoopsPane(document_));
    addTables({{"patterns", tr("Patterns")},
               {"working-sets", tr("Working sets")},
               {"accesses", tr("Threads")},
               {"sharing", tr("Sharing")}});
    pages->addPage("sharingMatrixPage", tr("Matrix"), new SharingPane(document_));
    addTables({{"probes", tr("Probes")},
               {"probe-output", tr("Printed")},
               {"unmoved", tr("Left alone")},
               {"thread-trials", tr("Thread counts")}});
    constexpr int patternsPage = 1;
    constexpr int probesPage = 6;
    const auto& layout = document_.layout();
    pages->choose(layout.hasMemoryTraces ? patternsPage : layout.hasProbeTotals ? probesPage : 0);
    panes_->addPane("loops", tr("Loops"), pages);
}

void RecordingView::addSources()
{
    for (const auto& [name, title, which] : {std::tuple{"source", tr("Source"), &Trace::hostSource},
                                             {"kernelSource", tr("Kernel source"), &Trace::kernelSource}}) {
        auto* source = new SourcePane(document_, which, which == &Trace::hostSource ? "hostSource" : "kernelSource");
        panes_->addPane(name, title, source);
        connect(source, &SourcePane::adviceWanted, this, &RecordingView::showAdvice);
        connect(this, &RecordingView::sourcesMoved, source, &SourcePane::followSelection);
    }
    auto* stack = new StackPane(document_.selection());
    panes_->addPane("stack", tr("Call stack"), stack);
    connect(stack, &StackPane::frameChosen, panes_, [this] { panes_->showPane("source"); });
    auto* output = new OutputView("output");
    panes_->addPane("output", tr("Output"), output);
    if (recorder_) {
        output->follow(*recorder_);
    }
}

void RecordingView::addAdvice()
{
    auto* advice = new AdvicePane(document_);
    auto* calculator = new OccupancyPane(&document_);
    panes_->addPane("advice", tr("Advice"), advice);
    panes_->addPane("occupancy", tr("Occupancy"), calculator);
    connect(advice, &AdvicePane::calculatorWanted, calculator, &OccupancyPane::propose);
    connect(advice, &AdvicePane::calculatorWanted, panes_, [this] { panes_->showPane("occupancy"); });
    connect(advice, &AdvicePane::sourceWanted, panes_, [this] {
        panes_->showPane("kernelSource");
        panes_->showPane("source");
    });
    connect(advice, &AdvicePane::verificationWanted, this, &RecordingView::verificationWanted);
    connect(advice, &AdvicePane::changeWanted, this, &RecordingView::proposeChange);
    connect(advice, &AdvicePane::designWanted, this, [this](const QString& element) {
        panes_->showPane("design");
        panes_->findChild<TraceabilityPane*>()->reveal(element);
    });
}

void RecordingView::proposeChange(const std::optional<ChangeRequest>& request)
{
    auto* dialog = new ChangeDialog(this, document_, request);
    connect(dialog, &ChangeDialog::recorded, this, &RecordingView::changeRecorded);
    dialog->open();
}

void RecordingView::showAdvice(int index)
{
    panes_->showPane("advice");
    panes_->findChild<AdvicePane*>()->choose(index);
}

} // namespace warpline
