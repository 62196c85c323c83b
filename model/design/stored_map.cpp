#include "model/design/stored_map.h"

#include "model/core/language.h"
#include "model/core/text_file.h"
#include "model/design/trace_map_json.h"

#include <algorithm>
#include <set>

namespace warpline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largestEmbeddedFile = std::size_t{8} << 20U;

void insertMap(Database& database, const TraceMapFile& file)
{
    database.run("INSERT OR REPLACE INTO trace_map VALUES(1, ?, ?, ?)", file.path.string(), file.text,
                 std::int64_t{file.isStale ? 1 : 0});
}

/// A map from someone else must not pull any file of the user's into a recording.
bool mayEmbed(const TraceMapFile& file, const Path& path, MapOrigin origin)
{
    std::error_code error;
    const Path real = fs::canonical(path, error);
    const Path relative = real.lexically_relative(file.path.parent_path());
    const bool isBelow = !relative.empty() && std::ranges::none_of(relative, [](const Path& part) {
        return part.string().starts_with('.');
    });
    return !error && (isBelow || (origin == MapOrigin::ProgramThatRuns && real.extension() == ".uml"));
}

} // namespace

Result<TraceMapFile> TraceMapFile::read(const Path& path)
{
    auto content = readText(path, largestTraceMap);
    if (!content) {
        return content.error();
    }
    auto map = parseTraceMap(content->text);
    if (!map) {
        return Error{path.string() + ": " + map.error().message + '.'};
    }
    std::error_code error;
    TraceMapFile file{fs::canonical(path, error), std::move(content->text), std::move(*map)};
    const auto modelTime = fs::last_write_time(file.resolve(file.map.model), error);
    file.isStale = !file.map.model.empty() && !error && modelTime > fs::last_write_time(file.path, error);
    return file;
}

std::string TraceMapFile::staleWarning() const
{
    return phrase("The trace map {0} is older than its model {1}, so it may be out of date. Generate the code again.",
                  path.filename().string(), Path(map.model).filename().string());
}

std::optional<Path> traceMapBeside(const Path& program)
{
    const Path path = program.string() + ".trace-map.json";
    std::error_code ignored;
    return !program.empty() && fs::is_regular_file(path, ignored) ? std::optional(path) : std::nullopt;
}

void storeTraceMap(Database& database, const TraceMapFile& file, MapOrigin origin)
{
    insertMap(database, file);
    std::set<std::string> names{file.map.model};
    for (const Element& element : file.map.elements()) {
        names.insert(element.file);
    }
    for (const std::string& name : names) {
        const Path path = file.resolve(name);
        if (const auto content = mayEmbed(file, path, origin) ? readText(path, largestEmbeddedFile) : Error()) {
            database.run("INSERT OR IGNORE INTO source_file VALUES(NULL, ?, 0, ?)", path.string(), content->text);
        }
    }
}

void substituteTraceMap(const Recording& recording, const TraceMapFile& file)
{
    recording.database().execute(
        "CREATE TEMP TABLE IF NOT EXISTS trace_map(id INTEGER PRIMARY KEY, path, text, stale)");
    insertMap(recording.database(), file);
}

std::optional<TraceMapFile> storedTraceMap(const Recording& recording)
{
    Query row = recording.database().query("SELECT path, text, stale FROM trace_map");
    if (!row.next()) {
        return std::nullopt;
    }
    auto map = parseTraceMap(row.bytes(1));
    if (!map) {
        throw DatabaseError("its trace map: " + map.error().message);
    }
    return TraceMapFile{row.text(0), row.text(1), std::move(*map), row.integer(2) != 0};
}

} // namespace warpline
