// A loop uses a few fields of each struct in an array, and moves the others through the caches with them.
#include "advisor/rules/rules.h"

namespace warpline::rules {
namespace {

constexpr std::int64_t smallestElement = 16;
constexpr std::int64_t largestElement = 512; // Beyond, it is more likely a matrix's row.
constexpr std::int64_t smallestWorkingSet = std::int64_t{256} << 10U;
constexpr double smallestArray = 64 << 10;

/// By one thread. A small array stays in the cache, however much else the loop goes through.
double bytesCovered(const AccessPattern& pattern)
{
    const std::vector<std::int64_t>& strides = pattern.strides.value();
    auto bytes = static_cast<double>(std::abs(strides.back()));
    for (std::size_t level = 0; level < strides.size(); ++level) {
        bytes *= strides[level] != 0 ? static_cast<double>(pattern.trips[level]) : 1;
    }
    return bytes;
}

} // namespace

std::vector<Advice> arraySplit(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (const LoopAccesses& loop : evidence.hostLoops()) {
        std::map<std::pair<std::string, std::int64_t>, std::vector<const AccessPattern*>> arrays;
        for (const AccessPattern& pattern : loop.patterns) {
            const std::int64_t stride = std::abs(pattern.strides.value().back());
            if (stride >= smallestElement && stride <= largestElement && loop.workingSetBytes >= smallestWorkingSet &&
                bytesCovered(pattern) >= smallestArray) {
                arrays[{objectOf(pattern), stride}].push_back(&pattern);
            }
        }
        for (const auto& [array, patterns] : arrays) {
            const auto& [object, stride] = array;
            std::vector<bool> isUsed(static_cast<std::size_t>(stride));
            std::int64_t accesses = 0;
            // A short run is still in the cache when the next loop comes for the other fields.
            bool returnsForRest =
                loop.objectsNearby.contains(object) && patterns[0]->trips.back() * stride < smallestWorkingSet;
            for (const AccessPattern* pattern : patterns) {
                accesses += pattern->accesses;
                for (const std::uint64_t start : pattern->starts) {
                    for (std::int64_t byte = 0; byte < std::min(pattern->bytes, stride); ++byte) {
                        isUsed[(start + static_cast<std::uint64_t>(byte)) % isUsed.size()] = true;
                    }
                }
                returnsForRest =
                    returnsForRest || std::ranges::any_of(pattern->strides.value(), [&](std::int64_t outer) {
                        return outer % stride != 0 && std::abs(outer) < stride;
                    });
            }
            const std::int64_t used = std::ranges::count(isUsed, true);
            if (2 * used > std::min<std::int64_t>(stride, 64) || returnsForRest || 4 * accesses < loop.accesses) {
                continue;
            }
            Advice advice = LoopAccesses::about(*patterns.front());
            advice.current = stride;
            advice.suggested = used;
            advice.change = {{"array-split.fields",
                              "Split {0}: give the fields that this loop uses an array of their own.",
                              {object}}};
            advice.evidence = {{"array-split.used",
                                "The loop uses {0} of every {1} bytes, over a working set of {2}.",
                                {std::to_string(used), std::to_string(stride), formatBytes(loop.workingSetBytes)}},
                               {"memory.share", "It has {0} of the traced accesses.", {formatPercent(loop.share)}}};
            found.push_back(std::move(advice));
        }
    }
    return found;
}

} // namespace warpline::rules
