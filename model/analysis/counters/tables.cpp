// The tables of what was counted on each line, and in each kernel.
#include "model/analysis/counters/counted_kernels.h"
#include "model/analysis/counters/machine_code.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/launch_groups.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"
#include "model/core/warning_text.h"

#include <algorithm>

namespace warpline {
namespace {

struct Shown {
    Counter counter;
    const char* title;
};

constexpr std::array shownCounters{
    Shown{Counter::Executions, markPhrase("Executions")},    Shown{Counter::GlobalLoads, markPhrase("Loads")},
    Shown{Counter::GlobalStores, markPhrase("Stores")},      Shown{Counter::BranchTaken, markPhrase("Taken")},
    Shown{Counter::BranchNotTaken, markPhrase("Not taken")}, Shown{Counter::Divergent, markPhrase("Divergent")}};

/// Executions and work-items are a line's own: their sums over a kernel mean nothing.
std::size_t firstCounter(bool isLine)
{
    return static_cast<std::size_t>(isLine ? Counter::Executions : Counter::GlobalLoads);
}

void addCounterColumns(std::vector<Column>& columns, bool isLine)
{
    columns.push_back({"flops", phrase("FLOPs"), Unit::Count});
    for (std::size_t index = firstCounter(isLine); index < wire::counterNames.size(); ++index) {
        const std::string key = wire::counterNames.at(index);
        const auto* shown = std::ranges::find(shownCounters, static_cast<Counter>(index), &Shown::counter);
        const bool isShown = shown != shownCounters.end() && (isLine || !key.starts_with("branch"));
        columns.push_back({key, isShown ? phrase(shown->title) : "", key.ends_with("bytes") ? Unit::Bytes : Unit::Count,
                           isShown ? Audience::All : Audience::Programs});
    }
    columns.insert(columns.end(), {{"divergent_is_estimate", "", Unit::Flag, Audience::Programs},
                                   {"coalescing", phrase("Coalescing"), Unit::Ratio}});
}

Cell known(std::int64_t value)
{
    return value != unknown ? value : Cell();
}

void addCounterCells(std::vector<Cell>& cells, const Counts& counts, bool isLine)
{
    const auto coalescing = counts.coalescing();
    cells.emplace_back(counts.flops());
    std::ranges::transform(std::span(counts.values).subspan(firstCounter(isLine)), std::back_inserter(cells), known);
    cells.insert(cells.end(), {std::int64_t{counts.divergentIsEstimate ? 1 : 0}, coalescing ? *coalescing : Cell()});
}

void addNote(Table& table, const std::string& note)
{
    if (table.note.find(note) == std::string::npos) {
        table.note += (table.note.empty() ? "" : " ") + note;
    }
}

void noteEstimates(Table& table, const CountedKernel& kernel)
{
    if (kernel.total.divergentIsEstimate) {
        table.columns[table.columnIndex("divergent")].title = phrase("Divergent ≈");
        addNote(
            table,
            kernel.isMachineCode
                ? phrase("Where threads leave a CUDA kernel early, the divergence is the least that it can have been.")
                : phrase("Some kernels had too many branches to follow them all, so their divergence is an estimate."));
    }
    if (!kernel.isMachineCode) {
        table.columns[table.columnIndex("coalescing")].title = phrase("Coalescing ≈");
    }
    addNote(table, translatedWarning(kernel.remark));
}

/// People see these columns where a kernel has them.
void showIfKnown(Table& table, std::initializer_list<const char*> keys)
{
    for (const char* key : keys) {
        const std::size_t column = table.columnIndex(key);
        const bool isKnown = std::ranges::any_of(table.rows, [&](auto& row) { return row.cells[column] != Cell(); });
        table.columns[column].audience = isKnown ? Audience::All : Audience::Programs;
    }
}

void addHardwareCells(std::vector<Cell>& cells, const Recording& recording, const CountedKernel& kernel)
{
    cells.insert(cells.end(), {known(kernel.isMachineCode ? kernel.instructions : unknown)});
    if (!kernel.hardware) {
        cells.resize(cells.size() + 5);
        return;
    }
    LaunchGroup launch;
    Query shape = recording.database().query("SELECT items_x, items_y, items_z, block_x, block_y, block_z, registers, "
                                             "shared_bytes FROM launch_shape WHERE id = ?",
                                             kernel.hardware->shape);
    const Device device = recordedDevices(recording)[kernel.device];
    if (shape.next()) {
        readShape(launch, shape, 0);
    }
    cells.insert(
        cells.end(),
        {kernel.hardware->occupancy,
         launch.hasBlock && device.hasOccupancy() ? occupancyOf(device, launch.config.resources()).ratio : Cell(),
         kernel.hardware->dramReadBytes, kernel.hardware->dramWrittenBytes, kernel.hardware->durationNs});
}

} // namespace

void addSourceColumn(Table& table, const Recording& recording, std::span<const RowId> sources)
{
    std::map<RowId, RowId> sourceByName;
    bool isNeeded = false;
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
        Row& row = table.rows[index];
        Cell& file = row.cells.emplace_back();
        if (index < sources.size()) {
            file = recording.database().text("SELECT path FROM source_file WHERE id = ?", sources[index]).value_or("");
            isNeeded =
                isNeeded || sourceByName.try_emplace(row.subject.id, sources[index]).first->second != sources[index];
        }
    }
    table.columns.push_back({"file", phrase("Source"), Unit::Text, isNeeded ? Audience::All : Audience::Programs});
}

