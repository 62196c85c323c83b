// The window's commands: their menus, their keys, and the palette that finds them.
#include "app/gui/command_palette.h"
#include "app/gui/dock_area.h"
#include "app/gui/main_window.h"
#include "app/gui/recorder_process.h"
#include "app/gui/recording_view.h"
#include "app/gui/report_dialog.h"
#include "app/gui/trouble_banner.h"
#include "app/gui/welcome_page.h"
#include "model/analysis/analysis.h"
#include "model/formats/export.h"
#include "views/common/icons.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/translation.h"
#include "views/compare/compare_pane.h"
#include "views/notes/notes_pane.h"
#include "views/source/source_settings_dialog.h"
#include "views/timeline/timeline_pane.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QTabBar>

namespace warpline {
namespace {

constexpr std::int64_t mostKernelsInPalette = 2000;

/// The panes that Alt and a digit go to, from 1.
constexpr std::array numberedPanes{"overview", "timeline",  "kernels", "launches", "source",
                                   "advice",   "occupancy", "notes",   "sql"};

QString nameOf(const QDockWidget& dock)
{
    return dock.objectName().chopped(4);
}

QString keysOfPane(const QString& name)
{
    const auto* found = std::ranges::find(numberedPanes, name);
    return found != numberedPanes.end() ? "Alt+" + QString::number(found - numberedPanes.begin() + 1) : QString();
}

} // namespace

bool MainWindow::canDo(Needs needs) const
{
    RecordingView* view = recordingView();
    if (view == nullptr) {
        return needs == Needs::Nothing;
    }
    Document& document = view->document();
    switch (needs) {
    case Needs::Finished:
        return !document.facts().isLive;
    case Needs::Command:
        return !document.facts().command.empty() && !view->isRecording();
    case Needs::Live:
        return document.isLive();
    case Needs::Recorder:
        return view->isRecording();
    case Needs::Range:
        return document.selection().range().has_value();
    case Needs::Undo:
        return document.notebook().undoStack().canUndo();
    case Needs::Redo:
        return document.notebook().undoStack().canRedo();
    default:
        return true;
    }
}

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& title, const QString& keys, Needs needs,
                                const std::function<void()>& perform)
{
    QAction* command = menu->addAction(title);
    command->setObjectName(name);
    command->setShortcuts(QKeySequence::listFromString(keys));
    connect(command, &QAction::triggered, this, [this, needs, perform] {
        if (canDo(needs)) {
            perform();
            refreshState();
        }
    });
    commands_.emplace_back(command, needs);
    return command;
}

void MainWindow::makeMenus()
{
    makeFileMenu(menuBar()->addMenu(tr("&File")));
    makeEditMenu(menuBar()->addMenu(tr("&Edit")));
    makeRecordMenu(menuBar()->addMenu(tr("&Record")));
    makeTimelineMenu(menuBar()->addMenu(tr("&Timeline")));
    makeViewMenu(menuBar()->addMenu(tr("&View")));
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    addCommand(help, "keys", tr("Keys of the timeline"), "F1", Needs::Nothing, [this] {
        QMessageBox::about(
            this, tr("Keys of the timeline"),
            tr("W, S or the wheel: zoom\nA, D or dragging: pan\nF: zoom to the selection\nHome: the whole run\n"
               "Drag on the ruler, or with Shift: select a range\nR: select what is shown\n"
               "Esc: clear the range, then the selection\nUp, Down: choose a row\nSpace: fold it\nP: pin it\n"
               "Comma, full stop: its previous or next event\nB: set a bookmark"));
    });
    addCommand(help, "about", tr("About Warpline"), {}, Needs::Nothing, [this] {
        QMessageBox::about(
            this, tr("About Warpline"),
            tr("Warpline %1\nA profiler for programs that use GPUs.\nIts French and German are model-translated.\n\n"
               "MIT licence. This program links QCustomPlot, and so is under the GPL 3.")
                .arg(WARPLINE_VERSION));
    });
}

