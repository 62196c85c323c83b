// Some ranks, or some threads of a team, have more to do than the others, which wait for them.
#include "advisor/rules/rules.h"
#include "model/analysis/ranks.h"
#include "model/analysis/regions.h"

#include <algorithm>

namespace warpline::rules {
namespace {

constexpr double leastImbalance = 0.15;
constexpr Nanoseconds leastGainNs = 10'000'000;

bool isWorthIt(const Evidence& evidence, Nanoseconds gainNs)
{
    return gainNs >= std::max(leastGainNs, scaled(evidence.recording().facts().durationNs, worthwhileShare));
}

} // namespace

std::vector<Advice> unevenRanks(const Evidence& evidence)
{
    bool isCut = false;
    auto ranks = rankTimesOf(evidence.recording(), {.mostRead = evidence.mostEvents()}, isCut);
    std::erase_if(ranks, [](const RankTime& rank) { return rank.communicationNs() == 0; });
    if (ranks.size() < 2 || isCut) {
        return {};
    }
    // All end together, so the rank that communicates least has the most work. That holds in a profile too.
    const auto [busiest, idlest] = std::ranges::minmax(ranks, {}, &RankTime::communicationNs);
    Nanoseconds sumNs = 0;
    for (const RankTime& rank : ranks) {
        sumNs += rank.communicationNs();
    }
    const Nanoseconds gainNs = (sumNs / std::ssize(ranks)) - busiest.communicationNs();
    if (!isWorthIt(evidence, gainNs) ||
        (busiest.workNs != unknown && gainNs < scaled(busiest.workNs, leastImbalance))) {
        return {};
    }
    const std::string call = idlest.longestCallName != 0 ? evidence.recording().name(idlest.longestCallName) : "NCCL";
    return {
        {.subjectName = call,
         .subject = subjectOfStack(evidence, idlest.longestCallStack),
         .stack = idlest.longestCallStack,
         .change = {{"load-balance.ranks", "Move work from rank {0} to the others.", {std::to_string(busiest.rank)}}},
         .evidence = {{"load-balance.rank-times",
                       "Rank {0} spends {1} communicating or waiting, mostly in {2}, and rank {3} only {4}.",
                       {std::to_string(idlest.rank), formatDuration(idlest.communicationNs()), call,
                        std::to_string(busiest.rank), formatDuration(busiest.communicationNs())}}},
         .gainNs = gainNs,
         .isUpperBound = true}};
}

std::vector<Advice> unevenThreads(const Evidence& evidence)
{
    bool isCut = false;
    std::vector<Advice> found;
    for (const Region& region : regionsOf(evidence.recording(), {}, isCut)) {
        if (region.name != "omp parallel" || !isWorthIt(evidence, region.mostUnevenNs) ||
            region.meanNs > scaled(region.busiestNs, 1 - leastImbalance)) {
            continue;
        }
        const double imbalance = 1 - (static_cast<double>(region.meanNs) / static_cast<double>(region.busiestNs));
        found.push_back(
            {.subjectName = region.name,
             .subject = subjectOfStack(evidence, region.stack),
             .stack = region.stack,
             .change = {{"load-balance.threads", "Spread this region's work evenly over its threads."},
                        {"load-balance.schedule", "For a loop, try schedule(dynamic) or schedule(guided)."}},
             .evidence = {{"load-balance.thread-times",
                           "The busiest of {0} threads works for {1}, and the mean one for {2}.",
                           {formatCount(region.threads), formatDuration(region.busiestNs),
                            formatDuration(region.meanNs)}}},
             .current = imbalance,
             .gainNs = region.mostUnevenNs,
             .isUpperBound = true});
    }
    return found;
}

} // namespace warpline::rules
