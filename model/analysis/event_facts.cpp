#include "model/analysis/event_facts.h"

#include "model/analysis/sql_table.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <fmt/core.h>

namespace warpline {
namespace {

/// A fact for each column of the query's one row. A column with Audience::People is left out when it is unknown.
Facts factsFrom(const Recording& recording, const std::string& sql, std::vector<Column> columns)
{
    const Table table = tableFrom(recording.database(), sql, std::move(columns), {});
    Facts facts;
    for (std::size_t index = 0; !table.rows.empty() && index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const Cell& cell = table.rows.front().cells[index];
        const bool isKnown = cell.index() != 0;
        if (column.audience == Audience::All || (column.audience == Audience::People && isKnown)) {
            facts.push_back({column.title, isKnown ? formatCell(cell, column.unit) : phrase("unknown")});
        }
    }
    return facts;
}

Column always(const std::string& title, Unit unit = Unit::Text)
{
    return {.title = title, .unit = unit};
}

Column ifKnown(const std::string& title, Unit unit = Unit::Text)
{
    return {.title = title, .unit = unit, .audience = Audience::People};
}

Facts viewFacts(const Recording& recording, std::string_view view, RowId id, const std::string& values,
                std::vector<Column> columns)
{
    columns.insert(columns.begin(), {always(phrase("Start"), Unit::Time), always(phrase("Duration"), Unit::Duration)});
    columns.push_back(always(phrase("Process"), Unit::Index));
    return factsFrom(recording,
                     fmt::format("SELECT start_ns, duration_ns, {}, pid FROM {} v WHERE id = {}", values, view, id),
                     std::move(columns));
}

Facts workFacts(const Recording& recording, std::string_view view, RowId id, const std::string& values,
                std::vector<Column> columns)
{
    columns.insert(columns.end(), {ifKnown(phrase("Queued for"), Unit::Duration), ifKnown(phrase("Device")),
                                   ifKnown(phrase("Stream"), Unit::Index), ifKnown(phrase("Call"))});
    addSiteColumns(columns, phrase("Called at"));
    return viewFacts(
        recording, view, id,
        values +
            ", start_ns - queued_ns, (SELECT d.id || ' · ' || d.name FROM device d WHERE d.id = v.device), stream, "
            "(SELECT name FROM api_calls WHERE id = v.api_call_id), file, line",
        std::move(columns));
}

std::string describeBuffer(const Recording& recording, RowId buffer)
{
    Query row = recording.database().query("SELECT bytes, memory, file, line FROM buffers WHERE id = ?", buffer);
    if (!row.next()) {
        return phrase("unknown");
    }
    const std::string what = formatCell(row.cell(0), Unit::Bytes) + ' ' + formatCell(row.cell(1), Unit::Term);
    return row.isNull(2) ? what
                         : phrase("{0} from {1}", what, formatCell(siteCell(row.cell(2), row.cell(3)), Unit::Site));
}

Facts launchFacts(const Recording& recording, RowId id)
{
    Facts facts =
        workFacts(recording, "kernel_launches", id,
                  fmt::format("{}, {}, {}, registers, shared_bytes, graph_node & 4294967295, nullif(instrumented, 0)",
                              sizeSql("grid_"), sizeSql("block_"), sizeSql("items_")),
                  {always(phrase("Grid")), always(phrase("Block")), always(phrase("Threads")),
                   always(phrase("Registers"), Unit::Count), always(phrase("Shared memory"), Unit::Bytes),
                   ifKnown(phrase("Graph node"), Unit::Index), ifKnown(phrase("Instrumented"), Unit::Flag)});
    for (Query taken =
             recording.database().query("SELECT position, buffer_id FROM launch_buffers WHERE launch_id = ?", id);
         taken.next();) {
        facts.push_back({phrase("Argument {0}", taken.text(0)), describeBuffer(recording, taken.integer(1))});
    }
    return facts;
}

Facts transferFacts(const Recording& recording, RowId id)
{
    Facts facts =
        workFacts(recording, "transfers", id, "bytes, CAST(1e9 * bytes / duration_ns AS INTEGER), host_memory",
                  {always(phrase("Size"), Unit::Bytes), ifKnown(phrase("Bandwidth"), Unit::BytesPerSecond),
                   ifKnown(phrase("Host memory"), Unit::Term)});
    if (Query ends = recording.database().query("SELECT source, target FROM transfer WHERE id = ?", id); ends.next()) {
        for (const int end : {0, 1}) {
            if (!ends.isNull(end)) {
                facts.push_back({end == 0 ? phrase("From buffer") : phrase("To buffer"),
                                 describeBuffer(recording, ends.integer(end))});
            }
        }
    }
    return facts;
}

Facts callFacts(const Recording& recording, RowId id)
{
    std::vector columns{ifKnown(phrase("Error code"), Unit::Index), ifKnown(phrase("Waited"), Unit::Duration),
                        ifKnown(phrase("For rank"), Unit::Index), always(phrase("Thread"), Unit::Index)};
    addSiteColumns(columns, phrase("Called at"));
    Facts facts = viewFacts(recording, "api_calls", id,
                            "nullif(status, 0), (SELECT wait_ns FROM wait_state WHERE call = v.id), "
                            "(SELECT for_rank FROM wait_states WHERE api_call_id = v.id), tid, file, line",
                            std::move(columns));
    for (Query fields = recording.database().query("SELECT name, value FROM call_fields WHERE api_call_id = ?", id);
         fields.next();) {
        facts.push_back({printable(fields.text(0)), printable(fields.text(1))});
    }
    return facts;
}

Facts hostFacts(const Recording& recording, EventKind kind, RowId id)
{
    std::vector columns{ifKnown(phrase("Waited"), Unit::Duration), always(phrase("Thread"), Unit::Index)};
    addSiteColumns(columns, phrase("Line"));
    if (kind == EventKind::Sample) {
        return viewFacts(recording, "samples", id, "NULL, tid, file, line", std::move(columns));
    }
    return viewFacts(
        recording,
        "(SELECT e.id, e.start_ns, e.duration_ns, e.wait_ns, t.tid, p.pid, f.path, c.line FROM construct e CROSS "
        "JOIN lane l ON l.id = e.lane JOIN thread t ON t.id = l.thread JOIN process p ON p.id = l.process "
        "LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file)",
        id, "wait_ns, tid, path, line", std::move(columns));
}

} // namespace

Facts eventFacts(const Recording& recording, EventKind kind, RowId id)
{
    switch (kind) {
    case EventKind::Range:
        return viewFacts(recording, "ranges", id, "tid", {always(phrase("Thread"), Unit::Index)});
    case EventKind::Call:
        return callFacts(recording, id);
    case EventKind::Launch:
        return launchFacts(recording, id);
    case EventKind::Transfer:
        return transferFacts(recording, id);
    case EventKind::Operation:
        return workFacts(recording, "device_operations", id, "bytes", {ifKnown(phrase("Size"), Unit::Bytes)});
    case EventKind::Construct:
    case EventKind::Sample:
        return hostFacts(recording, kind, id);
    }
    return {};
}

Facts bufferFacts(const Recording& recording, RowId buffer)
{
    std::vector columns{always(phrase("Size"), Unit::Bytes),     always(phrase("Memory"), Unit::Term),
                        ifKnown(phrase("Device"), Unit::Index),  always(phrase("Allocated"), Unit::Time),
                        ifKnown(phrase("Released"), Unit::Time), always(phrase("Call"))};
    addSiteColumns(columns, phrase("Called at"));
    return factsFrom(recording,
                     fmt::format("SELECT bytes, memory, device, allocated_ns, released_ns, allocated_by, file, line "
                                 "FROM buffers WHERE id = {}",
                                 buffer),
                     std::move(columns));
}

Facts kernelFacts(const Recording& recording, RowId name)
{
    const std::string totals =
        fmt::format("event_total t WHERE t.kind = {} AND t.name = {}", static_cast<int>(EventKind::Launch), name);
    const std::string shapes =
        fmt::format("FROM launch_shape h JOIN kernel k ON k.id = h.kernel WHERE k.name = {}", name);
    Facts facts =
        factsFrom(recording,
                  fmt::format("SELECT sum(count), iif(sum(timed), sum(total_ns), NULL), sum(total_ns) / sum(timed), "
                              "min(min_ns), max(max_ns), "
                              "(SELECT max(registers) {1}), (SELECT max(shared_bytes) {1}) FROM {0}",
                              totals, shapes),
                  {always(phrase("Launches"), Unit::Count), always(phrase("Total"), Unit::Duration),
                   always(phrase("Mean"), Unit::Duration), always(phrase("Shortest"), Unit::Duration),
                   always(phrase("Longest"), Unit::Duration), always(phrase("Registers"), Unit::Count),
                   always(phrase("Shared memory"), Unit::Bytes)});
    Query sites = recording.database().query(
        "SELECT f.path, c.line, sum(t.count) FROM stack c, source_file f, " + totals +
        " AND c.id = t.stack AND f.id = c.file GROUP BY 1, 2 ORDER BY sum(t.total_ns) DESC LIMIT 8");
    while (sites.next()) {
        facts.push_back({phrase("Launched at"),
                         fmt::format("{} ({})", formatCell(siteCell(sites.cell(0), sites.cell(1)), Unit::Site),
                                     formatCount(sites.integer(2), phrase("launch"), phrase("launches")))});
    }
    return facts;
}

} // namespace warpline
