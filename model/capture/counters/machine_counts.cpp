#include "model/capture/counters/machine_counts.h"

#include "model/capture/counters/kernel_counts.h"
#include "model/capture/counters/placed_code.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::int64_t threadsPerWarp = 32;

/// The target can overwrite its spool, and sums of these must not overflow.
wire::InstructionCounts believable(wire::InstructionCounts counts)
{
    for (std::int64_t* value : {&counts.warps, &counts.threads, &counts.predicatedOn, &counts.globalThreads,
                                &counts.sharedThreads, &counts.divergent, &counts.sectors, &counts.idealSectors}) {
        *value = std::clamp<std::int64_t>(*value, -1, std::int64_t{1} << 47U);
    }
    return counts;
}

struct Waiting {
    RowId launch;
    RowId name;
    wire::Id counts;
    wire::Id samples;
};

void storeInstructions(Database& database, RowId launch, const PlacedFunction& function,
                       std::span<const wire::InstructionCounts> counts)
{
    const auto known = [](std::int64_t value) { return value >= 0 ? value : unknown; };
    for (std::size_t index = 0; const wire::InstructionCounts& one : counts) {
        database.run("INSERT OR IGNORE INTO instruction_count VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", launch,
                     function.name, function.code[index].offset, function.code[index].text, function.lines[index].file,
                     std::int64_t{function.lines[index].line}, one.warps, one.threads, one.predicatedOn,
                     known(one.divergent), known(one.sectors), known(one.idealSectors));
        ++index;
    }
}

void storeCountsOf(Destination& destination, PlacedCode& code, const Waiting& waiting)
{
    Database& database = destination.database;
    const bool followsWarps = destination.control.countsWarps != 0;
    const std::int64_t start = followsWarps ? 0 : -1;
    std::map<wire::Id, std::vector<wire::InstructionCounts>> functions;
    for (const auto& one :
         arrayFromBytes<wire::InstructionCounts>(destination.resolver.store().content(waiting.counts))) {
        const PlacedFunction& function = code.of(one.function);
        if (function.code.empty()) {
            database.run("INSERT OR IGNORE INTO uncounted_kernel VALUES(?, ?)", waiting.name, function.problem);
            return;
        }
        auto& counts = functions[one.function];
        counts.resize(function.code.size(), {.divergent = start, .sectors = start, .idealSectors = start});
        counts[function.indexOf(one.offset)] = believable(one);
    }
    std::map<SassLine, wire::LineCounts> lines;
    const PlacedFunction* kernel = nullptr;
    for (const auto& [id, counts] : functions) {
        const PlacedFunction& function = code.of(id);
        kernel = kernel == nullptr || function.name == waiting.name ? &function : kernel;
        storeInstructions(database, waiting.launch, function, counts);
        CountedFunction counted{function.code, function.lines, counts};
        if (function.hasSource) {
            counted.returnsAt = [&code](SassLine place) { return code.returnsAt(place); };
        }
        addLines(lines, counted, followsWarps);
    }
    for (auto& [place, counts] : lines) {
        counts.line = place.line;
        storeLine(database, waiting.launch, place.file, counts);
    }
    if (kernel != nullptr) {
        database.run("UPDATE counted_launch SET has_counts = 1, source = ?, remark = nullif(?, '') WHERE id = ?",
                     kernel->lines.front().file,
                     kernel->hasSource ? "" : "Instructions stand in for lines. Compile with -lineinfo to get those.",
                     waiting.launch);
    }
}

void storeSamplesOf(Destination& destination, PlacedCode& code, const Waiting& waiting)
{
    for (const auto& one :
         arrayFromBytes<wire::InstructionSamples>(destination.resolver.store().content(waiting.samples))) {
        if (const PlacedFunction& function = code.of(one.function); !function.code.empty()) {
            // A warp that has exited, and waits for its stores, is seen at the next instruction.
            const bool hasExited = destination.resolver.store().content(one.reason) == "drain";
            const std::size_t index = function.indexOf(std::max<std::int64_t>(one.offset, 0) - (hasExited ? 1 : 0));
            destination.database.run("INSERT INTO instruction_sample VALUES(?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                                     "SET samples = samples + excluded.samples",
                                     waiting.launch, function.name, function.code[index].offset,
                                     destination.resolver.name(one.reason), function.lines[index].file,
                                     std::int64_t{function.lines[index].line},
                                     std::clamp<std::int64_t>(one.samples, 0, UINT32_MAX));
        }
    }
}

} // namespace

void storeMeasurements(Destination& destination, const wire::Measurements& found, const LaunchEvent& launch)
{
    Database& database = destination.database;
    const RowId id =
        database.insert("INSERT INTO counted_launch VALUES(NULL, ?, ?, (SELECT device FROM stream WHERE "
                        "id = ?), ?, ?, NULL, ?, NULL, 0)",
                        launch.name, launch.shape, launch.lane, launch.startNs, launch.durationNs, threadsPerWarp);
    if (found.hardwareNs > 0) {
        Query insertion = database.query("INSERT INTO hardware_count VALUES(?, ?, ?, ?, ?)", id, found.hardwareNs,
                                         found.dramReadBytes, found.dramWrittenBytes);
        insertion.bindReal(found.occupancy);
        insertion.next();
    }
    database.run("INSERT INTO capture_measurement VALUES(?, ?, ?, ?)", id, launch.name,
                 static_cast<std::int64_t>(found.counts), static_cast<std::int64_t>(found.samples));
}

void mapInstructions(Destination& destination)
{
    DefinitionStore& store = destination.resolver.store();
    std::vector<Waiting> all;
    std::set<wire::Id> functions;
    for (Query rows = destination.database.query("SELECT * FROM capture_measurement"); rows.next();) {
        const Waiting& one =
            all.emplace_back(Waiting{rows.integer(0), rows.integer(1), static_cast<wire::Id>(rows.integer(2)),
                                     static_cast<wire::Id>(rows.integer(3))});
        for (const auto& counts : arrayFromBytes<wire::InstructionCounts>(store.content(one.counts))) {
            functions.insert(counts.function);
        }
        for (const auto& samples : arrayFromBytes<wire::InstructionSamples>(store.content(one.samples))) {
            functions.insert(samples.function);
        }
    }
    PlacedCode code(destination, functions);
    for (const Waiting& one : all) {
        storeCountsOf(destination, code, one);
        storeSamplesOf(destination, code, one);
    }
    destination.database.run("DELETE FROM capture_measurement");
}

} // namespace warpline
