// Damage is caught by checksums, so this stands for a recording that someone has edited.
#include "advisor/engine.h"
#include "model/formats/common/scratch_file.h"
#include "tests/fuzz/readers.h"

#include <fmt/core.h>
#include <set>

namespace warpline::fuzz {
namespace {

struct Edit {
    std::uint16_t column;
    std::uint8_t row;
    std::uint8_t kind;
    std::uint16_t place;
    std::int16_t number;
};

struct Original {
    std::string bytes;
    std::vector<std::pair<std::string, std::string>> columns; ///< Of the tables that have rows.
};

std::vector<Original> readOriginals()
{
    const char* folder = std::getenv("WARPLINE_FUZZ_RECORDINGS");
    const std::filesystem::directory_iterator entries(folder != nullptr ? folder : "recordings");
    std::vector<Original> all;
    for (const Path& path : std::set<Path>(begin(entries), end(entries))) {
        Original& original = all.emplace_back(Original{readFile(path, 1 << 30).value_or("")});
        Database database(path, Database::Mode::Read);
        for (Query rows = database.query("SELECT s.name, c.name FROM sqlite_schema s, pragma_table_info(s.name) c "
                                         "WHERE s.type = 'table' AND s.sql NOT LIKE '%WITHOUT ROWID%'");
             rows.next();) {
            if (database.integer("SELECT 1 FROM " + rows.text(0))) {
                original.columns.emplace_back(rows.text(0), rows.text(1));
            }
        }
    }
    return all;
}

void apply(const Edit& edit, const Original& original, Database& database)
{
    const auto& [table, column] = original.columns.at(edit.column % original.columns.size());
    const std::array<std::string, 6> values{
        "NULL",
        std::to_string(edit.number),
        std::to_string(std::int64_t{edit.number} * (1 << 24)),
        "rowid",
        fmt::format("substr(\"{}\", 1, {})", column, edit.place),
        fmt::format("CAST(substr(\"{0}\", 1, {1}) || x'{2:02x}' || substr(\"{0}\", {1} + 2) AS BLOB)", column,
                    edit.place, edit.number & 0x7f)};
    database.execute(fmt::format("UPDATE OR IGNORE {0} SET \"{1}\" = {2} WHERE rowid = (SELECT rowid FROM {0} LIMIT 1 "
                                 "OFFSET {3} % (SELECT count(*) FROM {0}))",
                                 table, column, values.at(edit.kind % values.size()), edit.row));
}

} // namespace

void analyse(const Recording& recording)
{
    for (const Analysis& analysis : allAnalyses()) {
        std::ignore = analysis.compute(recording, {});
    }
    advise(recording, {});
}

void recording(std::string_view edits)
{
    static const std::vector<Original> originals = readOriginals();
    const Original& original =
        originals.at(edits.empty() ? 0 : static_cast<unsigned char>(edits[0]) % originals.size());
    formats::ScratchFile file(formats::ScratchFile::temporaryStem());
    file.append(original.bytes);
    try {
        {
            Database database(file.path(), Database::Mode::Change);
            database.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
            for (const Edit& edit : arrayFromBytes<Edit>(edits.substr(edits.empty() ? 0 : 1, 16 * sizeof(Edit)))) {
                apply(edit, original, database);
            }
        }
        if (const auto opened = Recording::open(file.path())) {
            analyse(*opened);
        }
    } catch (const DatabaseError&) { // NOLINT(bugprone-empty-catch): that is how a recording is refused
    }
}

} // namespace warpline::fuzz
