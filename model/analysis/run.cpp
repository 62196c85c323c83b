// The tables about the run as a whole: its summary, devices, builds and losses.
#include "model/analysis/sql_table.h"

#include <fmt/core.h>

namespace warpline {

Table summaryTable(const Recording& recording, const Filter& filter)
{
    const Nanoseconds runNs = recording.facts().durationNs;
    const Nanoseconds durationNs =
        std::max<Nanoseconds>(std::min(filter.to(), runNs) - std::max<Nanoseconds>(filter.from(), 0), 0);
    // No events take no time, but events that all lack a duration take an unknown time.
    constexpr std::string_view sums = "coalesce(sum(count), 0) AS count, coalesce(sum(bytes), 0) AS bytes, "
                                      "iif(sum(count), iif(sum(timed), sum(total_ns), NULL), 0) AS total_ns";
    const std::string sql =
        fmt::format(R"sql(
        WITH calls AS MATERIALIZED {3}
        SELECT (SELECT value FROM property WHERE key = 'command'), {4}, (SELECT count(*) FROM process),
               k.count, k.total_ns, t.count, t.bytes, t.total_ns, (SELECT coalesce(sum(count), 0) FROM calls),
               (SELECT coalesce(sum(total_ns), 0) FROM calls JOIN call_category USING (name) WHERE category = 'wait'),
               (SELECT coalesce(sum(total_ns), 0) FROM calls JOIN call_category USING (name) WHERE category = 'build'),
               (SELECT value FROM property WHERE key = 'exit_status'), (SELECT coalesce(sum(count), 0) FROM loss),
               (SELECT value FROM property WHERE key = 'complete')
        FROM (SELECT {0} FROM {1}) k, (SELECT {0} FROM {2}) t)sql",
                    sums, totalsSql(EventKind::Launch, filter), totalsSql(EventKind::Transfer, filter),
                    totalsSql(EventKind::Call, filter), durationNs);
    return tableFrom(recording.database(), sql,
                     {{"command", "Command"},
                      {"duration_ns", "Duration", Unit::Duration},
                      {"processes", "Processes", Unit::Count},
                      {"kernel_launches", "Kernel launches", Unit::Count},
                      {"kernel_time_ns", "Time in kernels", Unit::Duration},
                      {"transfers", "Transfers", Unit::Count},
                      {"transfer_bytes", "Transferred", Unit::Bytes},
                      {"transfer_time_ns", "Time in transfers", Unit::Duration},
                      {"api_calls", "API calls", Unit::Count},
                      {"wait_time_ns", "Time in waits", Unit::Duration},
                      {"build_time_ns", "Time in builds and loads", Unit::Duration},
                      {"exit_status", "Exit status", Unit::Index},
                      {"lost_events", "Lost events", Unit::Count},
                      {"complete", "Complete", Unit::Flag}},
                     {});
}

Table devicesTable(const Recording& recording, const Filter& filter)
{
    const std::vector<Column> features{{"type", "Type"},
                                       {"compute_capability", "CC"},
                                       {"compute_units", "Units", Unit::Count},
                                       {"memory_bytes", "Memory", Unit::Bytes},
                                       {"clock_mhz", "MHz", Unit::Count, Audience::Programs},
                                       {"warp_size", "Warp", Unit::Count, Audience::Programs},
                                       {"threads_per_block", "Largest block", Unit::Count, Audience::Programs},
                                       {"shared_bytes_per_block", "Shared", Unit::Bytes, Audience::Programs},
                                       {"vendor", "Vendor", Unit::Text, Audience::Programs},
                                       {"driver", "Driver"}};
    std::vector<Column> columns{{"device", "Device", Unit::Index},
                                {"name", "Name"},
                                {"api", "API"},
                                {"launches", "Launches", Unit::Count},
                                {"kernel_time_ns", "In kernels", Unit::Duration}};
    std::string sql = "SELECT d.id, d.name, d.api, coalesce(w.launches, 0), coalesce(w.total_ns, 0)";
    for (const Column& feature : features) {
        columns.push_back(feature);
        sql += fmt::format(", (SELECT value FROM device_feature WHERE device = d.id AND key = '{}')", feature.key);
    }
    const std::string byLane = filter.limitsTime()
                                   ? "SELECT lane, count(*) AS count, sum(duration_ns) AS busy_ns FROM launch WHERE " +
                                         inRangeSql("start_ns", filter) + " GROUP BY lane"
                                   : "SELECT lane, count, busy_ns FROM block WHERE parent IS NULL";
    sql += fmt::format(
        " FROM device d LEFT JOIN (SELECT s.device, sum(b.count) AS launches, sum(b.busy_ns) AS total_ns FROM ({}) b "
        "JOIN lane l ON l.id = b.lane AND l.kind = {} JOIN stream s ON s.id = l.stream GROUP BY s.device) w "
        "ON w.device = d.id ORDER BY d.id",
        byLane, static_cast<int>(EventKind::Launch));
    return tableFrom(recording.database(), sql, std::move(columns), filter);
}

Table buildsTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"id", "Build", Unit::Index},
                                {"start_ns", "Start", Unit::Time},
                                {"duration_ns", "Duration", Unit::Duration},
                                {"status", "Status", Unit::Index},
                                {"options", "Options"},
                                {"log", "Log"}};
    addSiteColumns(columns, "Built at");
    const std::string sql = "SELECT id, start_ns, duration_ns, status, options, trim(log, ' ' || char(10)), file, line "
                            "FROM program_builds WHERE " +
                            inRangeSql("start_ns", filter) + " ORDER BY start_ns";
    return tableFrom(recording.database(), sql, std::move(columns), filter);
}

Table lossesTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(recording.database(), "SELECT name, count FROM loss ORDER BY count DESC",
                     {{"name", "Loss"}, {"count", "Count", Unit::Count}}, filter);
}

} // namespace warpline
