#include "views/common/notebook.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QRandomGenerator>
#include <QTimer>
#include <sys/stat.h>

namespace warpline {
namespace {

constexpr int retryMs = 300;
constexpr int mostTriesAtClosing = 30;

std::pair<std::uint64_t, std::uint64_t> identityOf(const Path& path)
{
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? std::pair{status.st_dev, status.st_ino} : std::pair{0UL, 0UL};
}

} // namespace

std::vector<Note> draftsFor(const Trace& trace)
{
    std::vector<Note> drafts;
    if (trace.subject.kind == Subject::Kind::Event && trace.event) {
        drafts.push_back({0, trace.subject, trace.event->startNs, trace.event->endNs, trace.title});
    } else if (trace.subject) {
        drafts.push_back({.subject = trace.subject, .about = trace.title});
    }
    if (trace.kernel != 0 && trace.subject.kind != Subject::Kind::Kernel) {
        drafts.push_back({.subject = Subject::kernel(trace.kernel), .about = trace.kernelName});
    }
    if (const SourceText& source = trace.hostSource; source.file != 0 && trace.subject.kind != Subject::Kind::Line) {
        drafts.push_back({.subject = Subject::sourceLine(source.file, source.line),
                          .about = Path(source.title).filename().string() + ':' + std::to_string(source.line)});
    }
    return drafts;
}

class Notebook::Change : public QUndoCommand {
public:
    Change(Notebook& book, std::int64_t note, std::optional<Note> after, const QString& title)
        : QUndoCommand(title), book_(book), note_(note), after_(std::move(after))
    {
        if (const auto found = std::ranges::find(book.notes_, note, &Note::id); found != book.notes_.end()) {
            before_ = *found;
        }
    }

    void undo() override { book_.apply(note_, before_); }
    void redo() override { book_.apply(note_, after_); }

private:
    Notebook& book_;
    std::int64_t note_;
    std::optional<Note> before_;
    std::optional<Note> after_;
};

Notebook::Notebook(std::vector<Note> notes) : notes_(notes), saved_(std::move(notes))
{
    thread_.setMaxThreadCount(1);
}

Notebook::~Notebook()
{
    thread_.waitForDone();
}

void Notebook::setFile(const Path& path, bool isForeign)
{
    isForeign_ = isForeign;
    path_ = path;
    identity_ = identityOf(path);
    save();
}

bool Notebook::fileIsThere() const
{
    return path_.empty() || identityOf(path_) == identity_;
}

void Notebook::put(Note note)
{
    const bool isNew = note.id == 0;
    if (isNew) {
        note.id = QRandomGenerator::global()->bounded(qint64{1}, qint64{INT64_MAX});
        note.writtenAt = std::max<std::int64_t>(QDateTime::currentMSecsSinceEpoch(),
                                                notes_.empty() ? 0 : notes_.back().writtenAt + 1);
    }
    undo_.push(new Change(*this, note.id, note, isNew ? tr("Add note") : tr("Edit note")));
}

void Notebook::remove(std::int64_t id)
{
    undo_.push(new Change(*this, id, std::nullopt, tr("Delete note")));
}

void Notebook::apply(std::int64_t id, const std::optional<Note>& note)
{
    std::erase_if(notes_, [id](const Note& one) { return one.id == id; });
    if (note) {
        notes_.insert(std::ranges::upper_bound(notes_, note->writtenAt, {}, &Note::writtenAt), *note);
    }
    emit changed();
    save();
}

void Notebook::markCopied(std::vector<Note> notes)
{
    copied_ = std::move(notes);
    emit problemChanged();
}

Notebook::Outcome Notebook::write(const std::vector<Note>& before, const std::vector<Note>& after) const
{
    if (isForeign_) {
        return {tr("the file is another tool's")};
    }
    if (!fileIsThere()) {
        return {tr("the file was deleted, moved or replaced")};
    }
    // Root could write it all the same, but it was made read-only for a reason.
    using std::filesystem::perms;
    if (std::error_code ignored; (std::filesystem::status(path_, ignored).permissions() &
                                  (perms::owner_write | perms::group_write | perms::others_write)) == perms::none) {
        return {tr("the file is read-only")};
    }
    try {
        saveNotes(path_, before, after);
        return {};
    } catch (const DatabaseError& error) {
        return {QString::fromUtf8(error.what()), error.isBusy};
    }
}

void Notebook::save()
{
    if (path_.empty() || isSaving_ || notes_ == saved_) {
        return;
    }
    isSaving_ = true;
    thread_.start([this, before = saved_, after = notes_] {
        const auto conclude = [this, after, outcome = write(before, after)] {
            isSaving_ = false;
            if (outcome.isBusy) {
                QTimer::singleShot(retryMs, this, &Notebook::save);
                return;
            }
            if (outcome.problem.isEmpty()) {
                saved_ = after;
                save();
            }
            problem_ = outcome.problem;
            emit problemChanged();
        };
        QMetaObject::invokeMethod(this, conclude, Qt::QueuedConnection);
    });
}

void Notebook::flush()
{
    while (isSaving_) {
        thread_.waitForDone();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }
    for (int tries = 0; !path_.empty() && notes_ != saved_ && tries < mostTriesAtClosing; ++tries) {
        const Outcome outcome = write(saved_, notes_);
        problem_ = outcome.problem;
        saved_ = problem_.isEmpty() ? notes_ : saved_;
        if (!outcome.isBusy) {
            break;
        }
    }
}

} // namespace warpline
