#include "model/recording/notes.h"

#include "model/recording/schema.h"

#include <algorithm>

namespace warpline {

std::vector<Note> readNotes(const Recording& recording)
{
    std::vector<Note> notes;
    Query rows = recording.database().query("SELECT id, subject_kind, subject, event_kind, line, start_ns, end_ns, "
                                            "about, text, written_at FROM note ORDER BY written_at, id");
    const auto time = [&rows](int column) {
        return rows.isNull(column) ? std::nullopt
                                   : std::optional(std::clamp<Nanoseconds>(rows.integer(column), 0, INT64_MAX / 4));
    };
    const auto upTo = [&rows]<typename Enum>(int column, Enum last) {
        return static_cast<Enum>(std::clamp<std::int64_t>(rows.integer(column), 0, static_cast<std::int64_t>(last)));
    };
    while (rows.next()) {
        const Subject subject{upTo(1, Subject::Kind::Line), rows.integer(2), upTo(3, EventKind::Sample),
                              static_cast<int>(rows.integer(4))};
        notes.push_back({rows.integer(0), subject, time(5), time(6), rows.text(7), rows.text(8), rows.integer(9)});
    }
    return notes;
}

void saveNotes(const Path& path, std::span<const Note> before, std::span<const Note> after)
{
    Database database(path.string(), Database::Mode::Change);
    // While it waits for a long query to end, it would keep every other reader out.
    database.execute("PRAGMA busy_timeout = 100; BEGIN IMMEDIATE");
    createNotes(database);
    for (const Note& note : before) {
        if (std::ranges::find(after, note.id, &Note::id) == after.end()) {
            database.run("DELETE FROM note WHERE id = ?", note.id);
        }
    }
    for (const Note& note : after) {
        if (std::ranges::find(before, note) == before.end()) {
            database.run("INSERT OR REPLACE INTO note VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", note.id, note.subject.kind,
                         note.subject.id, note.subject.eventKind, std::int64_t{note.subject.line}, note.fromNs,
                         note.toNs, note.about, note.text, note.writtenAt);
        }
    }
    database.execute("COMMIT");
}

} // namespace warpline
