// An open recording, for reading.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/recording/database.h"

namespace warpline {

/// What a recording says of the run as a whole.
struct RunFacts {
    std::string command; ///< As a shell would take it.
    std::string folder;
    std::string importedFrom; ///< Files and their formats. Empty for what Warpline recorded.
    Nanoseconds durationNs = 0;
    bool isUntimed = false; ///< Its events had no start, and were laid end to end.
    bool isProfile = false; ///< It was recorded with totals only.
    bool complete = false;
    bool isLive = false; ///< It is still being recorded, and `durationNs` is the time so far.
    std::int64_t events = 0;
    std::int64_t lostEvents = 0;
    std::vector<std::string> warnings;
};

class Recording {
public:
    /// Never changes the file.
    static Result<Recording> open(const Path& path);

    /// For the database in a run's folder, while `warpline record --live` writes it. Fails once the run has ended, so
    /// that the recorder can have the file to itself.
    static Result<Recording> openLive(const Path& database);

    [[nodiscard]] Database& database() const { return *database_; }
    [[nodiscard]] RunFacts facts() const;
    [[nodiscard]] std::string name(RowId id) const;

private:
    explicit Recording(std::unique_ptr<Database> database) : database_(std::move(database)) {}

    std::unique_ptr<Database> database_;
};

/// Replaces `copy` only once the new one is whole. Throws DatabaseError.
void saveCopy(const Recording& recording, const Path& copy);

/// The message for a DatabaseError that came while reading.
Error damagedRecording(const Path& path, const std::exception& cause);

} // namespace warpline
