#include "app/gui/main_window.h"

#include "app/gui/activity_bar.h"
#include "app/gui/dock_area.h"
#include "app/gui/launch_dialog.h"
#include "app/gui/model_window.h"
#include "app/gui/recorder_process.h"
#include "app/gui/recording_view.h"
#include "app/gui/welcome_page.h"
#include "model/core/command_line.h"
#include "model/prediction/language/model_file.h"
#include "views/common/text.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"
#include "views/occupancy/occupancy_pane.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QRegularExpression>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolBar>

namespace warpline {
namespace {

constexpr int tickMs = 100;

QString statusOf(const Document& document)
{
    const RunFacts& facts = document.facts();
    QString state = facts.complete ? MainWindow::tr("none lost") : MainWindow::tr("may be incomplete");
    if (document.isLive()) {
        state = document.isPaused() ? MainWindow::tr("capture is paused") : MainWindow::tr("recording");
    } else if (facts.lostEvents > 0) {
        state = MainWindow::tr("%1 lost").arg(countText(facts.lostEvents));
    }
    if (facts.isUntimed) {
        return label(facts.importedFrom) + " · " + state;
    }
    return MainWindow::tr("%1 · %2 events · %3").arg(durationText(facts.durationNs), countText(facts.events), state);
}

bool isProgram(const QString& path)
{
    QFile file(path);
    const QByteArray start = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(4) : QByteArray();
    return start == "\177ELF" || start.startsWith("#!");
}

} // namespace

MainWindow::MainWindow() : pages_(new QStackedWidget), status_(new QLabel)
{
    resize(1440, 880);
    setAcceptDrops(true);
    setWindowIcon(applicationIcon());
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(pages_);
    loader_.setMaxThreadCount(1);
    status_->setObjectName("status");
    statusBar()->addWidget(status_);
    statusBar()->setSizeGripEnabled(false);
    build();
    ticker_.callOnTimeout(this, &MainWindow::refreshState);
    ticker_.start(tickMs);
}

MainWindow::~MainWindow()
{
    ++cancellations_;
    loader_.clear();
    loader_.waitForDone();
    ticker_.stop();
    for (RecordingView* view : recordingViews()) {
        view->document().notebook().flush();
    }
}

/// All that has words in it.
void MainWindow::build()
{
    RecordingView* current = recordingView();
    commands_.clear();
    followers_.clear();
    qDeleteAll(menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    for (const QWidget* old : std::initializer_list<QWidget*>{
             toolBar_, welcome_, activity_, std::exchange(calculator_, {}), std::exchange(modelWindow_, {})}) {
        delete old;
    }
    if (launcher_ == nullptr || !launcher_->isRecording()) {
        delete launcher_;
        launcher_ = new LaunchDialog(this);
        connect(launcher_, &LaunchDialog::recorded, this, [this](const std::shared_ptr<RecorderProcess>& recorder) {
            open(recorder->recordingPath(), recorder);
        });
        connect(launcher_, &LaunchDialog::configurationSaved, this, [this] { welcome_->refresh(); });
    }
    pages_->insertWidget(0, welcome_ = new WelcomePage);
    connect(welcome_, &WelcomePage::recordWanted, this, [this] { showLaunchDialog(); });
    connect(welcome_, &WelcomePage::launchWanted, this, &MainWindow::showLaunchDialog);
    connect(welcome_, &WelcomePage::chooseFileWanted, this, &MainWindow::chooseFile);
    connect(welcome_, &WelcomePage::calculatorWanted, this, &MainWindow::showCalculator);
    connect(welcome_, &WelcomePage::modelWanted, this, [this] { showModel(); });
    connect(welcome_, &WelcomePage::openWanted, this, [this](const QString& path) { open(path); });
    statusBar()->addPermanentWidget(activity_ = new ActivityBar);
    connect(activity_, &ActivityBar::openingCancelled, this, [this] {
        ++cancellations_;
        opening_.clear();
    });
    makeMenus();
    makeToolBar();
    for (RecordingView* view : recordingViews()) {
        view->rebuild();
        addTab(view);
    }
    pages_->setCurrentWidget(current != nullptr ? static_cast<QWidget*>(current) : welcome_);
    tabs_->setCurrentIndex(pages_->currentIndex());
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        if (const RecordingView* view = recordingView()) {
            view->panes().remember();
        }
        pages_->setCurrentIndex(index);
        refreshState();
    });
    refreshState();
}

