#include "model/recording/recording.h"

#include "model/core/language.h"
#include "model/core/units.h"
#include "model/recording/schema.h"

#include <array>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warpline {
namespace {

/// The first 100 bytes of an SQLite file, whose numbers are big-endian.
struct FileHeader {
    std::array<char, 100> bytes{};

    [[nodiscard]] std::int64_t number(std::size_t offset, std::size_t length) const
    {
        std::int64_t value = 0;
        for (const char byte : std::span(bytes).subspan(offset, length)) {
            value = (value * 256) + static_cast<unsigned char>(byte);
        }
        return value;
    }
    [[nodiscard]] std::int64_t fileBytes() const
    {
        return number(28, 4) * (number(16, 2) == 1 ? 65536 : number(16, 2));
    }
    [[nodiscard]] std::int64_t version() const { return number(60, 4); }
    [[nodiscard]] std::int64_t application() const { return number(68, 4); }
};

/// SQLite would call most of these "malformed", and only once a query reached the damage.
std::optional<std::string> problemWith(const std::string& path)
{
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!file || fstat(file.get(), &status) != 0) {
        return phrase("{0} cannot be opened: {1}.", path, systemError());
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? phrase("{0} is a folder, not a Warpline recording.", path)
                                       : phrase("{0} is not a regular file, so it is not a Warpline recording.", path);
    }
    if (status.st_size == 0) {
        return phrase("{0} is empty, so it is not a Warpline recording.", path);
    }
    FileHeader header;
    const auto length =
        static_cast<std::size_t>(std::max<ssize_t>(read(file.get(), header.bytes.data(), header.bytes.size()), 0));
    if (!std::string_view("SQLite format 3")
             .starts_with(std::string_view(header.bytes.data(), std::min<std::size_t>(length, 15)))) {
        return phrase("{0} is not a Warpline recording. Make one with `warpline record`.", path);
    }
    if (length == header.bytes.size() && header.application() != applicationId) {
        return phrase("{0} is an SQLite database of another program, not a Warpline recording.", path);
    }
    if (header.version() > formatVersion) {
        return phrase(
            "{0} comes from a newer version of Warpline (its format is {1}, and this version reads up to {2}). "
            "Update Warpline to open it.",
            path, std::to_string(header.version()), std::to_string(formatVersion));
    }
    if (length < header.bytes.size() || status.st_size < header.fileBytes()) {
        const std::string size = formatCount(status.st_size);
        return phrase("{0} is cut short: it ends after {1}. Copy it again from where it was recorded.", path,
                      length < header.bytes.size() ? phrase("{0} bytes", size)
                                                   : phrase("{0} bytes of {1}", size, formatCount(header.fileBytes())));
    }
    return std::nullopt;
}

/// A window that died while it saved a note leaves a journal, which only a writer can roll back.
void undoHalfSavedNotes(const Path& path)
{
    if (access((path.string() + "-journal").c_str(), F_OK) == 0 && access(path.c_str(), W_OK) == 0) {
        Database(path.string(), Database::Mode::Change).execute("SELECT 1 FROM sqlite_schema");
    }
}

} // namespace

Result<Recording> Recording::open(const Path& path)
{
    try {
        undoHalfSavedNotes(path);
        if (const auto problem = problemWith(path)) {
            return Error{*problem};
        }
        auto database = std::make_unique<Database>(path.string(), Database::Mode::Read);
        if (!database->integer("SELECT value FROM property WHERE key = 'duration_ns'")) {
            return Error{phrase("{0} is a recording that was never finished.", path)};
        }
        prepareForReading(*database);
        return Recording(std::move(database));
    } catch (const DatabaseError& error) {
        return damagedRecording(path, error);
    }
}

Result<Recording> Recording::openLive(const Path& database)
{
    try {
        auto connection = std::make_unique<Database>(database.string(), Database::Mode::Read);
        connection->execute("PRAGMA busy_timeout = 200");
        if (!connection->integer("SELECT value FROM property WHERE key = 'elapsed_ns'")) {
            return Error{phrase("{0} cannot be followed while it is recorded.", database)};
        }
        prepareForReading(*connection);
        return Recording(std::move(connection));
    } catch (const DatabaseError& error) {
        return damagedRecording(database, error);
    }
}

RunFacts Recording::facts() const
{
    constexpr std::string_view property = "SELECT value FROM property WHERE key = ?";
    RunFacts facts{.command = database_->text(property, "command").value_or(""),
                   .folder = database_->text(property, "folder").value_or(""),
                   .importedFrom = database_->text(property, "imported_from").value_or(""),
                   .durationNs = database_->integer(property, "duration_ns").value_or(0),
                   .isUntimed = database_->integer(property, "has_clock") == 0,
                   .isProfile = database_->text(property, "mode") == "profile",
                   .complete = database_->integer(property, "complete") == 1,
                   .events = database_->integer("SELECT sum(count) FROM block WHERE parent IS NULL").value_or(0),
                   .lostEvents = database_->integer("SELECT sum(count) FROM loss").value_or(0)};
    if (const auto elapsedNs = database_->integer(property, "elapsed_ns")) {
        facts.durationNs = *elapsedNs;
        facts.isLive = true;
    }
    for (Query warnings = database_->query("SELECT text FROM warning ORDER BY id"); warnings.next();) {
        facts.warnings.push_back(warnings.text(0));
    }
    return facts;
}

std::string Recording::name(RowId id) const
{
    return database_->text("SELECT text FROM name WHERE id = ?", id).value_or("");
}

void saveCopy(const Recording& recording, const Path& copy)
{
    const std::string draft = fmt::format("{}.{}.part", copy.string(), getpid());
    try {
        {
            Database target(draft, Database::Mode::Write);
            target.execute("PRAGMA journal_mode = OFF");
            recording.database().copyInto(target);
        }
        if (rename(draft.c_str(), copy.c_str()) != 0) {
            throw DatabaseError(systemError());
        }
    } catch (const DatabaseError&) {
        unlink(draft.c_str());
        throw;
    }
}

Error damagedRecording(const Path& path, const std::exception& cause)
{
    return {phrase("{0} is damaged ({1}). Copy it again, or record again.", path, cause.what())};
}

} // namespace warpline
