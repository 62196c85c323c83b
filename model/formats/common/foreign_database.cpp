#include "model/formats/common/foreign_database.h"

#include "model/core/progress.h"
#include "model/formats/common/format_error.h"

#include <fmt/core.h>

namespace warpline::formats {
namespace {

// A view can run for ever. Each check stands for 20,000 of SQLite's steps, so this allows 100 for a byte of the file.
constexpr std::int64_t bytesPerCheck = 200;
constexpr std::int64_t freeChecks = 200;

std::string selectAll(std::string table, std::string_view extra)
{
    std::erase(table, '"');
    return fmt::format("SELECT *{} FROM \"{}\"", extra, table);
}

} // namespace

ForeignRow::ForeignRow(Query& query) : query_(query)
{
    for (int column = 0; column < query.columnCount(); ++column) {
        columns_.emplace(query.columnName(column), column);
    }
}

int ForeignRow::columnOf(const char* names) const
{
    const auto [place, isNew] = found_.try_emplace(names, -1);
    for (std::string_view rest = isNew ? names : ""; !rest.empty() && place->second < 0;) {
        const std::string name(rest.substr(0, rest.find('|')));
        place->second = columns_.contains(name) ? columns_.at(name) : -1;
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    return place->second;
}

std::int64_t ForeignRow::operator[](const char* names) const
{
    const int column = columnOf(names);
    return column >= 0 ? query_.integerOrUnknown(column) : unknown;
}

std::string_view ForeignRow::text(const char* names) const
{
    const int column = columnOf(names);
    return column >= 0 ? query_.bytes(column) : std::string_view();
}

ForeignDatabase::ForeignDatabase(const Path& path)
    : database_(path.string(), Database::Mode::Foreign),
      checksLeft_(freeChecks + (static_cast<std::int64_t>(std::filesystem::file_size(path)) / bytesPerCheck)),
      restriction_(database_, [this] { return --checksLeft_ < 0; })
{
    for (Query names = database_.query("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')");
         names.next();) {
        tables_.insert(names.text(0));
    }
}

void ForeignDatabase::forEach(const std::string& table, const std::function<void(const ForeignRow&)>& use,
                              std::string_view extra)
{
    if (!has(table)) {
        return;
    }
    try {
        Query rows = database_.query(selectAll(table, extra));
        for (const ForeignRow row(rows); rows.next(); use(row)) {
            if (++rows_ % 16384 == 0 && onRows) {
                throwIfCancelled();
                onRows(rows_);
            }
        }
    } catch (const DatabaseError&) {
        if (checksLeft_ < 0) {
            throw FormatError(
                fmt::format("has a view, {}, that takes far more work than a file of its size can need.", table));
        }
        throw;
    }
}

std::unordered_map<std::int64_t, std::string> ForeignDatabase::strings(const std::string& table, const char* key,
                                                                       const char* value)
{
    std::unordered_map<std::int64_t, std::string> found;
    forEach(table, [&](const ForeignRow& row) { found[row[key]] = row.text(value); });
    return found;
}

bool ForeignDatabase::hasRows(const std::string& table)
{
    return has(table) && database_.query(selectAll(table, {})).next();
}

} // namespace warpline::formats
