// All the panes of one open recording.
#pragma once

#include "views/common/document.h"

#include <QWidget>
#include <list>

namespace warpline {

class ComparePane;
class DockArea;
class NotesPane;
class RecorderProcess;
class TimelinePane;
class TroubleBanner;

class RecordingView : public QWidget {
    Q_OBJECT

public:
    /// `recorder` is null unless it was recorded from this window.
    RecordingView(Document::Loaded loaded, std::shared_ptr<RecorderProcess> recorder);
    ~RecordingView() override;

    /// Makes the panes anew, in the language that the window now has.
    void rebuild();

    Document& document() { return document_; }
    [[nodiscard]] RecorderProcess* recorder() const { return recorder_.get(); }
    [[nodiscard]] bool isRecording() const;

    [[nodiscard]] DockArea& panes() const { return *panes_; }
    [[nodiscard]] TimelinePane& timeline() const { return *timeline_; }
    [[nodiscard]] NotesPane& notes() const { return *notes_; }
    [[nodiscard]] TroubleBanner& banner() const { return *banner_; }
    [[nodiscard]] ComparePane& comparison() const { return *compare_; }

    /// A job of its own, so that one export does not drop another.
    Job& startExport();

signals:
    /// The kernel's whole name, or nothing for the hot ones.
    void verificationWanted(const QString& kernel);
    void copied(const QString& path);
    void changeRecorded(const std::shared_ptr<warpline::RecorderProcess>& recorder);
    void sourcesMoved();

private:
    void addMainPanes();
    void addTables();
    void addPagedTables();
    void addHostCode();
    void addSources();
    void addAdvice();
    void showAdvice(int index);
    void proposeChange(const std::optional<ChangeRequest>& request);

    Document document_;
    std::shared_ptr<RecorderProcess> recorder_;
    TroubleBanner* banner_ = nullptr;
    DockArea* panes_ = nullptr;
    TimelinePane* timeline_ = nullptr;
    NotesPane* notes_ = nullptr;
    ComparePane* compare_ = nullptr;
    std::list<Job> exports_;
};

} // namespace warpline