Table linesTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"kernel", phrase("Kernel"), Unit::Kernel}}};
    addSiteColumns(table.columns, phrase("Line"));
    table.columns.push_back({"time_share", phrase("Time"), Unit::Share});
    addCounterColumns(table.columns, true);
    table.columns.insert(table.columns.end(), {{"stride_bytes", phrase("Stride"), Unit::Count},
                                               {"launches", phrase("Launches"), Unit::Count},
                                               {"time_basis", "", Unit::Term, Audience::Programs},
                                               {"stride_is_least", "", Unit::Flag, Audience::Programs},
                                               {"instructions", "", Unit::Count, Audience::Programs},
                                               {"stall", "", Unit::Text, Audience::Programs},
                                               {"waits_for", phrase("Mostly waits for"), Unit::Text}});
    Database& database = recording.database();
    for (CountedKernel& kernel : countedKernels(recording, filter)) {
        const std::string name = recording.name(kernel.name);
        std::ranges::stable_sort(kernel.lines, std::greater(), &CountedLine::timeShare);
        for (const auto& [file, line, counts, timeShare, instructions, stall, stallSamples] : kernel.lines) {
            const Cell path = database.text("SELECT path FROM source_file WHERE id = ?", file).value_or("");
            Row& row = table.rows.emplace_back(
                Row{{name, siteCell(path, line), path, line, timeShare}, Subject::sourceLine(file, line)});
            addCounterCells(row.cells, counts, true);
            row.cells.insert(row.cells.end(),
                             {known(counts.strideBytes), kernel.launches,
                              kernel.timeIsMeasured() ? "measured" : "estimated",
                              std::int64_t{kernel.isMachineCode ? 1 : 0}, kernel.isMachineCode ? instructions : Cell(),
                              stall.empty() ? Cell() : stall, stall.empty() ? Cell() : describeStall(stall)});
        }
        if (kernel.isMachineCode) {
            table.columns[table.columnIndex("stride_bytes")].title = phrase("Stride ≥");
        }
        if (!kernel.timeIsMeasured()) {
            table.columns[table.columnIndex("time_share")].title = phrase("Time ≈");
            addNote(
                table,
                kernel.isMachineCode
                    ? phrase("Time is estimated from the counts where a kernel has no samples.")
                    : phrase(
                          "Time is estimated from the counts, since the device has no clock that kernels can read."));
        }
        noteEstimates(table, kernel);
    }
    if (!table.rows.empty() && database.integer("SELECT 1 FROM uncounted_kernel")) {
        addNote(table, phrase("Some kernels were not counted. The table of counters has the reasons."));
    }
    showIfKnown(table, {"waits_for"});
    keepTop(table, filter);
    return table;
}

Table countersTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"kernel", phrase("Kernel"), Unit::Kernel},
                            {"launches", phrase("Counted"), Unit::Count},
                            {"work_items", phrase("Work-items"), Unit::Count}}};
    addCounterColumns(table.columns, false);
    const bool hasObstacles = recording.database().integer("SELECT 1 FROM uncounted_kernel").has_value();
    table.columns.insert(table.columns.end(), {{"instructions", "", Unit::Count, Audience::Programs},
                                               {"achieved_occupancy", phrase("Achieved"), Unit::Ratio},
                                               {"occupancy", phrase("Occupancy"), Unit::Ratio},
                                               {"dram_read_bytes", phrase("DRAM read"), Unit::Bytes},
                                               {"dram_written_bytes", "", Unit::Bytes, Audience::Programs},
                                               {"hardware_ns", "", Unit::Duration, Audience::Programs},
                                               {"warp_width", "", Unit::Count, Audience::Programs},
                                               {"instrumented_ns", "", Unit::Duration, Audience::Programs},
                                               {"reason", phrase("Why not"), Unit::Text,
                                                hasObstacles ? Audience::All : Audience::Programs}});
    std::vector<RowId> sources;
    for (const CountedKernel& kernel : countedKernels(recording, filter)) {
        sources.push_back(kernel.source);
        Row& row = table.rows.emplace_back(
            Row{{recording.name(kernel.name), kernel.launches, kernel.workItems}, Subject::kernel(kernel.name)});
        addCounterCells(row.cells, kernel.total, false);
        addHardwareCells(row.cells, recording, kernel);
        row.cells.insert(row.cells.end(), {kernel.warpWidth, kernel.instrumentedNs, Cell()});
        noteEstimates(table, kernel);
    }
    for (Query rows =
             recording.database().query("SELECT name, reason FROM uncounted_kernel UNION SELECT name, remark FROM "
                                        "counted_launch WHERE NOT has_counts AND remark IS NOT NULL");
         rows.next();) {
        Row& row = table.rows.emplace_back(Row{{recording.name(rows.integer(0)), 0}, Subject::kernel(rows.integer(0))});
        row.cells.resize(table.columns.size());
        row.cells.back() = translatedWarning(rows.text(1));
        addNote(table, translatedWarning(rows.text(1))); // A cell may be too narrow for it.
    }
    showIfKnown(table, {"achieved_occupancy", "occupancy", "dram_read_bytes"});
    addSourceColumn(table, recording, sources);
    keepTop(table, filter);
    return table;
}

} // namespace warpline
