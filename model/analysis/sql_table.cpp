#include "model/analysis/sql_table.h"

#include "model/recording/schema.h"

#include <fmt/core.h>

namespace warpline {

std::string inRangeSql(std::string_view column, const Filter& filter)
{
    return filter.limitsTime() ? fmt::format("{0} >= {1} AND {0} < {2}", column, filter.from(), filter.to()) : "1";
}

std::string totalsSql(EventKind kind, const Filter& filter)
{
    if (!filter.limitsTime()) {
        return fmt::format("(SELECT * FROM event_total WHERE kind = {})", static_cast<int>(kind));
    }
    return fmt::format(
        "(SELECT name, stack, count(*) AS count, count(duration_ns) AS timed, "
        "coalesce(sum(duration_ns), 0) AS total_ns, min(duration_ns) AS min_ns, max(duration_ns) AS max_ns, "
        "{} AS bytes, min(id) AS first_event FROM {} WHERE {} GROUP BY name, stack)",
        kind == EventKind::Transfer ? "sum(bytes)" : "0", tableOf(kind), inRangeSql("start_ns", filter));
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

void keepTop(Table& table, const Filter& filter)
{
    if (filter.top && std::ssize(table.rows) > *filter.top) {
        table.rows.resize(static_cast<std::size_t>(*filter.top));
        table.hasMoreRows = true;
    }
}

} // namespace warpline
