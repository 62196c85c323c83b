// The window: its menus and toolbar around the welcome page and the open recordings. main_menus.cpp has its commands,
// main_window_files.cpp its merging and exporting, and main_window_closing.cpp what it asks before something closes.
#pragma once

#include "app/gui/launch_settings.h"
#include "views/common/document.h"

#include <QMainWindow>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace warpline {

struct Exporter;
class ActivityBar;
class LaunchDialog;
class ModelWindow;
class RecorderProcess;
class RecordingView;
class WelcomePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// In the background, as a tab of its own.
    void open(const QString& path, const std::shared_ptr<RecorderProcess>& recorder = {});

    /// The current one. Null on the welcome page.
    [[nodiscard]] RecordingView* recordingView() const;
    [[nodiscard]] std::vector<RecordingView*> recordingViews() const;

    /// Nothing is being loaded or queried.
    [[nodiscard]] bool isIdle() const;

    /// An empty code follows the system.
    void switchLanguage(const QString& code);

signals:
    void opened();
    void openFailed(const QString& message);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// When a command can be given.
    enum class Needs : std::uint8_t { Nothing, Recording, Finished, Command, Live, Recorder, Range, Undo, Redo };

    void build();
    void makeToolBar();
    void addRecording(Document::Loaded loaded, const std::shared_ptr<RecorderProcess>& recorder);
    void addTab(RecordingView* view);
    void refreshState();
    void chooseFile();
    void chooseFilesToMerge();
    void merge(const QStringList& paths, const QString& output);
    void exportAs(const Exporter& exporter);
    void showLaunchDialog(const std::optional<LaunchSettings>& settings = {});
    void runAgain(const std::optional<QString>& tunedKernels = {});
    void showCalculator();

    /// With no path, the model that was edited last.
    void showModel(const QString& path = {});

    QAction* addCommand(QMenu* menu, const char* name, const QString& title, const QString& keys, Needs needs,
                        const std::function<void()>& perform);
    void makeMenus();
    void makeFileMenu(QMenu* menu);
    void makeEditMenu(QMenu* menu);
    void makeRecordMenu(QMenu* menu);
    void makeTimelineMenu(QMenu* menu);
    void makeViewMenu(QMenu* menu);
    void addChoices(QMenu* menu, const QString& key, const std::vector<std::pair<QString, QString>>& choices,
                    const std::function<void(const QString&)>& apply);
    [[nodiscard]] bool canDo(Needs needs) const;
    void showPalette();

    void closeTab(int index);

    /// True when they can go now. Else it asks, and calls `retry` once the answer has cleared the way.
    bool mayClose(const std::vector<RecordingView*>& views, bool withDialog, const std::function<void()>& retry);
    bool mayDropWork(RecordingView& view, const std::function<void()>& retry);
    bool mayDropNotes(RecordingView& view, const std::function<void()>& retry);

    QStackedWidget* pages_;
    QToolBar* toolBar_ = nullptr;
    QTabBar* tabs_ = nullptr;
    WelcomePage* welcome_ = nullptr;
    LaunchDialog* launcher_ = nullptr;
    QWidget* calculator_ = nullptr;
    ModelWindow* modelWindow_ = nullptr;
    QLabel* status_;
    ActivityBar* activity_ = nullptr;
    QPushButton* rangeChip_ = nullptr;
    QAction* rangeChipAction_ = nullptr;
    std::vector<std::pair<QAction*, Needs>> commands_;
    std::vector<std::function<void()>> followers_; ///< Keep the toolbar's buttons like their commands.
    std::function<void()> whenStopped_;
    QTimer ticker_;

    QStringList opening_;
    std::atomic<int> cancellations_ = 0;
    Percent openingPercent_ = -1;
    QThreadPool loader_;
};

} // namespace warpline
