// The tables of transfers, API calls and ranges.
#include "model/analysis/sql_table.h"

#include <fmt/core.h>

namespace warpline {
namespace {

/// A row stands for many events, and selects the first of them.
auto firstEvent(EventKind kind)
{
    return [kind](RowId id) { return Subject::event(kind, id); };
}

Table timeByName(const Recording& recording, const Filter& filter, EventKind kind, std::vector<Column> columns,
                 std::string_view leading)
{
    columns.insert(columns.end(), {{"total_ns", "Total", Unit::Duration},
                                   {"mean_ns", "Mean", Unit::Duration},
                                   {"min_ns", "Min", Unit::Duration},
                                   {"max_ns", "Max", Unit::Duration}});
    const std::string sql = fmt::format(R"sql(
        SELECT {}, sum(t.count), iif(sum(t.timed), sum(t.total_ns), NULL) AS total, sum(t.total_ns) / sum(t.timed),
               min(t.min_ns), max(t.max_ns), min(t.first_event)
        FROM {} t LEFT JOIN name n ON n.id = t.name LEFT JOIN call_category g ON g.name = t.name
        GROUP BY t.name ORDER BY total DESC, t.name)sql",
                                        leading, totalsSql(kind, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter, firstEvent(kind));
}

} // namespace

Table apiTable(const Recording& recording, const Filter& filter)
{
    return timeByName(recording, filter, EventKind::Call,
                      {{"name", "Function"}, {"category", "Kind"}, {"calls", "Calls", Unit::Count}},
                      "n.text, g.category");
}

Table rangesTable(const Recording& recording, const Filter& filter)
{
    return timeByName(recording, filter, EventKind::Range, {{"name", "Range"}, {"visits", "Visits", Unit::Count}},
                      "n.text");
}

Table transfersTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"name", "Direction", Unit::Text, Audience::People},
                                {"direction", "Direction", Unit::Text, Audience::Programs},
                                {"transfers", "Transfers", Unit::Count},
                                {"bytes", "Bytes", Unit::Bytes},
                                {"total_ns", "Total", Unit::Duration},
                                {"bytes_per_second", "Bandwidth", Unit::BytesPerSecond},
                                {"call", "Call"}};
    addSiteColumns(columns, "Called at");
    const std::string sql = fmt::format(R"sql(
        SELECT n.text, v.direction, sum(t.count), sum(t.bytes) AS moved, iif(sum(t.timed), sum(t.total_ns), NULL) AS total,
               iif(sum(t.timed) = sum(t.count), CAST(1e9 * sum(t.bytes) / sum(t.total_ns) AS INTEGER), NULL),
               m.text, v.file, v.line, min(t.first_event)
        FROM {} t CROSS JOIN transfers v ON v.id = t.first_event LEFT JOIN name n ON n.id = t.name
        LEFT JOIN call c ON c.id = v.api_call_id LEFT JOIN name m ON m.id = c.name
        GROUP BY t.name, c.name, v.file, v.line ORDER BY total DESC, moved DESC)sql",
                                        totalsSql(EventKind::Transfer, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter, firstEvent(EventKind::Transfer));
}

} // namespace warpline
