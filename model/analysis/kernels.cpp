// The table of kernels.
#include "model/analysis/counters/machine_code.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/durations.h"
#include "model/analysis/launch_groups.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

/// Each kernel's is that of the first launch from its heaviest call stack. The column is shown where any is known.
void addOccupancy(Table& table, const Recording& recording, const std::string& totals)
{
    std::unordered_map<RowId, RowId> launches;
    for (Query rows = recording.database().query(fmt::format("SELECT name, first, max(time) FROM (SELECT name, "
                                                             "min(first_event) AS first, sum(total_ns) AS time FROM {} "
                                                             "GROUP BY name, stack) GROUP BY name",
                                                             totals));
         rows.next();) {
        launches[rows.integer(0)] = rows.integer(1);
    }
    auto devices = recordedDevices(recording);
    const std::size_t column = table.columnIndex("occupancy");
    table.columns[column].audience = Audience::Programs;
    for (Row& row : table.rows) {
        const auto launch = groupOfLaunch(recording, launches[row.subject.id]);
        if (!launch) {
            continue;
        }
        if (const Device& device = devices[launch->device]; !device.hasOccupancy()) {
            table.note = whyNoOccupancy(device);
        } else if (launch->config.registers == 0) {
            table.note =
                phrase("Occupancy is unknown where the driver reports no registers. The calculator takes yours.");
        } else if (launch->hasBlock) {
            row.cells[column] = occupancyOf(device, launch->config.resources()).ratio;
            table.columns[column].audience = Audience::All;
        }
    }
}

void addInstrumented(Table& table, const Recording& recording, const Filter& filter)
{
    std::unordered_map<RowId, std::int64_t> launches;
    for (Query rows = recording.database().query(fmt::format(
             "SELECT name, count(*) FROM counted_launch WHERE {} GROUP BY name", inRangeSql("start_ns", filter)));
         rows.next();) {
        launches[rows.integer(0)] = rows.integer(1);
    }
    if (!launches.empty()) {
        table.note =
            phrase("The times leave out instrumented launches.") + (table.note.empty() ? "" : ' ' + table.note);
    }
    table.columns.push_back({"instrumented", "", Unit::Count, Audience::Programs});
    const std::size_t achieved = table.columnIndex("achieved_occupancy");
    for (Row& row : table.rows) {
        row.cells.emplace_back(launches[row.subject.id]);
        if (const auto hardware =
                launches[row.subject.id] > 0 ? hardwareCountsOf(recording, row.subject.id, filter) : std::nullopt) {
            row.cells[achieved] = hardware->occupancy;
            table.columns[achieved].audience = Audience::All;
        }
    }
}

} // namespace

Table kernelTotalsTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"name", phrase("Kernel"), Unit::Kernel},
                                {"share", phrase("Share"), Unit::Share},
                                {"total_ns", phrase("Total"), Unit::Duration},
                                {"launches", phrase("Launches"), Unit::Count},
                                {"median_ns", phrase("Median"), Unit::Duration},
                                {"median_is_estimate", "Estimate", Unit::Flag, Audience::Programs},
                                {"min_ns", "Min", Unit::Duration, Audience::Programs},
                                {"max_ns", phrase("Max"), Unit::Duration},
                                {"block", phrase("Block"), Unit::Term},
                                {"registers", "Registers", Unit::Count, Audience::Programs},
                                {"shared_bytes", "Shared", Unit::Bytes, Audience::Programs},
                                {"occupancy", phrase("Occupancy"), Unit::Ratio},
                                {"achieved_occupancy", phrase("Achieved"), Unit::Ratio, Audience::Programs}};
    addSiteColumns(columns, phrase("Launched at"));
    const std::string totals = rangeTotalsSql(recording, EventKind::Launch, filter);
    // With max(), SQLite takes a group's other columns from the row that has the maximum.
    const std::string sql = fmt::format(
        R"sql(
        WITH totals AS MATERIALIZED {0},
        kernels AS (SELECT name, sum(count) AS launches, iif(sum(timed), sum(total_ns), NULL) AS total_ns,
                           min(min_ns) AS min_ns, max(max_ns) AS max_ns FROM totals GROUP BY name),
        lines AS (SELECT t.name, c.file, c.line, sum(t.total_ns) AS total_ns FROM totals t JOIN stack c ON c.id = t.stack
                  WHERE c.file IS NOT NULL GROUP BY 1, 2, 3),
        sites AS (SELECT name, file, line, max(total_ns) FROM lines GROUP BY name),
        shapes AS (SELECT k.name, iif(count(DISTINCT coalesce({1}, '')) > 1, 'varies', min({1})) AS block,
                          max(h.registers) AS registers, max(h.shared_bytes) AS shared_bytes
                   FROM launch_shape h JOIN kernel k ON k.id = h.kernel
                   WHERE h.id IN (SELECT detail FROM totals) GROUP BY k.name)
        SELECT n.text, 1.0 * k.total_ns / sum(k.total_ns) OVER (), k.total_ns, k.launches, NULL, 0, k.min_ns, k.max_ns,
               h.block, h.registers, h.shared_bytes, NULL, NULL, f.path, s.line, k.name
        FROM kernels k LEFT JOIN name n ON n.id = k.name LEFT JOIN shapes h ON h.name = k.name
        LEFT JOIN sites s ON s.name = k.name LEFT JOIN source_file f ON f.id = s.file
        ORDER BY k.total_ns DESC, k.name)sql",
        totals, sizeSql("h.block_"));
    Table table = tableFrom(recording.database(), sql, std::move(columns), filter, Subject::kernel);
    addOccupancy(table, recording, totals);
    addInstrumented(table, recording, filter);
    return table;
}

Table kernelsTable(const Recording& recording, const Filter& filter)
{
    Table table = kernelTotalsTable(recording, filter);
    const KernelDurations durations = durationsOf(recording, filter);
    const bool hasSums = hasOnlySums(recording);
    const std::size_t column = table.columnIndex("median_ns");
    for (Row& row : table.rows) {
        if (const auto found = durations.byName.find(row.subject.id); found != durations.byName.end()) {
            row.cells[column] = quantileOf(found->second, 0.5);
            row.cells[column + 1] = std::int64_t{durations.isEstimate || hasSums ? 1 : 0};
        }
    }
    if (hasSums) {
        table.columns[column].title = phrase("Median ≈");
        table.note = phrase("The file has only sums, so the median is the mean.");
        forgetExtremesOfSums(table, recording);
    } else if (durations.isEstimate) {
        table.columns[column].title = phrase("Median ≈");
        table.note = phrase("The medians are estimates, within 1%.") + (table.note.empty() ? "" : ' ' + table.note);
    }
    return table;
}

} // namespace warpline
