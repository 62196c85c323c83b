// The work-items of a warp often disagree at a branch, so the warp runs both of its sides with lanes idle.
#include "advisor/line_advice.h"
#include "advisor/rules/rules.h"

namespace warpline::rules {
namespace {

constexpr double leastDivergentShare = 0.25;
constexpr double leastGuardedShare = 0.2;

/// Compilers turn a shorter side into a selection, which does not diverge.
constexpr std::int64_t leastWorkPerEvaluation = 4;

/// One warp at the edge of the data is no pattern.
constexpr std::int64_t fewestPerLaunch = 2;

} // namespace

std::vector<Advice> divergence(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (const CountedKernel& kernel : evidence.counted()) {
        const auto guardedShare = [work = kernel.total.work()](const Counts& counts) {
            return std::min(1.0, static_cast<double>(counts[Counter::GuardedWork]) / work);
        };
        const auto shareToWin = [&](const Counts& counts) {
            const double divergent = counts.divergentShare(kernel.warpWidth);
            const bool matters = divergent >= leastDivergentShare && guardedShare(counts) >= leastGuardedShare &&
                                 counts[Counter::Divergent] >= fewestPerLaunch * kernel.launches &&
                                 counts[Counter::GuardedWork] / leastWorkPerEvaluation >= counts.evaluations() / 2;
            return matters ? divergent * guardedShare(counts) / 2 : 0;
        };
        for (auto& [line, advice] : adviceOnLines(evidence, kernel, shareToWin)) {
            const Counts& counts = line->counts;
            const auto place = placeOf(evidence, kernel, advice);
            const std::string width = formatCount(kernel.warpWidth);
            advice.current = counts[Counter::Divergent];
            advice.suggested = 0;
            advice.change =
                counts[Counter::LoopEntries] > 0
                    ? std::vector<Message>{{"divergence.loop", "Even out the loop on line {0} of {1} within a warp.",
                                            place},
                                           {"divergence.sort",
                                            "Sort the work by its length, or share a long loop among {0} work-items.",
                                            {width}}}
                    : std::vector<Message>{{"divergence.branch", "Make whole warps agree at line {0} of {1}.", place},
                                           {"divergence.group",
                                            "Order the work so that each {0} neighbouring work-items go the same way.",
                                            {width}}};
            advice.evidence.insert(
                advice.evidence.begin(),
                {"divergence.counted",
                 "A warp's work-items disagreed {0} times, in about {1} of its evaluations. The branch guards an "
                 "estimated {2} of the kernel's work.",
                 {formatCount(counts[Counter::Divergent]), formatPercent(counts.divergentShare(kernel.warpWidth)),
                  formatPercent(guardedShare(counts))}});
            found.push_back(std::move(advice));
        }
    }
    return found;
}

} // namespace warpline::rules
