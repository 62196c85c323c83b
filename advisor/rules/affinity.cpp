// Threads that share much data run far apart, on other sockets or under other caches.
#include "advisor/rules/rules.h"

#include <fmt/core.h>

namespace warpline::rules {
namespace {

constexpr double storeWeight = 4; // A line that is stored to moves again and again, and one that is only loaded once.
constexpr double leastSharedPart = 0.01;
constexpr double mostCostLeft = 0.8;
constexpr std::size_t mostThreads = 256;

SharingWeights weightsOf(const ThreadSharing& process)
{
    SharingWeights weights(process.numbers.size(), std::vector<double>(process.numbers.size()));
    for (const auto& [loaders, storers, lines] : process.sharers) {
        std::map<std::size_t, bool> stores;
        for (const auto* list : {&loaders, &storers}) {
            for (const std::size_t thread : *list) {
                stores[thread] = list == &storers;
            }
        }
        for (const auto& [one, first] : stores) {
            for (const auto& [other, second] : stores) {
                weights[one][other] +=
                    one != other ? static_cast<double>(lines) * (first || second ? storeWeight : 1) : 0;
            }
        }
    }
    return weights;
}

/// Where threads are not bound, the system may put any two on any two processors.
double costUnbound(const Topology& topology, const SharingWeights& weights)
{
    double distance = 0;
    for (const Topology::Cpu& cpu : topology.cpus) {
        distance += &cpu != topology.cpus.data() ? distanceBetween(topology.cpus[0], cpu) : 0;
    }
    const std::vector<const Topology::Cpu*> together(weights.size(), topology.cpus.data());
    return costOf(weights, together) * distance / static_cast<double>(topology.cpus.size() - 1);
}

} // namespace

std::vector<Advice> affinity(const Evidence& evidence)
{
    const auto processes = threadSharing(evidence.recording());
    // Ranks would each need places of their own, which is their launcher's business.
    if (processes.size() != 1 || processes[0].numbers.size() < 2 || processes[0].numbers.size() > mostThreads) {
        return {};
    }
    const ThreadSharing& process = processes[0];
    const auto topology =
        evidence.givenTopology() ? std::optional(*evidence.givenTopology()) : recordedTopology(evidence.recording());
    const SharingWeights weights = weightsOf(process);
    const auto best = topology ? placeBySharing(*topology, weights) : std::vector<const Topology::Cpu*>();
    std::int64_t sharedBytes = 0;
    for (const auto& sharers : process.sharers) {
        sharedBytes += 64 * sharers.lines;
    }
    if (best.empty() ||
        static_cast<double>(sharedBytes) < leastSharedPart * static_cast<double>(process.workingSetBytes)) {
        return {};
    }
    const auto seen = evidence.givenTopology() ? decltype(best)() : process.placesOn(*topology, true);
    const double before = seen.empty() ? costUnbound(*topology, weights) : costOf(weights, seen);
    if (costOf(weights, best) >= mostCostLeft * before) {
        return {};
    }
    std::string places;
    for (const Topology::Cpu* cpu : best) {
        places += fmt::format("{}{{{}}}", places.empty() ? "" : ",", cpu->number);
    }
    Advice advice{.subjectName = "OMP_PLACES"};
    advice.suggested = places;
    advice.change = {{"affinity.places", "Set OMP_PLACES=\"{0}\" and OMP_PROC_BIND=close.", {places}},
                     {"affinity.bandwidth",
                      "A program that is bound by memory bandwidth may do better spread out, so compare the times."}};
    const std::vector figures{formatBytes(sharedBytes), formatPercent(costOf(weights, best) / before)};
    advice.evidence = {
        seen.empty()
            ? Message{"affinity.unbound",
                      "The threads share {0}. It would travel an estimated {1} as far as between unbound threads.",
                      figures}
            : Message{"affinity.seen", "The threads share {0}. It would travel an estimated {1} as far as in this run.",
                      figures}};
    return {advice};
}

} // namespace warpline::rules
