#include "model/analysis/sql_table.h"

#include "model/core/function_name.h"
#include "model/recording/integer_rows.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {

std::string inRangeSql(std::string_view column, const Filter& filter)
{
    return filter.limitsTime() ? fmt::format("{0} >= {1} AND {0} < {2}", column, filter.range.fromNs, filter.range.toNs)
                               : "1";
}

std::string totalsSql(const Recording& recording, EventKind kind, const Filter& filter)
{
    return filter.limitsTime() ? rangeTotalsSql(recording, kind, filter)
                               : fmt::format("(SELECT * FROM event_total WHERE kind = {})", static_cast<int>(kind));
}

std::string rangeTotalsSql(const Recording& recording, EventKind kind, const Filter& filter)
{
    Database& database = recording.database();
    const Totals totals = totalsIn(database, kind, filter.range);
    std::vector<std::int64_t> values;
    for (const auto& [key, total] : totals.entries()) {
        values.insert(values.end(), {key.name, key.stack, key.detail, key.device >= 0 ? key.device : unknown,
                                     total.count, total.timed, total.totalNs, total.timed > 0 ? total.minNs : unknown,
                                     total.timed > 0 ? total.maxNs : unknown, total.bytes, total.firstEvent});
    }
    database.run("DELETE FROM range_total WHERE kind = ?", kind);
    database.run("INSERT INTO range_total SELECT ?, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10 FROM integer_rows(?)",
                 kind, IntegerRows{values, 11});
    return fmt::format("(SELECT * FROM range_total WHERE kind = {})", static_cast<int>(kind));
}

bool hasOnlySums(const Recording& recording)
{
    return recording.database().integer("SELECT value FROM property WHERE key = 'has_sums'") == 1;
}

void forgetExtremesOfSums(Table& table, const Recording& recording)
{
    for (std::size_t column = hasOnlySums(recording) ? 0 : SIZE_MAX; column < table.columns.size(); ++column) {
        if (table.columns[column].key == "min_ns" || table.columns[column].key == "max_ns") {
            std::ranges::for_each(table.rows, [column](Row& row) { row.cells[column] = {}; });
        }
    }
}

std::string knownBytesSql(std::string_view sum)
{
    return fmt::format("iif((SELECT value FROM property WHERE key = 'lacks_sizes'), nullif({0}, 0), {0})", sum);
}

std::string sizeSql(std::string_view prefix)
{
    return fmt::format("({0}x || iif({0}y != 1 OR {0}z != 1, ' × ' || {0}y, '') || iif({0}z != 1, ' × ' || {0}z, ''))",
                       prefix);
}

Cell siteCell(const Cell& path, const Cell& line)
{
    const auto* text = std::get_if<std::string>(&path);
    return text != nullptr ? Cell(*text + ':' + formatCell(line, Unit::Index)) : Cell();
}

void addSiteColumns(std::vector<Column>& columns, const std::string& title, const std::string& keyPrefix)
{
    columns.push_back({keyPrefix + "site", title, Unit::Site, Audience::People});
    columns.push_back({keyPrefix + "file", "File", Unit::Text, Audience::Programs});
    columns.push_back({keyPrefix + "line", "Line", Unit::Index, Audience::Programs});
}

Table tableFrom(Database& database, const std::string& sql, std::vector<Column> columns, const Filter& filter,
                const std::function<Subject(RowId)>& subjectOf)
{
    Table table{.columns = std::move(columns)};
    for (Query rows = database.query(sql + " LIMIT ?", filter.top ? *filter.top + 1 : -1); rows.next();) {
        Row& row = table.rows.emplace_back();
        row.cells.reserve(table.columns.size());
        int field = 0;
        for (const Column& column : table.columns) {
            row.cells.push_back(column.unit == Unit::Site ? siteCell(rows.cell(field), rows.cell(field + 1))
                                                          : rows.cell(field++));
        }
        row.subject = subjectOf ? subjectOf(rows.integer(field)) : Subject();
    }
    keepTop(table, filter);
    return table;
}

Subject lineSubject(RowId packed)
{
    constexpr RowId lines = RowId{1} << 32U;
    return packed >= lines ? Subject::sourceLine(packed / lines, static_cast<int>(packed % lines)) : Subject();
}

std::string hostFunctionTitle(const std::string& function)
{
    const std::size_t region = std::min(function.find(" [omp "), function.size());
    return std::string(shortName(std::string_view(function).substr(0, region))) +
           (region < function.size() ? " [omp]" : "");
}

void addShortFunctions(Table& table)
{
    const auto column = static_cast<std::ptrdiff_t>(table.columnIndex("function"));
    const auto whole =
        table.columns.insert(table.columns.begin() + column,
                             {"short_function", table.columns[column].title, Unit::Text, Audience::People}) +
        1;
    whole->audience = Audience::Programs;
    for (Row& row : table.rows) {
        const auto* name = std::get_if<std::string>(&row.cells[column]);
        row.cells.insert(row.cells.begin() + column, name != nullptr ? hostFunctionTitle(*name) : Cell());
    }
}

void keepTop(Table& table, const Filter& filter)
{
    if (filter.top && std::ssize(table.rows) > *filter.top) {
        table.rows.resize(static_cast<std::size_t>(*filter.top));
        table.hasMoreRows = true;
    }
}

} // namespace warpline
