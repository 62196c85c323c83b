#include "model/prediction/language/work_costs.h"

#include <algorithm>
#include <cmath>

namespace warpline::prediction {
namespace {

/// The part of a core that an operation keeps busy. Nothing for one that takes all of it, such as a call.
std::string_view unitOf(std::string_view operation)
{
    constexpr std::array<std::string_view, 9> own{"add",  "multiply", "flop",   "divide", "integer",
                                                  "load", "store",    "branch", "loop"};
    const auto* found = std::ranges::find(own, operation == "sqrt" ? "divide" : operation);
    return found != own.end() ? *found : "";
}

/// What can overlap: one part's work directly in a loop, or on one line outside all loops.
struct Stretch {
    std::map<std::string_view, double> unitNs;
    double cacheNs = 0;
    double memoryNs = 0;
};

using StretchKey = std::tuple<std::uint32_t, std::size_t, int>; ///< The part, the loop's number or 0, and the line.

void findStretches(const Work& work, std::size_t loop, std::map<const Work*, StretchKey>& keys)
{
    loop = work.kind == Work::Kind::Loop ? keys.size() + 1 : loop;
    keys[&work] = {work.part, loop, loop == 0 ? work.line : 0};
    std::ranges::for_each(work.body, [&](const Work& inner) { findStretches(inner, loop, keys); });
}

} // namespace

double overlappedNs(double oneNs, double otherNs, double overlap)
{
    const auto [least, most] = std::minmax(oneNs, otherNs);
    return overlap == 1 || least <= 0 ? oneNs + otherNs
                                      : most * std::pow(1 + std::pow(least / most, overlap), 1 / overlap);
}

double hiddenNs(double bothNs, double oneNs, double overlap)
{
    return overlap == 1 || oneNs >= bothNs ? std::max(bothNs - oneNs, 0.0)
                                           : bothNs * std::pow(1 - std::pow(oneNs / bothNs, overlap), 1 / overlap);
}

Times costsOf(const Work& root, std::span<const AccessMisses> misses, const Computer& computer)
{
    std::map<const Work*, StretchKey> keys;
    findStretches(root, 0, keys);
    std::map<StretchKey, Stretch> stretches;
    Times times;
    countExecutions(root, [&](const Work& work, double count) {
        if (work.kind == Work::Kind::Measured) {
            times[{work.part, work.name}] += count * work.amount;
        } else if (const auto cost = computer.operationNs.find(work.name); cost != computer.operationNs.end()) {
            const char* resource = work.name.starts_with("disk_")     ? "disk"
                                   : work.name.starts_with("memory_") ? "memory"
                                                                      : "cpu";
            const std::string_view unit = unitOf(work.name);
            (unit.empty() ? times[{work.part, resource}] : stretches[keys[&work]].unitNs[unit]) +=
                count * (work.kind == Work::Kind::Operations ? work.amount : 1) * cost->second;
        }
    });
    for (const AccessMisses& one : misses) {
        Stretch& stretch = stretches[keys[one.access]];
        for (std::size_t level = 0; level < one.misses.size(); ++level) {
            (level + 1 < one.misses.size() ? stretch.cacheNs : stretch.memoryNs) +=
                one.misses[level] * computer.missNs[level];
        }
    }
    for (const auto& [key, stretch] : stretches) {
        const std::uint32_t part = std::get<0>(key);
        double coreNs = 0;
        for (const auto& [unit, ns] : stretch.unitNs) {
            coreNs = overlappedNs(coreNs, ns, computer.overlap);
        }
        times[{part, "cpu"}] += coreNs;
        if (const double missesNs = stretch.cacheNs + stretch.memoryNs; missesNs > 0) {
            const double felt = (overlappedNs(coreNs, missesNs, computer.overlap) - coreNs) / missesNs;
            times[{part, "cache"}] += felt * stretch.cacheNs;
            times[{part, "memory"}] += felt * stretch.memoryNs;
        }
    }
    return times;
}

} // namespace warpline::prediction
