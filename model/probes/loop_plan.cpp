// The probes of --loops: a count for each way into a loop, and for each block in one.
#include "model/binary/affine_loop.h"
#include "model/probes/draft.h"

#include <algorithm>

namespace warpline {
namespace {

bool mayRunInHandlers(const ElfFile& file)
{
    return !file.isProgram || std::ranges::any_of(file.imports, [](const auto& import) {
        return import.second.ends_with("signal") || import.second.ends_with("sigaction") || import.second == "sigset";
    });
}

/// A count in memory would take a short loop several cycles a trip. Where a register counts, it is read at the end.
bool countByRegister(Draft& draft, FunctionPlan& plan, const Function& function, Ordinal loop)
{
    const auto affine = analyseAffine(function, loop);
    if (!affine || affine->counter == noRegister) {
        return false;
    }
    const Loop& whole = function.loops[loop];
    const Slot mark = draft.slots.take();
    const Slot slot = draft.slots.take();
    planProgress(draft, plan, function, loop, {mark, affine->counter},
                 ProgressProbe{slot, {mark, affine->counter, affine->counterIsNarrow, affine->step < 0}});
    for (const Ordinal block : whole.blocks) {
        if (function.dominates(block, whole.latches.front())) {
            draft.manifest.tallies.push_back({.role = ProbeTally::Role::Block,
                                              .slot = slot,
                                              .address = function.addressOf(block),
                                              .divisor = static_cast<std::uint64_t>(std::abs(affine->step))});
        }
    }
    return true;
}

} // namespace

void planProgress(Draft& draft, FunctionPlan& plan, const Function& function, Ordinal loop, MarkProbe mark,
                  Probe atExit)
{
    Probes entering{mark};
    Probes leaving{std::move(atExit)};
    // A signal handler that runs the loop which it interrupted puts that visit's mark back.
    if (mayRunInHandlers(draft.binary.file())) {
        const Slot kept = draft.slots.take();
        entering.insert(entering.begin(), CopyProbe{mark.slot, kept});
        leaving.emplace_back(CopyProbe{kept, mark.slot});
    }
    for (const Edge& edge : entriesOf(function, loop)) {
        std::ranges::copy(entering, std::back_inserter(plan.edges[edge]));
    }
    Probes& probes = plan.edges[exitsOf(function, loop).front()];
    probes.insert(probes.begin(), leaving.begin(), leaving.end());
}

std::vector<bool> chosenLoops(Binary& binary, std::size_t function, const NameFilter& filter)
{
    const Function& whole = binary.function(function);
    const bool isChosen = !whole.loops.empty() && filter(binary.name(function));
    std::vector<bool> chosen;
    for (const Loop& loop : whole.loops) {
        const Address test = whole.instructions[whole.blocks[loop.latches.front()].last].address;
        chosen.push_back(isChosen || (loop.parent != none && chosen[loop.parent]) ||
                         std::ranges::any_of(binary.framesAt(test), filter, &SourceFrame::function));
    }
    return chosen;
}

void planLoops(Draft& draft, std::size_t function, const NameFilter& filter)
{
    const Function& whole = draft.binary.function(function);
    const std::vector<bool> chosen = chosenLoops(draft.binary, function, filter);
    FunctionPlan* plan = std::ranges::find(chosen, true) != chosen.end() ? draft.planOf(function) : nullptr;
    for (Ordinal loop = 0; plan != nullptr && loop < std::ssize(whole.loops); ++loop) {
        if (!chosen[loop]) {
            continue;
        }
        const Ordinal header = whole.loops[loop].header;
        const Slot entries = draft.addTally(ProbeTally::Role::LoopEntry, whole.addressOf(header));
        for (const Edge& edge : entriesOf(whole, loop)) {
            plan->edges[edge].emplace_back(CountProbe{entries});
        }
        for (const Edge& edge : testsAtTop(whole, loop) ? exitsOf(whole, loop) : std::vector<Edge>()) {
            if (edge.first == header) {
                plan->edges[edge].emplace_back(
                    CountProbe{draft.addTally(ProbeTally::Role::ExitAtTop, whole.addressOf(header))});
            }
        }
        const bool hasCounter = countByRegister(draft, *plan, whole, loop);
        for (const Ordinal block : whole.loops[loop].blocks) {
            if (whole.blocks[block].loop == loop &&
                !(hasCounter && whole.dominates(block, whole.loops[loop].latches.front()))) {
                plan->blockCounts.emplace(block, draft.addTally(ProbeTally::Role::Block, whole.addressOf(block)));
            }
        }
    }
}

} // namespace warpline