void MainWindow::switchLanguage(const QString& code)
{
    const auto retry = [this, code] { switchLanguage(code); };
    if (!std::ranges::all_of(recordingViews(), [&](RecordingView* view) { return mayDropWork(*view, retry); })) {
        return;
    }
    if (const RecordingView* view = recordingView()) {
        view->panes().remember();
    }
    applyLanguage(code);
    build();
    for (RecordingView* view : recordingViews()) {
        if (view->document().advice().state() == AdviceStore::State::Found) {
            view->document().advice().find(false); // Its figures are written in a language.
        }
    }
}

void MainWindow::makeToolBar()
{
    toolBar_ = addToolBar(tr("Toolbar"));
    toolBar_->setMovable(false);
    const auto addButton = [this](const char* name, bool onlyWhenEnabled) {
        QAction* command = findChild<QAction*>(name);
        QPushButton* button = makeButton({}, name, [command] { command->trigger(); });
        button->setFocusPolicy(Qt::TabFocus);
        QAction* place = toolBar_->addWidget(button);
        followers_.emplace_back([=] {
            button->setText(command->iconText());
            button->setEnabled(command->isEnabled());
            button->setToolTip(command->shortcut().toString(QKeySequence::NativeText));
            place->setVisible(!onlyWhenEnabled || command->isEnabled());
            if (!button->property("primary").toBool() && button->icon().cacheKey() != command->icon().cacheKey()) {
                button->setIcon(command->icon());
            }
        });
        return button;
    };
    QPushButton* record = addButton("showLauncher", false);
    record->setProperty("primary", true);
    record->setIcon(iconOf(Icon::Record, true));
    addButton("runAgain", false);
    addButton("open", false);
    addButton("pause", true);
    addButton("stopRecording", true);

    tabs_ = new QTabBar;
    tabs_->setObjectName("documents");
    tabs_->setAccessibleName(tr("Open recordings"));
    tabs_->setMinimumWidth(120);
    tabs_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tabs_->setElideMode(Qt::ElideNone);
    tabs_->addTab(iconOf(Icon::Home), tr("Welcome"));
    toolBar_->addWidget(tabs_);
    rangeChip_ = makeButton({}, "rangeChip", [this] { recordingView()->document().selection().setRange({}); });
    rangeChip_->setIcon(iconOf(Icon::Close));
    rangeChip_->setToolTip(tr("The tables keep to this range of time. Click to clear it."));
    rangeChipAction_ = toolBar_->addWidget(rangeChip_);
    QPushButton* palette = makeButton(tr("Search") + "   " + QKeySequence("Ctrl+K").toString(QKeySequence::NativeText),
                                      "paletteButton", [this] { showPalette(); });
    palette->setIcon(iconOf(Icon::Search));
    palette->setFocusPolicy(Qt::TabFocus);
    toolBar_->addWidget(palette);
}

void MainWindow::open(const QString& path, const std::shared_ptr<RecorderProcess>& recorder)
{
    const Path file = QFile::encodeName(QFileInfo(path).absoluteFilePath()).toStdString();
    if (const prediction::ModelFile model{file}; !recorder && (model.isLua() || model.isSource())) {
        showModel(path);
        return;
    }
    for (RecordingView* view : recordingViews()) {
        if (view->document().path() == file && view->document().notebook().fileIsThere()) {
            tabs_->setCurrentIndex(pages_->indexOf(view));
            return;
        }
    }
    opening_ << QFileInfo(path).fileName();
    // The recorder is a QObject of this thread, so the loader must not be the last to hold it.
    auto* keeper = new QObject(this);
    connect(keeper, &QObject::destroyed, [recorder] {});
    loader_.start([this, file, keeper, recorder = std::weak_ptr(recorder), before = cancellations_.load()] {
        const ProgressWatch watch(openingPercent_, [this, before] { return before != cancellations_; });
        const auto loaded = std::make_shared<Result<Document::Loaded>>(Document::load(file));
        const auto conclude = [this, loaded, keeper, recorder, before] {
            keeper->deleteLater();
            const bool wasCancelled = before != cancellations_;
            opening_ = opening_.mid(wasCancelled ? 0 : 1);
            if (*loaded && (!wasCancelled || !recorder.expired())) {
                addRecording(std::move(**loaded), recorder.lock());
            } else if (!wasCancelled) {
                emit openFailed(label(loaded->error().message));
            }
        };
        QMetaObject::invokeMethod(this, conclude, Qt::QueuedConnection);
    });
}

