// The tables of transfers, API calls and ranges, and of any events by line or device.
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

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
    columns.insert(columns.end(), {{"total_ns", phrase("Total"), Unit::Duration},
                                   {"mean_ns", phrase("Mean"), Unit::Duration},
                                   {"min_ns", phrase("Min"), Unit::Duration},
                                   {"max_ns", phrase("Max"), Unit::Duration}});
    const std::string sql = fmt::format(R"sql(
        SELECT {}, sum(t.count), iif(sum(t.timed), sum(t.total_ns), NULL) AS total, sum(t.total_ns) / sum(t.timed),
               min(t.min_ns), max(t.max_ns), min(t.first_event)
        FROM {} t LEFT JOIN name n ON n.id = t.name LEFT JOIN call_category g ON g.name = t.name
        GROUP BY t.name ORDER BY total DESC, t.name)sql",
                                        leading, totalsSql(recording, kind, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter, firstEvent(kind));
}

} // namespace

Table apiTable(const Recording& recording, const Filter& filter)
{
    return timeByName(recording, filter, EventKind::Call,
                      {{"name", phrase("Function")},
                       {"category", phrase("Kind"), Unit::Term},
                       {"calls", phrase("Calls"), Unit::Count}},
                      "n.text, g.category");
}

Table rangesTable(const Recording& recording, const Filter& filter)
{
    return timeByName(recording, filter, EventKind::Range,
                      {{"name", phrase("Range")}, {"visits", phrase("Visits"), Unit::Count}}, "n.text");
}

Table messagesTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(
        recording.database(),
        "SELECT from_rank, to_rank, count(*), iif(count(bytes) = count(*), sum(bytes), NULL) FROM message WHERE " +
            inRangeSql("sent_ns", filter) + " GROUP BY 1, 2 ORDER BY 1, 2",
        {{"from_rank", phrase("From rank"), Unit::Index},
         {"to_rank", phrase("To rank"), Unit::Index},
         {"messages", phrase("Messages"), Unit::Count},
         {"bytes", phrase("Bytes"), Unit::Bytes}},
        filter);
}

Table regroupedTable(const Recording& recording, EventKind kind, const Filter& filter)
{
    const bool byLine = filter.by == Grouping::Line;
    std::vector<Column> columns;
    if (byLine) {
        addSiteColumns(columns, phrase("Line"));
    } else {
        columns = {{"device", phrase("Device"), Unit::Index}, {"name", phrase("Name")}};
    }
    columns.insert(columns.end(), {{"share", phrase("Share"), Unit::Share},
                                   {"total_ns", phrase("Total"), Unit::Duration},
                                   {"events", phrase("Events"), Unit::Count},
                                   {"mean_ns", phrase("Mean"), Unit::Duration},
                                   {"max_ns", phrase("Max"), Unit::Duration}});
    const bool hasBytes = kind == EventKind::Transfer;
    if (hasBytes) {
        columns.push_back({"bytes", phrase("Bytes"), Unit::Bytes});
    }
    const std::string sql =
        fmt::format(R"sql(
        SELECT {0}, 1.0 * sum(t.total_ns) / sum(sum(t.total_ns)) OVER (), iif(sum(t.timed), sum(t.total_ns), NULL) AS total,
               sum(t.count), sum(t.total_ns) / sum(t.timed), max(t.max_ns), {1} min(t.first_event)
        FROM {2} t LEFT JOIN stack c ON c.id = t.stack LEFT JOIN source_file f ON f.id = c.file
        LEFT JOIN device d ON d.id = t.device GROUP BY {0} ORDER BY total DESC, 1, 2)sql",
                    byLine ? "f.path, c.line" : "t.device, d.name", hasBytes ? knownBytesSql("sum(t.bytes)") + ',' : "",
                    rangeTotalsSql(recording, kind, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter, firstEvent(kind));
}

Table transfersTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"name", phrase("Direction"), Unit::Term, Audience::People},
                                {"direction", "Direction", Unit::Text, Audience::Programs},
                                {"transfers", phrase("Transfers"), Unit::Count},
                                {"bytes", phrase("Bytes"), Unit::Bytes},
                                {"total_ns", phrase("Total"), Unit::Duration},
                                {"bytes_per_second", phrase("Bandwidth"), Unit::BytesPerSecond},
                                {"call", phrase("Call")}};
    addSiteColumns(columns, phrase("Called at"));
    const std::string sql =
        fmt::format(R"sql(
        SELECT n.text, v.direction, sum(t.count), {0} AS moved, iif(sum(t.timed), sum(t.total_ns), NULL) AS total,
               iif(sum(t.timed) = sum(t.count), CAST(1e9 * {0} / sum(t.total_ns) AS INTEGER), NULL),
               m.text, v.file, v.line, min(t.first_event)
        FROM {1} t CROSS JOIN transfers v ON v.id = t.first_event LEFT JOIN name n ON n.id = t.name
        LEFT JOIN call c ON c.id = v.api_call_id LEFT JOIN name m ON m.id = c.name
        GROUP BY t.name, c.name, v.file, v.line ORDER BY total DESC, moved DESC)sql",
                    knownBytesSql("sum(t.bytes)"), totalsSql(recording, EventKind::Transfer, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter, firstEvent(EventKind::Transfer));
}

} // namespace warpline
