#include "model/kernels/sass_lines.h"

#include "model/kernels/sass_operations.h"

#include <algorithm>
#include <climits>

namespace warpline {
namespace {

using wire::Counter;

class Branches {
public:
    Branches(const CountedFunction& function, const std::vector<wire::LineCounts>& operations)
        : function_(function), code_(function.code), workBefore_{0}
    {
        for (const wire::LineCounts& one : operations) {
            workBefore_.push_back(workBefore_.back());
            for (std::size_t index = 0; index < one.values.size(); ++index) {
                workBefore_.back() += wire::weightOf(static_cast<Counter>(index)) * one.values.at(index);
            }
        }
    }

    /// Nothing for an instruction that is no conditional branch.
    void count(wire::LineCounts& sum, std::size_t index) const
    {
        const SassInstruction& branch = code_[index];
        const bool exits = branch.opcode() == "EXIT";
        const bool hasOperand = branch.text.find(',') != std::string::npos;
        // BRA.DIV and BRA.CONV ask whether the warp is together, which is no condition of the source's.
        if (!(exits || (branch.opcode() == "BRA" && branch.target)) || !(branch.isPredicated() || hasOperand) ||
            branch.hasModifier("DIV") || branch.hasModifier("CONV") || index + 1 >= code_.size()) {
            return;
        }
        const wire::InstructionCounts& own = function_.counts[index];
        const std::int64_t stayed = code_[index + 1].isTarget
                                        ? own.threads - own.predicatedOn
                                        : std::min(function_.counts[index + 1].threads, own.threads);
        const bool loops = branch.target && *branch.target <= index;
        const bool jumpIsTaken = loops || isJumpTheCondition(index);
        sum[Counter::BranchTaken] = jumpIsTaken ? own.threads - stayed : stayed;
        sum[Counter::BranchNotTaken] = own.threads - sum[Counter::BranchTaken];
        sum[Counter::LoopEntries] = loops ? stayed : 0;
        sum[Counter::LoopTrips] = loops ? own.threads : 0;
        sum[Counter::GuardedWork] = own.warps > 0 ? guardedWork(index) : 0;
        sum[Counter::Divergent] = exits ? partedAtExit(index, own.threads - stayed) : own.divergent;
        sum.divergentIsEstimate = exits && sum[Counter::Divergent] > 0 ? 1 : 0;
    }

private:
    /// The first line after the branch's own, in the straight code from `start`.
    [[nodiscard]] int firstLineFrom(std::size_t start, SassLine branch) const
    {
        int first = INT_MAX;
        for (std::size_t index = start; index < code_.size() && (index == start || !code_[index].isTarget); ++index) {
            const SassLine& place = function_.lines[index];
            first = place.file == branch.file && place.line > branch.line ? std::min(first, place.line) : first;
            if (code_[index].opcode() == "BRA" || code_[index].opcode() == "EXIT") {
                break;
            }
        }
        return first;
    }

    /// The compiler turns conditions round as it likes. The side that comes first in the source is the condition's.
    [[nodiscard]] bool isJumpTheCondition(std::size_t index) const
    {
        if (!function_.returnsAt) {
            return true;
        }
        const SassLine place = function_.lines[index];
        const auto target = code_[index].target;
        if (!target) {
            return function_.returnsAt(place);
        }
        // A body on the branch's own line, as a loop's or a short if's, lies before whatever it jumps to.
        const int following = firstLineFrom(index + 1, place);
        return following != INT_MAX && firstLineFrom(*target, place) < following && endOfElse(index) > *target;
    }

    /// Where both sides of a forward branch meet again.
    [[nodiscard]] std::size_t endOfElse(std::size_t index) const
    {
        const std::size_t target = std::min(code_[index].target.value_or(code_.size()), code_.size());
        const SassInstruction& last = code_[std::max(target, index + 1) - 1];
        if (last.isPredicated() || (last.opcode() != "BRA" && last.opcode() != "EXIT")) {
            return target;
        }
        return std::clamp(last.target.value_or(code_.size()), target, code_.size());
    }

    [[nodiscard]] std::int64_t guardedWork(std::size_t index) const
    {
        const std::size_t target = code_[index].target.value_or(code_.size());
        const std::size_t from = std::min(target, index + 1);
        const std::size_t to = target <= index ? index : endOfElse(index);
        std::int64_t work = workBefore_[to] - workBefore_[from];
        for (std::size_t call = from; call < to; ++call) {
            if (const auto callee = code_[call].target; callee >= to && code_[call].opcode() == "CALL") {
                std::size_t end = std::min(*callee, code_.size());
                const std::size_t start = end;
                while (end < code_.size() && code_[end++].opcode() != "RET") {
                }
                work += workBefore_[end] - workBefore_[start];
            }
        }
        return std::min(work, workBefore_.back());
    }

    /// CUPTI counts no divergence at an exit. Threads that left, and not with a whole warp, show the least there was.
    [[nodiscard]] std::int64_t partedAtExit(std::size_t index, std::int64_t left) const
    {
        const wire::InstructionCounts& own = function_.counts[index];
        const std::int64_t going = std::min(function_.counts[index + 1].warps, own.warps);
        const std::int64_t strays = left - ((own.warps - going) * 32);
        return std::clamp<std::int64_t>((strays + 30) / 31, 0, going);
    }

    const CountedFunction& function_;
    const SassFunction& code_;
    std::vector<std::int64_t> workBefore_;
};

void addTo(wire::LineCounts& sum, wire::LineCounts one)
{
    for (std::size_t index = 0; index < sum.values.size(); ++index) {
        std::int64_t& value = sum.values.at(index);
        const auto counter = static_cast<Counter>(index);
        const bool takesMost = counter == Counter::Executions || counter == Counter::GuardedWork;
        value = value == wire::notCounted ? value : takesMost ? std::max(value, one[counter]) : value + one[counter];
    }
    sum.divergentIsEstimate |= one.divergentIsEstimate;
    // Rows that start inside a sector waste a little too.
    if (const std::int64_t accesses = one[Counter::GlobalLoads] + one[Counter::GlobalStores];
        accesses > 0 && 3 * one[Counter::IdealSectors] < 2 * one[Counter::Sectors]) {
        sum.strideBytes = std::max(sum.strideBytes, wire::sectorBytes * one[Counter::Sectors] / accesses);
    }
}

} // namespace

void addLines(std::map<SassLine, wire::LineCounts>& sums, const CountedFunction& function, bool followsWarps)
{
    wire::LineCounts empty{.strideBytes = wire::notCounted};
    empty[Counter::ActiveItems] = empty[Counter::Ticks] = wire::notCounted;
    if (!followsWarps) {
        empty[Counter::Divergent] = empty[Counter::Sectors] = empty[Counter::IdealSectors] = wire::notCounted;
    }
    std::vector<wire::LineCounts> operations;
    std::ranges::transform(function.code, function.counts, std::back_inserter(operations), operationsOf);
    const Branches branches(function, operations);
    for (std::size_t index = 0; index < operations.size(); ++index) {
        if (wire::LineCounts& one = operations[index]; function.counts[index].warps > 0 || function.returnsAt) {
            one[Counter::Executions] = function.counts[index].threads;
            branches.count(one, index);
            one.divergentIsEstimate = followsWarps ? one.divergentIsEstimate : 0;
            one[Counter::Divergent] = std::max<std::int64_t>(one[Counter::Divergent], 0);
            addTo(sums.try_emplace(function.lines[index], empty).first->second, one);
        }
    }
}

} // namespace warpline
