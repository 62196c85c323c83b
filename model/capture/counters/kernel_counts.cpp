#include "model/capture/counters/kernel_counts.h"

#include "model/core/function_name.h"

#include <fmt/core.h>
#include <map>

namespace warpline {
namespace {

namespace fs = std::filesystem;

static_assert(wire::notCounted == unknown);

constexpr int mostFilesLookedAt = 5000;
constexpr std::int64_t mostNamedObstacles = 5;

std::string_view withoutEnd(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(" \r\n") + 1);
}

/// OpenCL is given a text and no name. Most programs read it from a file near them.
std::optional<Path> fileWithText(const std::string& text, std::initializer_list<Path> folders)
{
    int looked = 0;
    for (const int depth : {0, 2}) {
        for (const Path& folder : folders) {
            std::error_code error;
            for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
                 end;
                 !error && entry != end && ++looked < mostFilesLookedAt; entry.increment(error)) {
                if (entry.depth() >= depth || entry->path().filename().string().starts_with('.')) {
                    entry.disable_recursion_pending();
                }
                std::error_code ignored;
                if (entry->is_regular_file(ignored) && entry->file_size(ignored) + 8 - text.size() <= 16 &&
                    withoutEnd(readFile(entry->path(), text.size() + 8).value_or("")) == withoutEnd(text)) {
                    return entry->path().lexically_normal();
                }
            }
        }
    }
    return std::nullopt;
}

RowId addFile(Database& database, const PropertyList& file)
{
    const std::string text = file.text("text").value_or("");
    std::string path = file.text("path").value_or("");
    if (path.empty()) {
        const Path caller = database
                                .text("SELECT f.path FROM build b JOIN stack s ON s.id = b.stack JOIN source_file f ON "
                                      "f.id = s.file JOIN kernel_source k ON k.id = b.source WHERE k.text = ?",
                                      text)
                                .value_or("");
        path = fileWithText(text, {file.text("folder").value_or(""), caller.parent_path()})
                   .value_or(fmt::format("program-{:06x}.cl", std::hash<std::string>()(text) & 0xffffffU));
    }
    return addSourceFile(database, path, text);
}

RowId fileOf(Destination& destination, wire::Id id)
{
    DefinitionStore& store = destination.resolver.store();
    return store.resolve(id, DefinitionStore::Role::KernelFile,
                         [&] { return addFile(destination.database, PropertyList(store.content(id))); });
}

} // namespace

RowId addSourceFile(Database& database, const std::string& path, const std::string& text)
{
    // A program may write one file again and again, and build each version.
    for (int version = 1;; ++version) {
        const std::string name = version == 1 ? path : fmt::format("{} ({})", path, version);
        Query known = database.query("SELECT id, text FROM source_file WHERE path = ?", name);
        if (!known.next()) {
            return database.insert("INSERT INTO source_file VALUES(NULL, ?, 0, nullif(?, ''))", name, text);
        }
        if (known.isNull(1) || text.empty() || withoutEnd(known.text(1)) == withoutEnd(text)) {
            const RowId id = known.integer(0);
            database.run("UPDATE source_file SET text = coalesce(text, nullif(?, '')) WHERE id = ?", text, id);
            return id;
        }
    }
}

void storeLine(Database& database, RowId launch, RowId file, const wire::LineCounts& line)
{
    static const std::string sql = [] {
        std::string text = "INSERT OR IGNORE INTO line_count VALUES(?, ?, ?, ?, ?";
        for (std::size_t column = 0; column < wire::counterNames.size(); ++column) {
            text += ", ?";
        }
        return text + ')';
    }();
    Query insertion = database.query(sql, launch, file, line.line, line.strideBytes, line.divergentIsEstimate);
    for (const std::int64_t value : line.values) {
        insertion.bind(value);
    }
    insertion.next();
}

void storeCounts(Destination& destination, const wire::CountedLaunch& record, const LaunchEvent& launch)
{
    Database& database = destination.database;
    DefinitionStore& store = destination.resolver.store();
    const RowId id = database.insert("INSERT INTO counted_launch VALUES(NULL, ?, ?, (SELECT device FROM stream WHERE "
                                     "id = ?), ?, ?, ?, ?, nullif(?, ''), ?)",
                                     launch.name, launch.shape, launch.lane, launch.startNs, launch.durationNs,
                                     fileOf(destination, record.source), record.warpWidth, store.content(record.remark),
                                     std::int64_t{record.lines != 0 ? 1 : 0});
    for (const auto& line : arrayFromBytes<wire::LineCounts>(store.content(record.lines))) {
        storeLine(database, id, fileOf(destination, line.file), line);
    }
}

void storeObstacle(Destination& destination, const wire::UncountedKernel& record)
{
    destination.database.run("INSERT OR IGNORE INTO uncounted_kernel VALUES(?, ?)",
                             destination.resolver.kernelName(record.kernel),
                             destination.resolver.store().content(record.reason));
}

void warnOfUncounted(Database& database, Catalogue& catalogue, std::string_view pattern)
{
    std::map<std::string, std::string> namesByReason;
    for (Query rows = database.query("SELECT DISTINCT kernel, reason FROM uncounted_kernels"); rows.next();) {
        std::string& names = namesByReason[rows.text(1)];
        names.append(names.empty() ? "" : ", ").append(bareName(rows.text(0)));
    }
    std::int64_t obstacles = 0;
    for (const auto& [reason, names] : namesByReason) {
        constexpr std::size_t longestList = 120;
        const std::size_t cut = names.find(", ", longestList);
        catalogue.addWarning(++obstacles > mostNamedObstacles
                                 ? "More kernels were not counted. `warpline show counters` has the reasons."
                                 : fmt::format("Not counted: {}{}. {}", names.substr(0, cut),
                                               cut != std::string::npos ? ", …" : "", reason));
    }
    const auto hasLaunches = [&](std::string_view condition) {
        return database.integer(
            fmt::format("SELECT 1 FROM lane l JOIN stream s ON s.id = l.stream JOIN device d ON d.id = s.device "
                        "WHERE l.kind = ? AND d.api {} ('opencl', 'cuda')",
                        condition),
            EventKind::Launch);
    };
    if (hasLaunches("NOT IN")) {
        catalogue.addWarning(
            "--counters counts inside OpenCL and CUDA kernels only. The other kernels were traced as usual.");
    }
    if (!pattern.empty() && obstacles == 0 && hasLaunches("IN") && !database.integer("SELECT 1 FROM counted_launch")) {
        catalogue.addWarning(fmt::format("Nothing was counted, because no kernel's name matches \"{}\".", pattern));
    }
}

} // namespace warpline
