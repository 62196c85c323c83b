#include "model/memory/patterns.h"

#include <algorithm>
#include <bit>
#include <fmt/core.h>
#include <map>
#include <numeric>

namespace warpline {
namespace {

constexpr std::size_t mostPatterns = 4;
constexpr std::size_t mostCandidates = 4096;
constexpr std::uint64_t everyBoxUpTo = 16;
constexpr double leastShare = 0.02;

std::uint64_t splitsIn(const AccessBox& box, std::uint64_t bytes)
{
    std::uint64_t alignment = std::gcd(box.start % lineBytes, lineBytes);
    std::uint64_t grain = lineBytes;
    for (const Level& level : box.levels) {
        grain = level.isUnrolled ? grain : std::gcd(grain, static_cast<std::uint64_t>(level.stride) % lineBytes);
    }
    alignment = std::gcd(alignment, grain);
    if (bytes <= alignment) {
        return 0;
    }
    std::array<std::uint64_t, lineBytes> counts{}; // By the offset in a line.
    counts[box.start % lineBytes] = 1;
    for (const Level& level : box.levels) {
        const std::uint64_t stride = static_cast<std::uint64_t>(level.stride) % lineBytes;
        const std::uint64_t trips = level.isUnrolled ? 1 : level.trips;
        const std::uint64_t period = lineBytes / std::gcd(stride, lineBytes);
        const auto before = std::exchange(counts, {});
        for (std::uint64_t offset = box.start % grain; offset < lineBytes; offset += grain) {
            for (std::uint64_t trip = 0; trip < std::min(trips, period) && before[offset] != 0; ++trip) {
                counts[(offset + (trip * stride)) % lineBytes] +=
                    before[offset] * ((trips - trip + period - 1) / period);
            }
        }
    }
    return std::accumulate(counts.end() - static_cast<std::ptrdiff_t>(std::min(bytes - 1, lineBytes)), counts.end(),
                           std::uint64_t{0});
}

struct Candidate {
    StridePattern pattern;
    std::uint64_t largest = 0;

    std::uint64_t boxes = 0;

    /// Calls with one array after another can make a level, so its first, second and last trip may each be in another.
    void addLandmarks(const AccessBox& box)
    {
        ++boxes;
        if (boxes > everyBoxUpTo && boxes % std::bit_floor(boxes / everyBoxUpTo * 4) != 0) {
            return;
        }
        pattern.landmarks.push_back({box.start, box.firstInterval});
        for (const Level& level : box.levels.first(box.levels.empty() ? 0 : box.levels.size() - 1)) {
            for (const std::uint64_t trip : {std::uint64_t{1}, level.trips - 1}) {
                if (!level.isUnrolled && level.stride != 0 && trip < level.trips) {
                    pattern.landmarks.push_back(
                        {box.start + (trip * static_cast<std::uint64_t>(level.stride)), box.lastInterval});
                }
            }
        }
    }

    void add(const AccessBox& box)
    {
        const auto tripsOf = [](const Level& level) { return static_cast<std::int64_t>(level.trips); };
        pattern.tripsVary =
            pattern.tripsVary || (largest > 0 && !std::ranges::equal(pattern.trips, box.levels, {}, {}, tripsOf));
        if (box.accesses() > largest) {
            largest = box.accesses();
            pattern.start = box.start;
            pattern.trips.resize(box.levels.size());
            std::ranges::transform(box.levels, pattern.trips.begin(), tripsOf);
        }
        addLandmarks(box);
        pattern.accesses += box.accesses();
        pattern.firstInterval = std::min(pattern.firstInterval, box.firstInterval);
        pattern.lastInterval = std::max(pattern.lastInterval, box.lastInterval);
    }
};

/// Boxes that lack only outer levels, because those had fewer than three trips or were cut, go with the whole nest.
void absorbRemnants(std::vector<StridePattern>& patterns)
{
    for (StridePattern& remnant : patterns) {
        const auto whole = std::ranges::find_if(patterns, [&remnant](const StridePattern& other) {
            return other.accesses > 4 * remnant.accesses && other.strides.size() > remnant.strides.size() &&
                   !remnant.strides.empty() &&
                   std::equal(remnant.strides.rbegin(), remnant.strides.rend(), other.strides.rbegin());
        });
        if (whole != patterns.end()) {
            whole->accesses += std::exchange(remnant.accesses, 0);
            whole->tripsVary = true;
            std::ranges::copy(remnant.landmarks, std::back_inserter(whole->landmarks));
        }
    }
}

} // namespace

TraceSummary summarise(const AddressTrace& trace, std::uint64_t accessBytes)
{
    TraceSummary summary;
    std::map<std::vector<std::int64_t>, Candidate> candidates;
    Candidate& single = candidates[{}];
    std::vector<std::int64_t> strides;
    trace.forEachBox([&](const AccessBox& box) {
        summary.accesses += box.accesses();
        summary.tuples +=
            AccessBox{.levels = box.levels.first(box.levels.size() - (trace.form.step != 0 ? 1 : 0))}.accesses();
        summary.splitAccesses +=
            box.levels.empty() ? (box.start % lineBytes) + accessBytes > lineBytes ? 1 : 0 : splitsIn(box, accessBytes);
        strides.resize(box.levels.size());
        std::ranges::transform(box.levels, strides.begin(), &Level::stride);
        const bool hasRoom = candidates.size() < mostCandidates || box.accesses() > mostCandidates;
        (!strides.empty() && (hasRoom || candidates.contains(strides)) ? candidates[strides] : single).add(box);
        return true;
    });
    std::vector<StridePattern> all;
    for (auto& [key, candidate] : candidates) {
        all.emplace_back(std::move(candidate.pattern)).strides = key;
    }
    std::ranges::stable_sort(all, std::greater(), &StridePattern::accesses);
    absorbRemnants(all);
    StridePattern rest{.isIrregular = true};
    for (StridePattern& pattern : all) {
        const bool isFrequent =
            static_cast<double>(pattern.accesses) >= leastShare * static_cast<double>(summary.accesses);
        if (pattern.accesses > 0 && (summary.accesses == 1 || (!pattern.strides.empty() && isFrequent)) &&
            summary.patterns.size() < mostPatterns) {
            summary.patterns.push_back(std::move(pattern));
        } else if (pattern.accesses > 0) {
            rest.start = rest.accesses == 0 ? pattern.start : rest.start;
            rest.accesses += pattern.accesses;
            if (rest.landmarks.size() < everyBoxUpTo * everyBoxUpTo) {
                std::ranges::copy(pattern.landmarks, std::back_inserter(rest.landmarks));
            }
            rest.firstInterval = std::min(rest.firstInterval, pattern.firstInterval);
            rest.lastInterval = std::max(rest.lastInterval, pattern.lastInterval);
        }
    }
    summary.patterns.insert(summary.patterns.end(), rest.accesses > 0 ? 1 : 0, rest);
    std::ranges::stable_sort(summary.patterns, std::greater(), &StridePattern::accesses);
    return summary;
}

std::string formatStrides(std::span<const std::int64_t> strides)
{
    std::string text;
    for (std::size_t level = 1; const std::int64_t stride : strides) {
        if (stride != 0) {
            text += text.empty() ? fmt::format("{}*i{}", stride, level)
                                 : fmt::format(" {} {}*i{}", stride < 0 ? '-' : '+', std::abs(stride), level);
        }
        ++level;
    }
    return text.empty() ? "0" : text;
}

} // namespace warpline