void MainWindow::addRecording(Document::Loaded loaded, const std::shared_ptr<RecorderProcess>& recorder)
{
    if (const RecordingView* current = recordingView()) {
        current->panes().remember();
    }
    setRecentRecordings(QStringList(QString::fromStdString(loaded.path)) + recentRecordings());
    auto* view = new RecordingView(std::move(loaded), recorder);
    pages_->addWidget(view);
    addTab(view);
    connect(view, &RecordingView::copied, this, [this](const QString& path) { open(path); });
    connect(view, &RecordingView::changeRecorded, this,
            [this](const std::shared_ptr<RecorderProcess>& made) { open(made->recordingPath(), made); });
    connect(view, &RecordingView::verificationWanted, this, [this, view](QString kernel) {
        tabs_->setCurrentIndex(pages_->indexOf(view));
        static const QRegularExpression special(R"(([.\[\\(){*+?|^$]))");
        runAgain(kernel.isEmpty() ? kernel : '^' + kernel.replace(special, R"(\\1)") + '$');
    });
    Document& document = view->document();
    connect(&document, &Document::changed, this, &MainWindow::refreshState);
    connect(&document.selection(), &Selection::rangeChanged, this, &MainWindow::refreshState);
    connect(&document.notebook(), &Notebook::changed, this, &MainWindow::refreshState, Qt::QueuedConnection);
    tabs_->setCurrentIndex(tabs_->count() - 1);
    if (document.isLive()) {
        view->panes().showPane("timeline", true);
    } else if (recorder && recorder->changesModel()) {
        view->panes().showPane("design", true);
    } else if (!document.facts().importedFrom.empty() && document.layout().kernelsByTime.empty()) {
        view->panes().bringForward("calltree");
        view->panes().bringForward(document.facts().events > 0 ? "timeline" : "paths");
    } else if (const TimelineLayout& layout = document.layout();
               layout.kernelsByTime.empty() && (layout.hasSamples || layout.hasDirectives || layout.hasMpi)) {
        view->panes().bringForward(layout.hasSamples || layout.hasDirectives ? "host" : "ranks");
    }
    if (const TimelineLayout& layout = document.layout();
        layout.hasLoops || layout.hasMemoryTraces || layout.hasProbeTotals) {
        view->panes().bringForward("loops");
    }
    emit opened();
}

void MainWindow::addTab(RecordingView* view)
{
    const Path& path = view->document().path();
    const int index =
        tabs_->addTab(withoutMnemonic(fontMetrics().elidedText(label(path.stem().string()), Qt::ElideMiddle, 200)));
    tabs_->setTabToolTip(index, plainTooltip(label(path.string())));
    QToolButton* close = makeTool(Icon::Close, tr("Close this recording"), "closeTab", [this, view] {
        QTimer::singleShot(0, view, [this, view] { closeTab(pages_->indexOf(view)); });
    });
    close->setIconSize({12, 12});
    close->setFocusPolicy(Qt::NoFocus);
    tabs_->setTabButton(index, QTabBar::RightSide, close);
}

RecordingView* MainWindow::recordingView() const
{
    return qobject_cast<RecordingView*>(pages_->currentWidget());
}

std::vector<RecordingView*> MainWindow::recordingViews() const
{
    std::vector<RecordingView*> views;
    for (int index = 0; index < pages_->count(); ++index) {
        if (auto* view = qobject_cast<RecordingView*>(pages_->widget(index))) {
            views.push_back(view);
        }
    }
    return views;
}

bool MainWindow::isIdle() const
{
    return opening_.isEmpty() && (modelWindow_ == nullptr || modelWindow_->isIdle()) &&
           std::ranges::all_of(recordingViews(), [](RecordingView* view) { return view->document().isIdle(); });
}