void MainWindow::makeFileMenu(QMenu* menu)
{
    QAction* choose = addCommand(menu, "open", tr("Open…"), "Ctrl+O", Needs::Nothing, [this] { chooseFile(); });
    choose->setIcon(iconOf(Icon::Open));
    choose->setIconText(choose->text());
    QMenu* recent = menu->addMenu(tr("Open recent"));
    connect(menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& path : recentRecordings()) {
            recent->addAction(withoutMnemonic(path), this, [this, path] { open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    addCommand(menu, "saveCopy", tr("Save a copy…"), "Ctrl+Shift+S", Needs::Finished, [this] {
        recordingView()->banner().saveCopy();
    })->setIcon(iconOf(Icon::Save));
    addCommand(menu, "merge", tr("Import and merge…"), {}, Needs::Nothing, [this] { chooseFilesToMerge(); });
    menu->addSeparator();
    addCommand(menu, "report", tr("Write a report…"), "Ctrl+Shift+E", Needs::Finished,
               [this] { (new ReportDialog(recordingView(), recordingView()->document()))->open(); });
    QMenu* formats = menu->addMenu(tr("Export"));
    for (const Exporter& exporter : allExporters()) {
        addCommand(formats, ("export-" + std::string(exporter.name)).c_str(),
                   tr("Export for %1…").arg(label(exporter.readers)), {}, Needs::Finished,
                   [this, &exporter] { exportAs(exporter); });
    }
    addCommand(menu, "compareWith", tr("Compare with earlier runs…"), {}, Needs::Finished, [this] {
        recordingView()->panes().showPane("compare");
        recordingView()->comparison().chooseRuns(&ComparePane::Runs::before);
    });
    menu->addSeparator();
    addCommand(menu, "close", tr("Close the recording"), "Ctrl+W", Needs::Recording,
               [this] { closeTab(tabs_->currentIndex()); });
    menu->addSeparator();
    addCommand(menu, "sourceSettings", tr("Editor and source folders…"), "Ctrl+,", Needs::Nothing, [this] {
        auto* dialog = new SourceSettingsDialog(this);
        connect(dialog, &QDialog::accepted, this,
                [this] { std::ranges::for_each(recordingViews(), &RecordingView::sourcesMoved); });
        dialog->open();
    });
    menu->addSeparator();
    addCommand(menu, "quit", tr("Quit"), "Ctrl+Q", Needs::Nothing, [this] { close(); });
}

void MainWindow::makeEditMenu(QMenu* menu)
{
    const auto history = [this]() -> QUndoStack& { return recordingView()->document().notebook().undoStack(); };
    addCommand(menu, "undo", tr("Undo"), "Ctrl+Z", Needs::Undo, [history] {
        history().undo();
    })->setIcon(iconOf(Icon::Undo));
    addCommand(menu, "redo", tr("Redo"), "Ctrl+Shift+Z; Ctrl+Y", Needs::Redo, [history] {
        history().redo();
    })->setIcon(iconOf(Icon::Redo));
    menu->addSeparator();
    addCommand(menu, "note", tr("Add a note…"), "Ctrl+N", Needs::Recording, [this] {
        recordingView()->notes().addNote();
    })->setIcon(iconOf(Icon::Note));
    menu->addSeparator();
    const auto timeline = [this]() -> TimelinePane& {
        recordingView()->panes().showPane("timeline");
        return recordingView()->timeline();
    };
    addCommand(menu, "find", tr("Find events"), "Ctrl+F", Needs::Recording, [timeline] {
        timeline().find();
    })->setIcon(iconOf(Icon::Search));
    addCommand(menu, "nextMatch", tr("Next match"), "F3", Needs::Recording, [timeline] { timeline().findNext(false); });
    addCommand(menu, "previousMatch", tr("Previous match"), "Shift+F3", Needs::Recording,
               [timeline] { timeline().findNext(true); });
    addCommand(menu, "palette", tr("Command palette…"), "Ctrl+K; Ctrl+Shift+P", Needs::Nothing,
               [this] { showPalette(); });
}

void MainWindow::makeRecordMenu(QMenu* menu)
{
    QAction* record = addCommand(menu, "showLauncher", tr("Record a program…"), "Ctrl+R", Needs::Nothing,
                                 [this] { showLaunchDialog(); });
    record->setIcon(iconOf(Icon::Record));
    record->setIconText(tr("Record…"));
    addCommand(menu, "runAgain", tr("Run again"), "F5", Needs::Command, [this] {
        runAgain();
    })->setIcon(iconOf(Icon::Again));
    addCommand(menu, "tune", tr("Tune the hot kernels…"), {}, Needs::Command, [this] { runAgain(QString()); });
    menu->addSeparator();
    QAction* pause = addCommand(menu, "pause", tr("Pause capture"), "F6", Needs::Live, [this] {
        Document& document = recordingView()->document();
        document.setPaused(!document.isPaused());
    });
    QAction* stop = addCommand(menu, "stopRecording", tr("Stop"), "Shift+F5", Needs::Recorder,
                               [this] { recordingView()->recorder()->stop(); });
    stop->setIcon(iconOf(Icon::Stop));
    followers_.emplace_back([this, pause, stop, icons = std::array{iconOf(Icon::Pause), iconOf(Icon::Play)}] {
        const bool isPaused = canDo(Needs::Live) && recordingView()->document().isPaused();
        pause->setText(isPaused ? tr("Resume capture") : tr("Pause capture"));
        pause->setIcon(icons.at(isPaused ? 1 : 0));
        stop->setText(canDo(Needs::Recorder) && recordingView()->recorder()->wasStopped() ? tr("Kill") : tr("Stop"));
    });
}

void MainWindow::makeTimelineMenu(QMenu* menu)
{
    const auto add = [this, menu](const char* name, const QString& title, const QString& keys,
                                  const std::function<void(TimelineView&)>& perform) {
        return addCommand(menu, name, title, keys, Needs::Recording, [this, perform] {
            recordingView()->panes().showPane("timeline");
            perform(recordingView()->timeline().view());
        });
    };
    add("zoomIn", tr("Zoom in"), "Ctrl++; Ctrl+=", &TimelineView::zoomIn)->setIcon(iconOf(Icon::ZoomIn));
    add("zoomOut", tr("Zoom out"), "Ctrl+-", &TimelineView::zoomOut)->setIcon(iconOf(Icon::ZoomOut));
    add("zoomToSelection", tr("Zoom to the selection"), "Ctrl+E", &TimelineView::zoomToSelection);
    add("zoomToRun", tr("Show the whole run"), "Ctrl+0", &TimelineView::zoomToRun)->setIcon(iconOf(Icon::Fit));
    menu->addSeparator();
    add("selectRange", tr("Select the range that is shown"), "Ctrl+Shift+R", &TimelineView::selectVisibleRange);
    addCommand(menu, "clearRange", tr("Clear the range"), {}, Needs::Range,
               [this] { recordingView()->document().selection().setRange({}); });
    menu->addSeparator();
    add("bookmark", tr("Add a bookmark"), "Ctrl+B", &TimelineView::addBookmark)->setIcon(iconOf(Icon::Bookmark));
    add("nextBookmark", tr("Next bookmark"), "F4", [](TimelineView& view) { view.stepToBookmark(false); });
    add("previousBookmark", tr("Previous bookmark"), "Shift+F4", [](TimelineView& view) { view.stepToBookmark(true); });
    menu->addSeparator();
    add("foldAll", tr("Fold all"), {}, [](TimelineView& view) { view.foldAll(true); });
    add("unfoldAll", tr("Unfold all"), {}, [](TimelineView& view) { view.foldAll(false); });
}

void MainWindow::addChoices(QMenu* menu, const QString& key, const std::vector<std::pair<QString, QString>>& choices,
                            const std::function<void(const QString&)>& apply)
{
    auto* group = new QActionGroup(menu);
    for (const auto& [value, title] : choices) {
        QAction* choice = addCommand(menu, "", title, {}, Needs::Nothing, [this, key, value = value, apply] {
            QSettings().setValue(key, value);
            QTimer::singleShot(0, this, [apply, value] { apply(value); }); // A language replaces this very menu.
        });
        choice->setObjectName(key + '-' + value);
        choice->setIconText(tr("%1: %2").arg(menu->title(), title));
        choice->setCheckable(true);
        choice->setChecked(QSettings().value(key).toString() == value);
        group->addAction(choice);
    }
}

void MainWindow::makeViewMenu(QMenu* menu)
{
    QMenu* panes = menu->addMenu(tr("Panes"));
    commands_.emplace_back(panes->menuAction(), Needs::Recording);
    connect(panes, &QMenu::aboutToShow, this, [this, panes] {
        panes->clear();
        for (QDockWidget* dock : recordingView()->panes().docks()) {
            panes->addAction(dock->toggleViewAction());
        }
    });
    for (const char* name : numberedPanes) {
        auto* go = new QAction(menu);
        go->setShortcut(QKeySequence(keysOfPane(name)));
        connect(go, &QAction::triggered, this, [this, name] { recordingView()->panes().showPane(name, true); });
        addAction(go);
        commands_.emplace_back(go, Needs::Recording);
    }
    addCommand(menu, "resetLayout", tr("Reset the layout"), {}, Needs::Recording,
               [this] { recordingView()->panes().resetLayout(); });
    menu->addSeparator();
    const auto step = [this](int by) {
        tabs_->setCurrentIndex((tabs_->currentIndex() + tabs_->count() + by) % tabs_->count());
    };
    addCommand(menu, "nextTab", tr("Next recording"), "Ctrl+Tab; Ctrl+PgDown", Needs::Nothing, [step] { step(1); });
    addCommand(menu, "previousTab", tr("Previous recording"), "Ctrl+PgUp", Needs::Nothing, [step] { step(-1); });
    addCommand(menu, "calculator", tr("Occupancy calculator"), {}, Needs::Nothing, [this] { showCalculator(); });
    addCommand(menu, "model", tr("Performance model"), {}, Needs::Nothing, [this] { showModel(); });
    menu->addSeparator();
    addChoices(menu->addMenu(tr("Theme")), "theme",
               {{"", tr("As the system")}, {"light", tr("Light")}, {"dark", tr("Dark")}}, applyTheme);
    auto languages = allLanguages();
    languages.insert(languages.begin(), {"", tr("As the system")});
    addChoices(menu->addMenu(tr("Language")), "language", languages,
               [this](const QString& code) { switchLanguage(code); });
}

void MainWindow::showPalette()
{
    const QPointer view = recordingView();
    std::vector<Entry> entries;
    for (const auto& [command, needs] : commands_) {
        if (canDo(needs) && !command->objectName().isEmpty() && command->objectName() != "palette") {
            entries.push_back({command->isCheckable() ? command->iconText() : command->text(),
                               command->shortcut().toString(QKeySequence::NativeText),
                               [action = command] { action->trigger(); }});
        }
    }
    for (const QDockWidget* dock : view ? view->panes().docks() : QList<QDockWidget*>()) {
        entries.push_back({dock->accessibleName(), (tr("pane") + "   " + keysOfPane(nameOf(*dock))).trimmed(),
                           [view, name = nameOf(*dock)] { view->panes().showPane(name, true); }});
    }
    for (const QString& path : recentRecordings()) {
        entries.push_back({QFileInfo(path).fileName(), tr("recording"), [this, path] { open(path); }});
    }
    const auto search = [view](const QString& text) {
        view->panes().showPane("timeline");
        view->timeline().find(text);
    };
    auto* palette = new CommandPalette(this, std::move(entries), view ? std::function(search) : nullptr);
    palette->show();
    if (!view) {
        return;
    }
    connect(view, &QObject::destroyed, palette, &QWidget::close);
    auto job = std::make_shared<Job>(view->document().pointerWorker());
    connect(palette, &QObject::destroyed, [job] { job->drop(); });
    job->run([](const Recording& recording) { return kernelTotalsTable(recording, {.top = mostKernelsInPalette}); },
             [palette, view](const Table& kernels) {
                 std::vector<Entry> found;
                 found.reserve(kernels.rows.size());
                 for (const Row& row : kernels.rows) {
                     found.push_back({label(formatCell(row.cells.front(), Unit::Kernel)), tr("kernel"),
                                      [view, kernel = row.subject] { view->document().selection().select(kernel); },
                                      view->document().colourOf(EventKind::Launch, row.subject.id)});
                 }
                 palette->add(found);
             });
}

} // namespace warpline
