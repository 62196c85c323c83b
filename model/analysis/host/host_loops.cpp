#include "model/analysis/host/host_loops.h"

#include "model/analysis/owner_totals.h"
#include "model/analysis/sql_table.h"
#include "model/binary/loop_summary.h"
#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <fmt/core.h>
#include <set>

namespace warpline {
namespace {

constexpr std::int64_t fewestSamples = 5;
constexpr double cyclesToLeave = 12; // The last trip's branch is mostly mispredicted.

/// A loop waits for memory when it takes this many times what its instructions would with all data at hand.
constexpr double waitingRatio = 2;

using CodeAddress = std::pair<RowId, std::int64_t>;

double realAt(const Query& row, int column)
{
    const Cell cell = row.cell(column);
    return std::holds_alternative<double>(cell) ? std::get<double>(cell) : static_cast<double>(row.integer(column));
}

/// The instruction that holds the address, and its loop.
std::optional<std::pair<std::int64_t, std::int64_t>> instructionAt(Database& database, const StackFrame& frame)
{
    Query row =
        database.query("SELECT address, loop, bytes FROM host_instruction WHERE module = ? AND address <= ? ORDER BY "
                       "address DESC LIMIT 1",
                       frame.module, frame.address);
    return row.next() && frame.address - row.integer(0) < row.integer(2)
               ? std::optional(std::pair(row.integer(0), row.integer(1)))
               : std::nullopt;
}

void addTimes(std::vector<HostLoop>& loops, const std::map<CodeAddress, std::size_t>& places,
              const Recording& recording, const Filter& filter)
{
    if (!recording.database().integer("SELECT 1 FROM property WHERE key = 'sampler'")) {
        return;
    }
    for (HostLoop& loop : loops) {
        loop.totalNs = loop.selfNs = 0;
    }
    StackReader stacks(recording);
    bool isCut = false;
    for (const OwnerTotal& total : ownerTotalsOf(recording, EventKind::Sample, filter, isCut)) {
        std::set<std::size_t> seen; // Recursion counts once.
        for (bool isLeaf = true; const StackFrame& frame : stacks.stack(total.stack).frames) {
            if (frame.isInlined) {
                continue;
            }
            const auto instruction = instructionAt(recording.database(), frame);
            const auto found = instruction ? places.find({frame.module, instruction->second}) : places.end();
            if (std::exchange(isLeaf, false) && found != places.end()) {
                loops[found->second].selfNs += total.totalNs;
                loops[found->second].samples += total.count;
            }
            for (auto one = found != places.end() ? std::optional(found->second) : std::nullopt;
                 one && seen.insert(*one).second; one = loops[*one].parent) {
                loops[*one].totalNs += total.totalNs;
            }
        }
    }
}

std::string stepForCompute(const HostLoop& loop)
{
    switch (static_cast<CoreLimit>(loop.limit)) {
    case CoreLimit::Division:
        return phrase("Divisions or roots set its pace: multiply by a reciprocal, or move them out of the loop.");
    case CoreLimit::Chain:
        return phrase(
            "Each trip waits for the one before: keep several partial results, or allow that with omp simd reduction.");
    case CoreLimit::Branches:
        return phrase("Its branches may be hard to predict: sort the data, or select values without a branch.");
    default:
        return loop.flops > 0 && loop.vectorBytes == 0
                   ? phrase("It is not vectorised: try -O3 -march=native, and restrict on its pointers.")
               : loop.vectorBytes == 16
                   ? phrase("It uses 16-byte vectors: -march=native may give it wider ones.")
                   : phrase("It runs near the core's limits: do less work, or share it among threads.");
    }
}

void judge(HostLoop& loop, double cycleNs)
{
    const double expectedNs = cycleNs * ((loop.cycles * static_cast<double>(loop.iterations)) +
                                         (cyclesToLeave * static_cast<double>(loop.entries)));
    loop.isMeasured = loop.samples >= fewestSamples && expectedNs > 0 && loop.iterations > 0;
    const double ratio = loop.isMeasured ? static_cast<double>(loop.selfNs) / expectedNs : 0;
    const bool waits = loop.bytes > 0 && ratio > waitingRatio;
    const bool isMemory = waits || static_cast<CoreLimit>(loop.limit) == CoreLimit::Accesses ||
                          (!loop.isMeasured && loop.bytes >= 8 * std::max(loop.flops, loop.cycles));
    loop.verdict = isMemory ? "memory-bound" : "compute-bound";
    const std::string name(bareName(loop.function.substr(0, loop.function.find(" [omp "))));
    loop.nextStep =
        waits ? phrase("It takes {0} times what its instructions need: record with --memory={1} to see its strides.",
                       formatReal(ratio, 1), name)
        : isMemory ? phrase("It is mostly loads and stores: record with --memory={0} to see their strides.", name)
                   : stepForCompute(loop);
}

void judgeAll(std::vector<HostLoop>& loops, const Recording& recording, const Filter& filter)
{
    // Counts are of the whole run, so they can be held against the samples only if those are too.
    Query cycle = recording.database().query(
        "SELECT value FROM property WHERE key = 'cycle_ns' AND NOT EXISTS (SELECT 1 FROM pause UNION ALL SELECT 1 FROM "
        "memory_trace UNION ALL SELECT 1 FROM probe_total UNION ALL SELECT 1 FROM property WHERE key IN "
        "('capture_range', 'capture_delay_ns', 'capture_duration_ns') AND value NOT IN ('', 0))");
    const double cycleNs = cycle.next() && !filter.limitsTime() ? realAt(cycle, 0) : 0;
    const auto weightOf = [](const HostLoop& loop) { return std::pair(loop.totalNs, loop.iterations); };
    std::vector<const HostLoop*> heaviestInner(loops.size());
    std::vector<Nanoseconds> innerNs(loops.size());
    for (std::size_t index = loops.size(); index-- > 0;) { // Inner ones first.
        HostLoop& loop = loops[index];
        const HostLoop* inner = heaviestInner[index];
        const Nanoseconds callsNs = loop.totalNs > 0 ? loop.totalNs - loop.selfNs - innerNs[index] : 0;
        if (loop.calls > 0 && callsNs > std::max(loop.selfNs, innerNs[index])) {
            loop.nextStep = phrase("Its time is in the functions that it calls: see their loops, or the hotspots.");
        } else if (inner != nullptr && (loop.selfNs <= 0 || innerNs[index] >= loop.selfNs)) {
            loop.verdict = inner->verdict;
            loop.isMeasured = inner->isMeasured;
            loop.nextStep = phrase("Its work is in its inner loops: start there.");
        } else {
            judge(loop, cycleNs);
        }
        if (loop.parent) {
            const HostLoop*& other = heaviestInner[*loop.parent];
            other = other == nullptr || weightOf(loop) > weightOf(*other) ? &loop : other;
            innerNs[*loop.parent] += std::max<Nanoseconds>(loop.totalNs, 0);
        }
    }
}

/// `loops` has each parent before its children.
std::vector<HostLoop> inTreeOrder(std::vector<HostLoop> loops)
{
    std::vector<std::pair<Nanoseconds, std::int64_t>> weights(loops.size());
    std::vector<std::vector<std::size_t>> children(loops.size() + 1);
    for (std::size_t index = loops.size(); index-- > 0;) {
        weights[index] = {loops[index].totalNs, std::max(weights[index].second, loops[index].iterations)};
        if (const auto parent = loops[index].parent) {
            weights[*parent].second = std::max(weights[*parent].second, weights[index].second);
        }
        children[loops[index].parent.value_or(loops.size())].push_back(index);
    }
    std::vector<HostLoop> ordered;
    std::vector<std::pair<std::size_t, std::optional<std::size_t>>> waiting;
    const auto open = [&](std::vector<std::size_t>& list, std::optional<std::size_t> parent) {
        std::ranges::stable_sort(list, {}, [&weights](std::size_t one) { return weights[one]; });
        std::ranges::transform(list, std::back_inserter(waiting),
                               [parent](std::size_t one) { return std::pair(one, parent); });
    };
    for (open(children.back(), std::nullopt); !waiting.empty();) {
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        ordered.emplace_back(std::move(loops[index])).parent = parent;
        open(children[index], ordered.size() - 1);
    }
    return ordered;
}

Cell knownCell(std::int64_t value)
{
    return value != unknown ? value : Cell();
}

} // namespace

std::vector<HostLoop> hostLoops(const Recording& recording, const Filter& filter)
{
    std::vector<HostLoop> loops;
    std::map<CodeAddress, std::size_t> places;
    for (Query row = recording.database().query("SELECT module, address, parent, c.text, n.text, file, f.path, line, "
                                                "depth, entries, iterations, vector_bytes, bound, "
                                                "instructions, loads, stores, bytes, flops, calls, cycles FROM "
                                                "host_loop l LEFT JOIN name c ON c.id = container "
                                                "LEFT JOIN name n ON n.id = l.name LEFT JOIN source_file f ON f.id = "
                                                "file ORDER BY depth, module, address");
         row.next();) {
        const auto parent = row.isNull(2) ? places.end() : places.find({row.integer(0), row.integer(2)});
        loops.push_back({row.integer(0),
                         row.integer(1),
                         parent != places.end() ? std::optional(parent->second) : std::nullopt,
                         row.text(3),
                         row.text(4),
                         row.integer(5),
                         row.cell(6),
                         row.integer(7),
                         row.integer(8),
                         row.integerOrUnknown(9),
                         row.integerOrUnknown(10),
                         row.integer(11),
                         row.integer(12),
                         realAt(row, 13),
                         realAt(row, 14),
                         realAt(row, 15),
                         realAt(row, 16),
                         realAt(row, 17),
                         realAt(row, 18),
                         realAt(row, 19)});
        places[{row.integer(0), row.integer(1)}] = loops.size() - 1;
    }
    if (!loops.empty()) {
        addTimes(loops, places, recording, filter);
        judgeAll(loops, recording, filter);
    }
    return inTreeOrder(std::move(loops));
}

Table loopsTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"loop", phrase("Loop"), Unit::Text, Audience::People},
                            {"function", "", Unit::Text, Audience::Programs}}};
    addSiteColumns(table.columns, phrase("Line"));
    table.columns.insert(table.columns.end(), {{"depth", "", Unit::Count, Audience::Programs},
                                               {"total_ns", phrase("Time ≈"), Unit::Duration},
                                               {"self_ns", "", Unit::Duration, Audience::Programs},
                                               {"entries", phrase("Entries"), Unit::Count},
                                               {"iterations", phrase("Iterations"), Unit::Count},
                                               {"mean_trips", phrase("Trips"), Unit::Real},
                                               {"vector_bytes", phrase("Vector"), Unit::Bytes},
                                               {"loads", phrase("Loads"), Unit::Real},
                                               {"stores", phrase("Stores"), Unit::Real},
                                               {"flops", phrase("FLOPs"), Unit::Real},
                                               {"instructions", "", Unit::Real, Audience::Programs},
                                               {"verdict", phrase("Verdict ≈"), Unit::Term},
                                               {"verdict_basis", "", Unit::Text, Audience::Programs},
                                               {"next_step", phrase("Next step"), Unit::Text, Audience::Programs},
                                               {"in_function", "", Unit::Text, Audience::Programs},
                                               {"module", "", Unit::Text, Audience::Programs},
                                               {"address", "", Unit::Index, Audience::Programs}});
    const HostLoop* heaviest = nullptr;
    const std::vector<HostLoop> loops = hostLoops(recording, filter);
    for (const HostLoop& loop : loops) {
        const Cell line = loop.line > 0 ? loop.line : Cell();
        std::string indent;
        for (std::int64_t level = 1; level < std::min<std::int64_t>(loop.depth, 20); ++level) {
            indent += "· ";
        }
        table.rows.push_back(
            {{indent + hostFunctionTitle(loop.function),
              loop.function,
              siteCell(loop.path, line),
              loop.path,
              line,
              loop.depth,
              knownCell(loop.totalNs),
              knownCell(loop.selfNs),
              knownCell(loop.entries),
              knownCell(loop.iterations),
              loop.entries > 0 ? static_cast<double>(loop.iterations) / static_cast<double>(loop.entries) : Cell(),
              loop.vectorBytes > 0 ? loop.vectorBytes : Cell(),
              loop.loads,
              loop.stores,
              loop.flops,
              loop.instructions,
              loop.verdict.empty() ? Cell() : loop.verdict,
              loop.verdict.empty() ? Cell()
              : loop.isMeasured    ? "measured"
                                   : "static",
              loop.nextStep,
              loop.container,
              recording.name(loop.module),
              loop.address},
             loop.subject()});
        heaviest = loop.selfNs > (heaviest != nullptr ? heaviest->selfNs : 0) ? &loop : heaviest;
    }
    if (heaviest != nullptr) {
        table.note = phrase("Times are estimated from samples. Most is in the loop at {0}. {1}",
                            heaviest->line > 0 ? formatCell(siteCell(heaviest->path, heaviest->line), Unit::Site)
                                               : fmt::format("{:#x}", heaviest->address),
                            heaviest->nextStep);
    }
    keepTop(table, filter);
    return table;
}

