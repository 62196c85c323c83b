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
    Nanoseconds durationNs = 0;
    bool complete = false;
    std::int64_t events = 0;
    std::int64_t lostEvents = 0;
    std::vector<std::string> warnings;
};

class Recording {
public:
    /// Never changes the file.
    static Result<Recording> open(const Path& path);

    [[nodiscard]] Database& database() const { return *database_; }
    [[nodiscard]] RunFacts facts() const;
    [[nodiscard]] std::string name(RowId id) const;

private:
    explicit Recording(std::unique_ptr<Database> database) : database_(std::move(database)) {}

    std::unique_ptr<Database> database_;
};

/// The message for a DatabaseError that came while reading.
Error damagedRecording(const Path& path, const std::exception& cause);

} // namespace warpline
