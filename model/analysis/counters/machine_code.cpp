#include "model/analysis/counters/machine_code.h"

#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

constexpr auto stallWords = std::to_array<std::pair<std::string_view, const char*>>({
    {"selected", markPhrase("issuing")},
    {"not_selected", markPhrase("its turn to issue")},
    {"long_scoreboard", markPhrase("global memory")},
    {"short_scoreboard", markPhrase("shared memory or a special function")},
    {"wait", markPhrase("the previous result")},
    {"barrier", markPhrase("a barrier")},
    {"membar", markPhrase("a memory fence")},
    {"branch_resolving", markPhrase("a branch's target")},
    {"no_instructions", markPhrase("instructions to be fetched")},
    {"imc_miss", markPhrase("constant memory")},
    {"math_pipe_throttle", markPhrase("a busy arithmetic unit")},
    {"mio_throttle", markPhrase("a full queue to shared memory")},
    {"lg_throttle", markPhrase("a full queue to global memory")},
    {"tex_throttle", markPhrase("a full queue to textures")},
    {"drain", markPhrase("its stores to end")},
    {"dispatch_stall", markPhrase("the dispatcher")},
    {"sleeping", markPhrase("the end of a sleep")},
    {"gmma", markPhrase("the tensor cores")},
});

/// Rows of `table`, as `i`, that belong to the launches under the filter.
std::string rowsSql(std::string_view table, const Filter& filter)
{
    return fmt::format("counted_launch c JOIN {} i ON i.launch = c.id WHERE {} IN (0, c.name) AND {}", table,
                       filter.kernel, inRangeSql("c.start_ns", filter));
}

CountedLine* lineAt(CountedKernel& kernel, const Query& row)
{
    const std::pair place(row.integer(0), static_cast<int>(row.integer(1)));
    const auto found =
        std::ranges::lower_bound(kernel.lines, place, {}, [](auto& one) { return std::pair(one.file, one.line); });
    return found != kernel.lines.end() && std::pair(found->file, found->line) == place ? &*found : nullptr;
}

void addStallColumn(Table& table, const std::string& title)
{
    const std::size_t column = table.columnIndex("stall");
    table.columns.push_back({"waits_for", title, Unit::Text});
    for (Row& row : table.rows) {
        const auto* reason = std::get_if<std::string>(&row.cells[column]);
        row.cells.push_back(reason != nullptr ? describeStall(*reason) : Cell());
    }
}

} // namespace

std::string describeStall(const std::string& reason)
{
    const auto* known = std::ranges::find(stallWords, reason, [](auto& entry) { return entry.first; });
    return known != stallWords.end() ? phrase(known->second) : printable(reason);
}

std::optional<HardwareCounts> hardwareCountsOf(const Recording& recording, RowId kernel, const Filter& filter,
                                               std::int64_t device)
{
    Query row = recording.database().query(
        fmt::format("SELECT c.id, c.shape, i.duration_ns, min(dram_read_bytes, 1 << 60), min(dram_written_bytes, 1 << "
                    "60), occupancy FROM {} AND coalesce(c.device = ?, 1) ORDER BY c.start_ns",
                    rowsSql("hardware_count", {.range = filter.range, .kernel = kernel})),
        device);
    if (kernel == 0 || !row.next()) {
        return std::nullopt;
    }
    const Cell occupancy = row.cell(5);
    return HardwareCounts{row.integer(0), row.integer(1),
                          row.integer(2), row.integer(3),
                          row.integer(4), std::holds_alternative<double>(occupancy) ? std::get<double>(occupancy) : 0};
}

void addMachineCode(CountedKernel& kernel, const Recording& recording, const Filter& filter)
{
    Database& database = recording.database();
    const Filter own{.range = filter.range, .kernel = kernel.name};
    for (Query rows = database.query(fmt::format("SELECT file, line, CAST(min(total(warps), 1 << 48) AS INTEGER) FROM "
                                                 "{} AND c.source = ? GROUP BY 1, 2",
                                                 rowsSql("instruction_count", own)),
                                     kernel.source);
         rows.next();) {
        kernel.isMachineCode = true;
        kernel.instructions += rows.integer(2);
        if (CountedLine* line = lineAt(kernel, rows)) {
            line->instructions = rows.integer(2);
        }
    }
    if (!kernel.isMachineCode) {
        return;
    }
    kernel.hardware = hardwareCountsOf(recording, kernel.name, filter);
    std::map<const CountedLine*, std::int64_t> samples;
    for (Query rows = database.query(fmt::format("SELECT file, line, (SELECT text FROM name WHERE id = reason), "
                                                 "CAST(min(total(samples), 1 << 40) AS INTEGER) FROM {} GROUP BY 1, 2, "
                                                 "reason ORDER BY 4 DESC",
                                                 rowsSql("instruction_sample", own)));
         rows.next();) {
        if (CountedLine* line = lineAt(kernel, rows); line != nullptr && rows.integer(3) > 0) {
            samples[line] += rows.integer(3);
            if (line->stall.empty() && rows.text(2) != "selected") {
                line->stall = rows.text(2);
                line->stallSamples = rows.integer(3);
            }
        }
    }
    for (const bool isSampled = !samples.empty(); CountedLine & line : kernel.lines) {
        line.counts.values[static_cast<std::size_t>(Counter::Ticks)] = isSampled ? samples[&line] : unknown;
    }
}

