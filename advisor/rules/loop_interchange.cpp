// An inner loop jumps from cache line to cache line, while an outer one would walk along them.
#include "advisor/rules/rules.h"
#include "model/memory/patterns.h"

#include <cmath>
#include <numeric>

namespace warpline::rules {
namespace {

constexpr auto wholeLine = static_cast<std::int64_t>(lineBytes);
constexpr double mostTrafficLeft = 0.51;

/// `level` counts from the innermost.
std::int64_t strideAt(const AccessPattern& pattern, std::size_t level)
{
    const std::vector<std::int64_t>& strides = pattern.strides.value();
    return std::abs(strides[strides.size() - 1 - level]);
}

/// How far a pattern moves in so many accesses. Rows that follow each other without a gap are one level of it, so its
/// levels need not be another's. One that ends before is taken to stay as it is.
std::int64_t strideOver(const AccessPattern& pattern, double accesses)
{
    constexpr double nearlyAll = 0.8;
    for (std::size_t level = 0; level < pattern.trips.size(); ++level) {
        const auto trips =
            static_cast<double>(std::max<std::int64_t>(pattern.trips[pattern.trips.size() - 1 - level], 1));
        if (accesses < nearlyAll * trips) {
            return std::llround(std::min(static_cast<double>(strideAt(pattern, level)) * accesses, 1e18));
        }
        accesses = std::max(std::round(accesses / trips), 1.0);
    }
    return strideAt(pattern, 0);
}

/// The bytes of cache lines that the loop would go through with this level of a pattern innermost.
double trafficAt(const LoopAccesses& loop, const AccessPattern& pattern, std::size_t level)
{
    const double inside = std::accumulate(pattern.trips.end() - static_cast<std::ptrdiff_t>(level), pattern.trips.end(),
                                          1.0, std::multiplies<double>());
    return std::accumulate(loop.patterns.begin(), loop.patterns.end(), 0.0, [&](double sum, const AccessPattern& one) {
        const std::int64_t stride = level == 0 ? strideAt(one, 0) : strideOver(one, inside);
        return sum + (static_cast<double>(one.accesses) * static_cast<double>(std::min(stride, wholeLine)));
    });
}

/// The levels inside go through more lines than a first cache of 64 sets and 8 ways keeps until the next trip.
bool losesItsLines(const LoopAccesses& loop, const AccessPattern& pattern, std::size_t level)
{
    constexpr std::int64_t wayBytes = 4096;
    // An unrolled loop shares the lines out among its instructions.
    std::set<std::uint64_t> firstLines;
    for (const AccessPattern& one : loop.patterns) {
        firstLines.insert((one.strides == pattern.strides ? one : pattern).starts[0] / lineBytes);
    }
    auto lines = static_cast<double>(firstLines.size());
    for (std::size_t inner = 0; inner < level; ++inner) {
        lines *= strideAt(pattern, inner) >= wholeLine
                     ? static_cast<double>(pattern.trips[pattern.trips.size() - 1 - inner])
                     : 1;
    }
    const std::int64_t sets = wayBytes / std::max(std::gcd(strideAt(pattern, 0), wayBytes), wholeLine);
    return lines >= static_cast<double>(8 * sets);
}

} // namespace

std::vector<Advice> loopInterchange(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (const LoopAccesses& loop : evidence.hostLoops()) {
        const AccessPattern* worst = nullptr;
        std::size_t best = 0;
        double trafficLeft = mostTrafficLeft;
        for (const AccessPattern& pattern : loop.patterns) {
            for (std::size_t level = 1; level < pattern.trips.size() && strideAt(pattern, 0) >= wholeLine; ++level) {
                const bool walksAlong = strideAt(pattern, level) > 0 && strideAt(pattern, level) < wholeLine;
                const double left = walksAlong ? trafficAt(loop, pattern, level) / trafficAt(loop, pattern, 0) : 1;
                if (left < trafficLeft && losesItsLines(loop, pattern, level)) {
                    trafficLeft = left;
                    worst = &pattern;
                    best = level;
                }
            }
        }
        if (worst == nullptr) {
            continue;
        }
        Advice advice = loop.aboutLoop();
        advice.current = strideAt(*worst, 0);
        advice.suggested = strideAt(*worst, best);
        const std::string trips = formatCount(worst->trips[worst->trips.size() - 1 - best]);
        const bool hasLines =
            best < loop.nest.size() && loop.nest[best].line > 0 && loop.nest[best].line != loop.nest[0].line;
        advice.change = {
            hasLines ? Message{"loop-interchange.lines",
                               "Make the loop on line {0} the innermost, inside the one on line {1}.",
                               {std::to_string(loop.nest[best].line), std::to_string(loop.nest[0].line)}}
                     : Message{"loop-interchange.trips", "Make the outer loop of {0} trips the innermost.", {trips}},
            {"loop-interchange.check", "That is right only if its iterations do not depend on each other's order."}};
        advice.evidence = {{"loop-interchange.pattern",
                            "Each access takes another cache line of {0}, in the pattern {1}.",
                            {objectOf(*worst), formatStrides(worst->strides.value())}},
                           {"loop-interchange.traffic",
                            "The nest has {0} of the traced accesses, and would go through {1} of the lines.",
                            {formatPercent(loop.share), formatPercent(trafficLeft)}}};
        found.push_back(std::move(advice));
    }
    return found;
}

} // namespace warpline::rules
