// A recording that is open in the window: its layout, its workers, its selection, its advice and its notes.
#pragma once

#include "model/timeline/tracks.h"
#include "views/common/advice_store.h"
#include "views/common/notebook.h"
#include "views/common/selection.h"

#include <QColor>
#include <QTimer>

namespace warpline {

class RunFolder;

class Document : public QObject {
    Q_OBJECT

public:
    struct Outline {
        RunFacts facts;
        TimelineLayout layout;
    };
    struct Loaded {
        Path path;
        std::string notice;
        Outline outline;
        std::vector<Note> notes;
        std::vector<Recording> connections; ///< One a worker, opened at once since the file may be deleted later.
        std::shared_ptr<RunFolder> liveRun; ///< In their place, while it is being recorded.
        bool isForeign = false;             ///< The path is another tool's file, which was imported.
    };

    /// Reads summaries only, unless it has to recover or import the file. Not for the window's thread.
    static Result<Loaded> load(const Path& path);

    /// Whether `warpline record --live` is writing it, and has begun.
    static bool isBeingRecorded(const Path& path);

    explicit Document(Loaded loaded);
    ~Document() override;

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const RunFacts& facts() const { return outline_->facts; }
    [[nodiscard]] const TimelineLayout& layout() const { return outline_->layout; }

    /// For whoever points into the layout, which is replaced when the recording grows.
    [[nodiscard]] std::shared_ptr<const Outline> outline() const { return outline_; }

    /// In the window's language.
    [[nodiscard]] QStringList warnings() const;

    Selection& selection() { return selection_; }
    AdviceStore& advice() { return advice_; }
    Notebook& notebook() { return notebook_; }

    /// What follows the pointer has a worker of its own, so that it never waits behind a table, nor a table behind
    /// advice or the timeline's buffers, nor any of them behind the user's SQL or an export.
    Worker& pointerWorker() { return workers_[0]; }
    Worker& tableWorker() { return workers_[1]; }
    Worker& adviceWorker() { return workers_[2]; }
    Worker& requestWorker() { return workers_[3]; }
    Worker& curveWorker() { return workers_[4]; }
    std::span<Worker> workers() { return workers_; }
    [[nodiscard]] bool isIdle() const;

    [[nodiscard]] bool isLive() const { return liveRun_ != nullptr; }
    [[nodiscard]] bool isPaused() const;
    void setPaused(bool paused);

    /// After the language has changed.
    void reread();

    /// A kernel has one colour in every pane.
    [[nodiscard]] QColor colourOf(EventKind kind, RowId name) const;

signals:
    /// The recording has grown, has ended or has been read again.
    void changed();
    void failed(const QString& message);

private:
    void adopt(Loaded loaded);
    void setOutline(Outline outline);
    void lookForEnd();

    Path path_;
    std::string notice_;
    std::shared_ptr<const Outline> outline_;
    std::unordered_map<RowId, std::size_t> kernelRanks_;
    std::shared_ptr<RunFolder> liveRun_;
    std::array<Worker, 5> workers_;
    Selection selection_{pointerWorker()};
    AdviceStore advice_{adviceWorker()};
    Notebook notebook_;
    Job outlineJob_{adviceWorker()};
    QTimer poll_;
    bool isLoading_ = false;
    QThreadPool loader_;
};

} // namespace warpline
