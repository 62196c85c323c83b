// Writes each loop that ran, with its counts, its summary and its instructions.
#include "model/binary/loop_summary.h"
#include "model/capture/probes/probe_run.h"

namespace warpline {
namespace {

using TallyRole = ProbeTally::Role;
using TallyCounts = std::map<std::pair<TallyRole, Address>, std::int64_t>;

std::int64_t countOf(const TallyCounts& counts, TallyRole role, Address address)
{
    const auto found = counts.find({role, address});
    return found != counts.end() ? found->second : unknown;
}

void writeLoop(ProbeRun& run, ProbedModule& module, std::size_t number, Ordinal index, const TallyCounts& counts)
{
    const Function& function = module.binary->function(number);
    const Loop& loop = function.loops[index];
    const Address header = function.addressOf(loop.header);
    const std::int64_t visits = countOf(counts, TallyRole::Block, header);
    const std::int64_t iterations =
        visits != unknown ? visits - std::max<std::int64_t>(countOf(counts, TallyRole::ExitAtTop, header), 0) : unknown;
    std::vector<double> shares(iterations > 0 ? function.blocks.size() : 0);
    Database& database = run.destination.database;
    for (const Ordinal block : loop.blocks) {
        const std::int64_t executions = countOf(counts, TallyRole::Block, function.addressOf(block));
        if (iterations > 0) {
            shares[block] = block == loop.header ? 1
                                                 : static_cast<double>(std::max<std::int64_t>(executions, 0)) /
                                                       static_cast<double>(iterations);
        }
        for (const Instruction& one :
             function.blocks[block].loop == index ? function.instructionsOf(block) : std::span<const Instruction>()) {
            const auto [name, file, line] = run.placeOf(module.binary->sourceOf(one.address));
            database.run("INSERT OR IGNORE INTO host_instruction VALUES(?, ?, ?, ?, ?, ?, ?, ?)", module.name,
                         static_cast<std::int64_t>(one.address), std::int64_t{one.length},
                         static_cast<std::int64_t>(header), module.binary->textOf(one), file, line, executions);
        }
    }
    const LoopSummary summary = summarise(function, index, shares);
    const auto [name, file, line] = run.placeOf(module.binary->sourceOfLoop(function, index));
    Query row = database.query(
        "INSERT OR IGNORE INTO host_loop VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        module.name, static_cast<std::int64_t>(header),
        loop.parent != none ? static_cast<std::int64_t>(function.addressOf(function.loops[loop.parent].header))
                            : unknown,
        run.destination.catalogue.name(module.binary->name(number)), name, file, line, std::int64_t{loop.depth},
        std::int64_t{loop.isInnermost ? 1 : 0}, countOf(counts, TallyRole::LoopEntry, header), iterations,
        std::int64_t{summary.vectorBytes}, summary.limit);
    for (const double value : {summary.instructions, summary.loads, summary.stores, summary.bytes, summary.flops,
                               summary.calls, summary.cycles}) {
        row.bindReal(value);
    }
    row.next();
}

} // namespace

void writeLoops(ProbeRun& run, ProbedModule& module)
{
    TallyCounts counts;
    std::set<Address> ran;
    for (const ProbeTally& tally : module.manifest.tallies) {
        if (tally.role > TallyRole::ExitAtTop) {
            continue;
        }
        std::int64_t& count = counts[{tally.role, tally.address}];
        for (const ThreadBlock& block : run.blocks) {
            count += static_cast<std::int64_t>((block.at<std::uint64_t>(tally.slot) / tally.divisor) % (1ULL << 54U));
        }
        if (tally.role == TallyRole::LoopEntry && count > 0) {
            ran.insert(tally.address);
        }
    }
    for (const auto& [owner, header] : run.tracedLoops) {
        if (owner == &module) {
            ran.insert(header);
        }
    }
    std::set<std::pair<std::size_t, Ordinal>> loops;
    for (const Address header : ran) {
        const std::size_t number = module.binary->survey().outlineAt(header).value_or(0);
        const Function& function = module.binary->function(number);
        const Ordinal block = function.blockAt(header);
        for (Ordinal loop = block != none ? function.blocks[block].loop : none; loop != none;
             loop = function.loops[loop].parent) {
            loops.emplace(number, loop);
        }
    }
    for (const auto& [number, loop] : loops) {
        writeLoop(run, module, number, loop, counts);
    }
}

} // namespace warpline