void MainWindow::refreshState()
{
    RecordingView* view = recordingView();
    Document* document = view != nullptr ? &view->document() : nullptr;
    setWindowTitle(document != nullptr ? label(document->path().filename().string()) + " – Warpline" : "Warpline");
    status_->setText(document != nullptr ? statusOf(*document) : QString());
    activity_->refresh(document, opening_.value(0), openingPercent_);
    for (const auto& [command, needs] : commands_) {
        command->setEnabled(canDo(needs));
    }
    for (const auto& follow : followers_) {
        follow();
    }
    const auto range = document != nullptr ? document->selection().range() : std::nullopt;
    rangeChip_->setText(range ? rangeText(range->fromNs, range->toNs) : QString());
    rangeChipAction_->setVisible(range.has_value());
    const auto isStopping = [](RecordingView* one) {
        return one->recorder() != nullptr && one->recorder()->wasStopped() &&
               (one->isRecording() || one->document().isLive());
    };
    if (whenStopped_ && opening_.isEmpty() && !launcher_->isRecording() &&
        std::ranges::none_of(recordingViews(), isStopping)) {
        QTimer::singleShot(0, this, std::exchange(whenStopped_, {}));
    }
}

void MainWindow::chooseFile()
{
    auto* dialog =
        new QFileDialog(this, tr("Open a recording"), QFileInfo(recentRecordings().value(0)).path(),
                        tr("Recordings and traces (%1);;All files (*)")
                            .arg("*.warpline *.json *.gz *.zst *.sqlite *.db *.nvvp *.csv *.log *.otf2 *.cubex"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) {
        std::ranges::for_each(paths, [this](const QString& path) { open(path); });
    });
    dialog->open();
}

void MainWindow::showLaunchDialog(const std::optional<LaunchSettings>& settings)
{
    launcher_->propose(settings);
    launcher_->show();
    launcher_->raise();
    launcher_->activateWindow();
}

void MainWindow::runAgain(const std::optional<QString>& tunedKernels)
{
    const RecorderProcess* own = recordingView()->recorder();
    const RunFacts& facts = recordingView()->document().facts();
    LaunchSettings settings = own != nullptr ? own->settings() : LaunchSettings();
    if (const auto words = splitArguments(facts.command); own == nullptr && words && !words->empty()) {
        settings.program = QString::fromStdString(words->front());
        settings.arguments = QString::fromStdString(joinArguments(std::span(*words).subspan(1)));
        settings.folder = QString::fromStdString(facts.folder);
    }
    settings.output.clear();
    settings.tunedKernels = tunedKernels;
    showLaunchDialog(settings);
    // Any other recording may be someone else's, so its command is shown and not run.
    if (own != nullptr && !tunedKernels) {
        launcher_->start();
    }
}

void MainWindow::showCalculator()
{
    if (calculator_ == nullptr) {
        calculator_ = new OccupancyPane;
        calculator_->setParent(this, Qt::Window);
        calculator_->setWindowTitle(tr("Occupancy calculator"));
        calculator_->resize(560, 640);
    }
    calculator_->show();
    calculator_->raise();
}

void MainWindow::showModel(const QString& path)
{
    if (modelWindow_ != nullptr) {
        if (!path.isEmpty()) {
            modelWindow_->openModel(path);
        }
        modelWindow_->show();
        modelWindow_->raise();
        return;
    }
    loader_.start([this, path] {
        const auto empty = std::make_shared<Result<Document::Loaded>>(ModelWindow::loadEmptyDocument());
        QMetaObject::invokeMethod(this, [this, empty, path] {
            if (!*empty) {
                emit openFailed(label(empty->error().message));
                return;
            }
            modelWindow_ = modelWindow_ != nullptr ? modelWindow_ : new ModelWindow(std::move(**empty), this);
            showModel(path);
        });
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        if (const QString path = url.toLocalFile(); isProgram(path)) {
            showLaunchDialog(LaunchSettings{.program = path, .folder = QFileInfo(path).path()});
        } else if (!path.isEmpty()) {
            open(path);
        }
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace warpline
