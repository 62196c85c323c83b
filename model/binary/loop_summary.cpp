#include "model/binary/loop_summary.h"

#include <algorithm>
#include <bit>

namespace warpline {
namespace {

// Round figures for the x86 cores of the last ten years.
constexpr double issueWidth = 4;
constexpr double loadPorts = 2;
constexpr double realPorts = 2;
constexpr double missedBranchCycles = 16;
constexpr double divideCycles = 6;

double latencyOf(const Instruction& one)
{
    constexpr std::array<double, 8> byWork{1, 3, 18, 3.5, 3.5, 4, 14, 2};
    const bool isCopy = std::string_view(one.mnemonic).find("mov") != std::string_view::npos;
    return isCopy ? 0 : byWork.at(static_cast<std::size_t>(one.work));
}

/// The cycles by which the longest chain of dependent instructions grows with each iteration.
double chainCycles(std::span<const Instruction* const> body)
{
    constexpr int rounds = 4;
    constexpr std::size_t vectorRegisters = 32;
    std::array<double, wire::registerCount + vectorRegisters> ready{};
    const auto forEach = [&ready](RegisterSet general, std::uint32_t vector, const auto& use) {
        for (std::uint64_t bits = (general & generalRegisters) | (std::uint64_t{vector} << wire::registerCount);
             bits != 0; bits &= bits - 1) {
            use(ready.at(static_cast<std::size_t>(std::countr_zero(bits))));
        }
    };
    double halfway = 0;
    for (int round = 0; round < 2 * rounds; ++round) {
        halfway = round == rounds ? std::ranges::max(ready) : halfway;
        for (const Instruction* one : body) {
            double start = 0;
            forEach(one->reads, one->vectorReads, [&start](double time) { start = std::max(start, time); });
            forEach(one->changes, one->vectorWrites, [&](double& time) { time = start + latencyOf(*one); });
        }
    }
    return (std::ranges::max(ready) - halfway) / rounds;
}

/// A branch inside the body is taken to be mispredicted whenever it goes its rarer way.
double missedBranches(const Function& function, Ordinal block, Ordinal loop, std::span<const double> shares)
{
    const std::vector<Ordinal>& next = function.blocks[block].successors;
    const auto staysInside = [&](Ordinal one) { return function.blocks[one].loop == loop; };
    if (shares.empty() || next.size() < 2 || !std::ranges::all_of(next, staysInside)) {
        return 0;
    }
    double rarest = shares[block];
    for (const Ordinal one : next) {
        rarest = std::min({rarest, shares[one],
                           function.blocks[one].predecessors.size() == 1 ? shares[block] - shares[one] : rarest});
    }
    return std::max(rarest, 0.0);
}

} // namespace

LoopSummary summarise(const Function& function, Ordinal loop, std::span<const double> shares)
{
    LoopSummary summary;
    std::array<double, 6> cycles{};
    const auto cyclesOf = [&cycles](CoreLimit limit) -> double& { return cycles.at(static_cast<std::size_t>(limit)); };
    std::vector<const Instruction*> body;
    std::map<int, double> widths;
    for (const Ordinal block : function.loops[loop].blocks) {
        const double share = function.blocks[block].loop != loop ? 0 : shares.empty() ? 1 : shares[block];
        cyclesOf(CoreLimit::Branches) +=
            share > 0 ? missedBranches(function, block, loop, shares) * missedBranchCycles : 0;
        for (const Instruction& one : function.instructionsOf(block)) {
            if (share <= 0 || one.operation == Operation::Nop) {
                continue;
            }
            summary.instructions += share;
            summary.loads += one.memory.isRead ? share : 0;
            summary.stores += one.memory.isWritten ? share : 0;
            summary.bytes += ((one.memory.isRead ? share : 0) + (one.memory.isWritten ? share : 0)) * one.memory.bytes;
            summary.flops += share * one.flops;
            summary.calls += one.isCall() ? share : 0;
            const bool divides = one.work == WorkClass::Divide || one.work == WorkClass::RealDivide;
            cyclesOf(CoreLimit::Division) += divides ? share * divideCycles : 0;
            cyclesOf(CoreLimit::Arithmetic) += one.work >= WorkClass::RealAdd ? share / realPorts : 0;
            // Arithmetic decides the width where there is any, since scalar code too copies 16 bytes at a time.
            widths[one.vectorBytes] += one.flops > 0 ? 1000 * share : one.vectorBytes > 0 ? share : 0;
            body.insert(body.end(), share >= 0.5 ? 1 : 0, &one);
        }
    }
    const auto widest = std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; });
    summary.vectorBytes = widest != widths.end() ? widest->first : 0;
    cyclesOf(CoreLimit::Issue) = std::max(summary.instructions / issueWidth, 1.0);
    cyclesOf(CoreLimit::Accesses) = std::max(summary.loads / loadPorts, summary.stores);
    cyclesOf(CoreLimit::Chain) = summary.calls > 0 ? 0 : chainCycles(body);
    summary.limit = static_cast<CoreLimit>(std::ranges::max_element(cycles) - cycles.begin());
    const double missed = std::exchange(cyclesOf(CoreLimit::Branches), 0);
    summary.cycles = std::ranges::max(cycles) + missed;
    return summary;
}

} // namespace warpline
