// Neighbouring work-items use addresses that are apart, so a warp moves much more global memory than it needs.
#include "advisor/line_advice.h"
#include "advisor/rules/rules.h"

namespace warpline::rules {
namespace {

/// A row that starts inside a sector gives 80%, and is no reason to change a layout.
constexpr double mostCoalescing = 0.7;
constexpr double leastWastedShare = 0.1;

} // namespace

std::vector<Advice> uncoalesced(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (const CountedKernel& kernel : evidence.counted()) {
        const auto elementBytes = [](const Counts& counts) {
            return counts.globalBytes() / std::max<std::int64_t>(counts.globalAccesses(), 1);
        };
        const auto launch = std::ranges::find(evidence.launches(), kernel.name, &LaunchGroup::name);
        const auto shareToWin = [&](const Counts& counts) {
            const double wasted =
                static_cast<double>(counts.wastedSectors()) / static_cast<double>(kernel.total[Counter::Sectors]);
            // Where neighbours are adjacent, the waste is between the rows of a narrow block: a matter for block-size.
            const bool isNarrow = kernel.isMachineCode && launch != evidence.launches().end() &&
                                  counts.strideBytes != unknown &&
                                  counts.strideBytes * launch->config.block[0] <= wire::sectorBytes;
            const bool isApart =
                !isNarrow && (counts.strideBytes == unknown || std::abs(counts.strideBytes) > elementBytes(counts));
            return isApart && counts.coalescing().value_or(1) <= mostCoalescing && wasted >= leastWastedShare ? wasted
                                                                                                              : 0;
        };
        for (auto& [line, advice] : adviceOnLines(evidence, kernel, shareToWin)) {
            const Counts& counts = line->counts;
            advice.suggested = elementBytes(counts);
            advice.change = {{"uncoalesced.order",
                              "Let neighbouring work-items use neighbouring addresses on line {0} of {1}.",
                              placeOf(evidence, kernel, advice)}};
            const std::string needed = formatPercent(counts.coalescing().value_or(0));
            advice.evidence.insert(
                advice.evidence.begin(),
                kernel.isMachineCode
                    ? Message{"uncoalesced.counted", "The line needed {0} of the memory that it moved.", {needed}}
                    : Message{"uncoalesced.sectors",
                              "In a sample of warps, the line needed {0} of the memory that it moved.",
                              {needed}});
            if (counts.strideBytes == unknown) {
                advice.change.push_back(
                    {"uncoalesced.gather",
                     "They have no common stride: sort the indices, or fetch the data into local memory in order."});
            } else {
                advice.current = counts.strideBytes;
                const std::vector sizes{std::to_string(counts.strideBytes), std::to_string(elementBytes(counts))};
                advice.change.push_back(kernel.isMachineCode
                                            ? Message{"uncoalesced.apart",
                                                      "Their stride is at least {0} bytes, for elements of {1}: swap "
                                                      "the indices, transpose the array, "
                                                      "split its structs into arrays, or sort a gather's indices.",
                                                      sizes}
                                            : Message{"uncoalesced.layout",
                                                      "Their stride is {0} bytes, for elements of {1}: swap the "
                                                      "indices, transpose the array, or "
                                                      "split its structs into arrays.",
                                                      sizes});
            }
            found.push_back(std::move(advice));
        }
    }
    return found;
}

} // namespace warpline::rules