Table instructionsTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"kernel", phrase("Kernel"), Unit::Kernel},
                                {"function", "", Unit::Kernel, Audience::Programs},
                                {"offset", "", Unit::Index, Audience::Programs},
                                {"address", phrase("Offset"), Unit::Text, Audience::People},
                                {"instruction", phrase("Instruction"), Unit::Text},
                                {"time_share", phrase("Time"), Unit::Share},
                                {"warps", phrase("Warps"), Unit::Count},
                                {"threads", phrase("Threads"), Unit::Count},
                                {"predicated_on", "", Unit::Count, Audience::Programs},
                                {"divergent", "", Unit::Count, Audience::Programs},
                                {"sectors", "", Unit::Count, Audience::Programs},
                                {"ideal_sectors", "", Unit::Count, Audience::Programs},
                                {"samples", "", Unit::Count, Audience::Programs},
                                {"stall", "", Unit::Text, Audience::Programs}};
    addSiteColumns(columns, phrase("Line"));
    // With max(), SQLite takes a group's other columns from the row that has the maximum.
    const std::string sql = fmt::format(R"sql(
        WITH counts AS (SELECT c.name, c.source, function, offset, text, file, line, sum(warps) AS warps,
                               sum(threads) AS threads, sum(predicated_on) AS predicated_on, sum(divergent) AS divergent,
                               sum(sectors) AS sectors, sum(ideal_sectors) AS ideal FROM {} GROUP BY 1, 2, 3, 4, 5),
        reasons AS (SELECT c.name, function, offset, file, reason, sum(samples) AS samples FROM {} GROUP BY 1, 2, 3, 4, 5),
        sampled AS MATERIALIZED (
            SELECT name, function, offset, file, sum(samples) AS samples, max(iif(r.text = 'selected', 0, samples)),
                   nullif(r.text, 'selected') AS stall
            FROM reasons JOIN name r ON r.id = reason GROUP BY 1, 2, 3, 4),
        joined AS (SELECT *, sum(samples) OVER (PARTITION BY name, source) AS all_samples
                   FROM counts LEFT JOIN sampled USING (name, function, offset, file))
        SELECT n.text, u.text, offset, printf('%04x', offset), j.text, 1.0 * coalesce(samples, 0) / all_samples, warps,
               threads, predicated_on, divergent, sectors, ideal, iif(all_samples, coalesce(samples, 0), NULL), stall,
               f.path, line, (file << 32) + line
        FROM joined j JOIN name n ON n.id = j.name JOIN name u ON u.id = function JOIN source_file f ON f.id = file
        ORDER BY {} j.name, source, function != j.name, function, offset)sql",
                                        rowsSql("instruction_count", filter), rowsSql("instruction_sample", filter),
                                        filter.top ? "samples DESC, warps DESC," : "");
    Table table = tableFrom(recording.database(), sql, std::move(columns), filter, lineSubject);
    addStallColumn(table, phrase("Mostly waits for"));
    return table;
}

Table stallsTable(const Recording& recording, const Filter& filter)
{
    Table table = tableFrom(recording.database(),
                            fmt::format(R"sql(
        WITH reasons AS (SELECT c.name, reason, sum(samples) AS samples FROM {} GROUP BY 1, 2)
        SELECT n.text, r.text, 1.0 * samples / sum(samples) OVER (PARTITION BY name), samples, name
        FROM reasons JOIN name n ON n.id = name JOIN name r ON r.id = reason ORDER BY name, samples DESC)sql",
                                        rowsSql("instruction_sample", filter)),
                            {{"kernel", phrase("Kernel"), Unit::Kernel},
                             {"stall", phrase("Reason"), Unit::Text},
                             {"share", phrase("Share"), Unit::Share},
                             {"samples", phrase("Samples"), Unit::Count}},
                            filter, Subject::kernel);
    addStallColumn(table, phrase("The warp waits for"));
    return table;
}

} // namespace warpline
