#include "model/analysis/regions.h"

#include "model/analysis/code_paths.h"
#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"
#include "model/core/host_terms.h"
#include "model/core/language.h"
#include "model/symbols/call_site.h"

namespace warpline {
namespace {

/// Its name, and its file and line. Without those, minus its innermost frame.
using RegionKey = std::tuple<RowId, RowId, std::int64_t>;

struct DeviceSums {
    std::int64_t launches = 0;
    Nanoseconds kernelNs = 0;
    std::int64_t bytes = 0;
};

/// Each kernel and copy counts for the innermost directive above it.
std::map<RegionKey, DeviceSums> deviceWorkOfRegions(const Recording& recording, const Filter& filter)
{
    CallTree tree;
    addCodePaths(tree, recording, filter);
    std::map<RegionKey, DeviceSums> sums;
    for (const CallPath& path : tree.paths) {
        const CallPath* above = &path;
        while (above != &tree.paths.front() && !above->isDirective) {
            above = &tree.paths[above->parent];
        }
        for (const auto& [owner, total] : path.byOwner) {
            if (path.kind == WalkedKind::Launch) {
                sums[{above->name, above->fileRow, above->line}].launches += total.visits;
                sums[{above->name, above->fileRow, above->line}].kernelNs += total.totalNs;
            } else if (path.kind == WalkedKind::Transfer) {
                sums[{above->name, above->fileRow, above->line}].bytes += total.bytes;
            }
        }
    }
    return sums;
}

void addProcess(Region& region, const std::map<RowId, OwnerTotal>& threads)
{
    const DirectiveName name(region.name);
    std::int64_t visits = 0;
    Nanoseconds totalNs = 0;
    Nanoseconds leadersNs = 0; // Several threads may each lead teams.
    Nanoseconds workNs = 0;
    Nanoseconds busiestNs = 0;
    for (const auto& [thread, own] : threads) {
        // What runs within a wait or a suspended task is some task's own.
        const Nanoseconds ownWorkNs = name.isWait() ? 0 : own.totalNs - own.amount;
        const Nanoseconds ownWaitNs = name.kind == "task" ? 0 : own.amount;
        visits += name.isTeams() ? own.leadingCount : own.count;
        leadersNs += name.isWait() ? 0 : own.leadingNs;
        totalNs = name.isTeams() ? std::max(totalNs, ownWorkNs + ownWaitNs) : totalNs + ownWorkNs + ownWaitNs;
        workNs += ownWorkNs;
        busiestNs = std::max(busiestNs, ownWorkNs);
        region.waitNs += ownWaitNs;
    }
    const Nanoseconds meanNs = workNs / std::ssize(threads);
    region.visits += visits;
    region.totalNs += name.isTeams() ? std::max(totalNs, leadersNs) : totalNs;
    region.workNs += workNs;
    region.threads = std::max(region.threads, std::ssize(threads));
    region.busiestNs += busiestNs;
    region.meanNs += meanNs;
    region.mostUnevenNs = std::max(region.mostUnevenNs, busiestNs - meanNs);
}

} // namespace

std::vector<Region> regionsOf(const Recording& recording, const Filter& filter, bool& isCut)
{
    StackReader stacks(recording);
    std::map<RegionKey, std::pair<Region, std::map<RowId, std::map<RowId, OwnerTotal>>>> found;
    for (const OwnerTotal& total : ownerTotalsOf(recording, EventKind::Construct, filter, isCut)) {
        const auto& [frames, site] = stacks.stack(total.stack);
        const StackFrame place = site ? frames[*site] : StackFrame{};
        auto& [region, processes] =
            found[{total.name, site || frames.empty() ? place.file : -frames.front().row, place.line}];
        if (processes.empty()) {
            const auto named = std::ranges::find_if(
                frames, [&](const StackFrame& frame) { return stacks.name(frame.function) != directiveFunction; });
            region = {stacks.name(total.name),
                      total.name,
                      total.stack,
                      named != frames.end() ? stacks.titleOf(*named) : "",
                      place.file,
                      place.line};
        }
        OwnerTotal& own = processes[total.process][total.owner];
        own.count += total.count;
        own.totalNs += total.totalNs;
        own.amount += total.amount;
        own.leadingCount += total.leadingCount;
        own.leadingNs += total.leadingNs;
    }
    std::vector<Region> regions;
    for (auto& [key, entry] : found) {
        for (const auto& [process, threads] : entry.second) {
            addProcess(entry.first, threads);
        }
        regions.push_back(std::move(entry.first));
    }
    std::ranges::stable_sort(regions, std::greater(), &Region::totalNs);
    return regions;
}

Table regionsTable(const Recording& recording, const Filter& filter)
{
    bool isCut = false;
    const auto regions = regionsOf(recording, filter, isCut);
    const bool hasDevices = !regions.empty() && recording.database().integer("SELECT 1 FROM stream");
    const Audience onDevices = hasDevices ? Audience::All : Audience::Programs;
    Table table{.columns = {{"name", phrase("Directive"), Unit::Text, Audience::People},
                            {"kind", "", Unit::Text, Audience::Programs},
                            {"api", "", Unit::Text, Audience::Programs},
                            {"function", "", Unit::Text, Audience::Programs}},
                .note = isCut ? cutNote(filter) : ""};
    addSiteColumns(table.columns, phrase("Line"));
    table.columns.insert(table.columns.end(), {{"visits", phrase("Visits"), Unit::Count},
                                               {"total_ns", phrase("Total"), Unit::Duration},
                                               {"threads", phrase("Threads"), Unit::Count},
                                               {"work_ns", phrase("Work"), Unit::Duration},
                                               {"wait_ns", phrase("Waited"), Unit::Duration},
                                               {"imbalance", phrase("Imbalance"), Unit::Ratio},
                                               {"launches", phrase("Launches"), Unit::Count, onDevices},
                                               {"kernel_ns", phrase("Kernels"), Unit::Duration, onDevices},
                                               {"bytes", phrase("Transferred"), Unit::Bytes, onDevices}});
    auto work = hasDevices ? deviceWorkOfRegions(recording, filter) : std::map<RegionKey, DeviceSums>();
    StackReader stacks(recording);
    for (const Region& region : regions) {
        const DirectiveName name(region.name);
        const Cell file = region.file != 0 ? Cell(stacks.path(region.file)) : Cell();
        const Cell line = region.line > 0 ? Cell(region.line) : Cell();
        const DeviceSums& own = work[{region.nameRow, region.file, region.line}];
        const auto ifPlaced = [&](std::int64_t value) { return region.line > 0 || !hasDevices ? Cell(value) : Cell(); };
        table.rows.push_back(
            {{region.line > 0 || region.function.empty()
                  ? region.name
                  : region.name + " · " + std::string(shortName(region.function)),
              std::string(name.kind), std::string(name.api), region.function.empty() ? Cell() : region.function,
              siteCell(file, line), file, line, region.visits, region.totalNs, region.threads, region.workNs,
              region.waitNs,
              region.busiestNs > 0
                  ? Cell(1 - (static_cast<double>(region.meanNs) / static_cast<double>(region.busiestNs)))
                  : Cell(),
              ifPlaced(own.launches), ifPlaced(own.kernelNs), ifPlaced(own.bytes)},
             region.line > 0 ? Subject::sourceLine(region.file, static_cast<int>(region.line)) : Subject()});
    }
    keepTop(table, filter);
    return table;
}

} // namespace warpline
