// A recording's notes and bookmarks, with undo. Each change is saved in the background.
#pragma once

#include "model/analysis/trace.h"
#include "model/recording/notes.h"

#include <QObject>
#include <QThreadPool>
#include <QUndoStack>

namespace warpline {

/// An empty note for each thing that the trace leads to: its subject, its kernel and its line.
std::vector<Note> draftsFor(const Trace& trace);

class Notebook : public QObject {
    Q_OBJECT

public:
    explicit Notebook(std::vector<Note> notes);
    ~Notebook() override;

    /// Until it has a file, as while recording, it only keeps them. It never writes to a foreign one.
    void setFile(const Path& path, bool isForeign);

    /// One with no id is new.
    void put(Note note);
    void remove(std::int64_t id);

    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }
    [[nodiscard]] const std::vector<Note>& savedNotes() const { return saved_; }
    QUndoStack& undoStack() { return undo_; }

    /// The user has these in a copy of the recording, so closing loses nothing.
    void markCopied(std::vector<Note> notes);

    [[nodiscard]] bool isSaving() const { return isSaving_; }
    [[nodiscard]] bool hasUnsaved() const { return notes_ != saved_ && notes_ != copied_; }

    /// Why they cannot be saved. Empty when they can.
    [[nodiscard]] const QString& problem() const { return problem_; }

    /// False once the file has been deleted, moved or replaced.
    [[nodiscard]] bool fileIsThere() const;

    /// Saves on the caller's thread, for closing.
    void flush();

signals:
    void changed();
    void problemChanged();

    /// Asks for the editor. Each draft is something that the note could be about.
    void editWanted(const std::vector<warpline::Note>& drafts);

private:
    class Change;
    struct Outcome {
        QString problem;
        bool isBusy = false;
    };

    void apply(std::int64_t id, const std::optional<Note>& note);
    void save();
    [[nodiscard]] Outcome write(const std::vector<Note>& before, const std::vector<Note>& after) const;

    std::vector<Note> notes_;
    std::vector<Note> saved_;
    std::optional<std::vector<Note>> copied_;
    Path path_;
    std::pair<std::uint64_t, std::uint64_t> identity_;
    QUndoStack undo_;
    QString problem_;
    bool isForeign_ = false;
    bool isSaving_ = false;
    QThreadPool thread_;
};

} // namespace warpline