Table loopCodeTable(const Recording& recording, RowId module, std::int64_t address)
{
    Database& database = recording.database();
    std::map<std::int64_t, Nanoseconds> times;
    StackReader stacks(recording);
    bool isCut = false;
    for (const OwnerTotal& total : ownerTotalsOf(recording, EventKind::Sample, {}, isCut)) {
        const auto& frames = stacks.stack(total.stack).frames;
        const auto own = std::ranges::find(frames, module, &StackFrame::module);
        if (const auto instruction = own != frames.end() ? instructionAt(database, *own) : std::nullopt) {
            times[instruction->first] += total.totalNs;
        }
    }
    Table table{.columns = {{"address", phrase("Address")},
                            {"line", phrase("Line"), Unit::Index},
                            {"total_ns", phrase("Time ≈"), Unit::Duration},
                            {"text", phrase("Instruction")},
                            {"executions", phrase("Runs"), Unit::Count}}};
    for (Query row = database.query("WITH RECURSIVE nest(address) AS (VALUES(?2) UNION SELECT l.address FROM host_loop "
                                    "l JOIN nest ON l.parent = "
                                    "nest.address AND l.module = ?1) SELECT address, line, text, executions, file FROM "
                                    "host_instruction WHERE module = ?1 "
                                    "AND loop IN nest ORDER BY address",
                                    module, address);
         row.next();) {
        const auto time = times.find(row.integer(0));
        table.rows.push_back(
            {{fmt::format("{:x}", row.integer(0)), row.cell(1), time != times.end() ? time->second : Cell(""),
              row.text(2), row.cell(3)},
             row.isNull(4) ? Subject() : Subject::sourceLine(row.integer(4), static_cast<int>(row.integer(1)))});
    }
    return table;
}

} // namespace warpline
