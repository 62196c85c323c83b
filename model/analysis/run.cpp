// The tables about the run as a whole: its summary, devices, builds, notes and losses.
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <fmt/core.h>

namespace warpline {

Table summaryTable(const Recording& recording, const Filter& filter)
{
    const RunFacts facts = recording.facts();
    const Nanoseconds durationNs = std::max<Nanoseconds>(
        std::min(filter.range.toNs, facts.durationNs) - std::max<Nanoseconds>(filter.range.fromNs, 0), 0);
    // No events take no time, but events that all lack a duration take an unknown time.
    constexpr std::string_view sums = "coalesce(sum(count), 0) AS count, coalesce(sum(bytes), 0) AS bytes, "
                                      "iif(sum(count), iif(sum(timed), sum(total_ns), NULL), 0) AS total_ns";
    const std::string sql = fmt::format(
        R"sql(
        WITH calls AS MATERIALIZED {3}, lacks AS (SELECT key FROM property WHERE value = 0)
        SELECT (SELECT nullif(value, '') FROM property WHERE key = 'command'), iif('has_clock' IN lacks, NULL, {4}),
               (SELECT count(*) FROM process), k.count, k.total_ns, t.count, iif(t.count, {5}, t.bytes), t.total_ns,
               (SELECT coalesce(sum(count), 0) FROM calls),
               (SELECT coalesce(sum(total_ns), 0) FROM calls JOIN call_category USING (name) WHERE category = 'wait'),
               (SELECT coalesce(sum(total_ns), 0) FROM calls JOIN call_category USING (name) WHERE category = 'build'),
               (SELECT value FROM property WHERE key = 'exit_status'), (SELECT coalesce(sum(count), 0) FROM loss),
               (SELECT value FROM property WHERE key = 'complete'), (SELECT value FROM property WHERE key = 'imported_from')
        FROM (SELECT 1) LEFT JOIN (SELECT {0} FROM {1}) k ON k.count OR 'holds_kernels' NOT IN lacks
        LEFT JOIN (SELECT {0} FROM {2}) t ON t.count OR 'holds_transfers' NOT IN lacks)sql",
        sums, totalsSql(recording, EventKind::Launch, filter), totalsSql(recording, EventKind::Transfer, filter),
        totalsSql(recording, EventKind::Call, filter), durationNs, knownBytesSql("t.bytes"));
    Table table = tableFrom(recording.database(), sql,
                            {{"command", phrase("Command")},
                             {"duration_ns", phrase("Duration"), Unit::Duration},
                             {"processes", phrase("Processes"), Unit::Count},
                             {"kernel_launches", phrase("Kernel launches"), Unit::Count},
                             {"kernel_time_ns", phrase("Time in kernels"), Unit::Duration},
                             {"transfers", phrase("Transfers"), Unit::Count},
                             {"transfer_bytes", phrase("Transferred"), Unit::Bytes},
                             {"transfer_time_ns", phrase("Time in transfers"), Unit::Duration},
                             {"api_calls", phrase("API calls"), Unit::Count},
                             {"wait_time_ns", phrase("Time in waits"), Unit::Duration},
                             {"build_time_ns", phrase("Time in builds and loads"), Unit::Duration},
                             {"exit_status", phrase("Exit status"), Unit::Index},
                             {"lost_events", phrase("Lost events"), Unit::Count},
                             {"complete", phrase("Complete"), Unit::Flag},
                             {"imported_from", phrase("Imported from"), Unit::Text,
                              facts.importedFrom.empty() ? Audience::Programs : Audience::All}},
                            {});
    // Other tools trace calls only on request, so a file without any does not show that none was made.
    if (!facts.importedFrom.empty() && !recording.database().integer("SELECT 1 FROM call")) {
        for (const char* key : {"api_calls", "wait_time_ns", "build_time_ns"}) {
            table.rows.front().cells[table.columnIndex(key)] = {};
        }
    }
    return table;
}

Table devicesTable(const Recording& recording, const Filter& filter)
{
    const std::vector<Column> features{{"type", phrase("Type")},
                                       {"compute_capability", phrase("CC")},
                                       {"compute_units", phrase("Units"), Unit::Count},
                                       {"memory_bytes", phrase("Memory"), Unit::Bytes},
                                       {"clock_mhz", "MHz", Unit::Count, Audience::Programs},
                                       {"warp_size", "Warp", Unit::Count, Audience::Programs},
                                       {"threads_per_block", "Largest block", Unit::Count, Audience::Programs},
                                       {"shared_bytes_per_block", "Shared", Unit::Bytes, Audience::Programs},
                                       {"vendor", "Vendor", Unit::Text, Audience::Programs},
                                       {"driver", phrase("Driver")}};
    std::vector<Column> columns{{"device", phrase("Device"), Unit::Index},
                                {"name", phrase("Name")},
                                {"api", phrase("API")},
                                {"launches", phrase("Launches"), Unit::Count},
                                {"kernel_time_ns", phrase("In kernels"), Unit::Duration}};
    std::string sql = "SELECT d.id, d.name, d.api, coalesce(w.launches, 0), coalesce(w.total_ns, 0)";
    for (const Column& feature : features) {
        columns.push_back(feature);
        sql += fmt::format(", (SELECT value FROM device_feature WHERE device = d.id AND key = '{}')", feature.key);
    }
    sql += fmt::format(
        " FROM device d LEFT JOIN (SELECT device, sum(count) AS launches, sum(total_ns) AS total_ns FROM {} "
        "GROUP BY device) w ON w.device = d.id ORDER BY d.id",
        rangeTotalsSql(recording, EventKind::Launch, filter));
    return tableFrom(recording.database(), sql, std::move(columns), filter);
}

Table buildsTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"id", phrase("Build"), Unit::Index},
                                {"start_ns", phrase("Start"), Unit::Time},
                                {"duration_ns", phrase("Duration"), Unit::Duration},
                                {"status", phrase("Status"), Unit::Index},
                                {"options", phrase("Options")},
                                {"log", phrase("Log")}};
    addSiteColumns(columns, phrase("Built at"));
    const std::string sql = "SELECT id, start_ns, duration_ns, status, options, trim(log, ' ' || char(10)), file, line "
                            "FROM program_builds WHERE " +
                            inRangeSql("start_ns", filter) + " ORDER BY start_ns";
    return tableFrom(recording.database(), sql, std::move(columns), filter);
}

Table notesTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(
        recording.database(),
        "SELECT kind, subject, start_ns, end_ns, text, file, line, written_at FROM notes WHERE start_ns IS "
        "NULL OR " +
            inRangeSql("start_ns", filter),
        {{"kind", phrase("Kind"), Unit::Term},
         {"subject", phrase("Subject")},
         {"start_ns", phrase("Start"), Unit::Time},
         {"end_ns", "", Unit::Time, Audience::Programs},
         {"text", phrase("Note")},
         {"file", "", Unit::Text, Audience::Programs},
         {"line", "", Unit::Index, Audience::Programs},
         {"written_at", "", Unit::Text, Audience::Programs}},
        filter);
}

Table lossesTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(recording.database(), "SELECT name, count FROM loss ORDER BY count DESC",
                     {{"name", phrase("Loss")}, {"count", phrase("Count"), Unit::Count}}, filter);
}

} // namespace warpline
