// The tables of transfers, API calls and ranges, and of any events by line or device.
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <fmt/core.h>

namespace warpline {
namespace {

/// A row stands for many events, and selects the first of them.
auto firstEvent(EventKind kind)
{
    return [kind](RowId id) { return id != 0 ? Subject::event(kind, id) : Subject(); };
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
        SELECT n.text, coalesce(CASE e.direction WHEN 1 THEN 'h2d' WHEN 2 THEN 'd2h' WHEN 3 THEN 'd2d' WHEN 4 THEN 'h2h' WHEN 5 THEN 'peer' END,
               CASE replace(n.text, ' (migration)', '') WHEN 'Host → device' THEN 'h2d' WHEN 'Device → host'
                   THEN 'd2h' WHEN 'Device → device' THEN 'd2d' WHEN 'Host → host' THEN 'h2h' WHEN 'Peer → peer' THEN 'peer' END), sum(t.count), {0} AS moved, iif(sum(t.timed), sum(t.total_ns), NULL) AS total,
               iif(sum(t.timed) = sum(t.count), CAST(1e9 * {0} / sum(t.total_ns) AS INTEGER), NULL),
               m.text, f.path, k.line, min(t.first_event)
        FROM {1} t LEFT JOIN transfer e ON e.id = t.first_event LEFT JOIN stack k ON k.id = t.stack
        LEFT JOIN source_file f ON f.id = k.file LEFT JOIN name n ON n.id = t.name
        LEFT JOIN call c ON c.id = e.call LEFT JOIN name m ON m.id = c.name
        GROUP BY t.name, c.name, f.path, k.line ORDER BY total DESC, moved DESC)sql",
                    knownBytesSql("sum(t.bytes)"), totalsSql(recording, EventKind::Transfer, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter, firstEvent(EventKind::Transfer));
}

} // namespace warpline
