#include "model/prediction/caches/strided_lines.h"

#include <algorithm>
#include <utility>

namespace warpline::prediction {
namespace {

constexpr std::int64_t mostOuterTrips = 4096;
constexpr std::int64_t mostOverlaps = 64;

/// The least x for which `factor * x` modulo `modulus` is from `low` to `high`, or -1. It takes Euclid's steps.
std::int64_t leastMultiple(std::int64_t factor, std::int64_t modulus, std::int64_t low, std::int64_t high)
{
    if (factor == 0) {
        return -1;
    }
    const std::int64_t below = low % factor;
    if (below == 0 || factor - below <= high - low) {
        return (low / factor) + (below > 0 ? 1 : 0);
    }
    const std::int64_t laps = leastMultiple(modulus % factor, factor, factor - below - (high - low), factor - below);
    return laps < 0 ? -1 : (low + (modulus * laps) + factor - 1) / factor;
}

} // namespace

StridedLines::StridedLines(const Affine& address, const Box& box, std::int64_t lineBytes)
    : lineBytes_(lineBytes), start_(address.over(box).first)
{
    auto* end = levels_.begin();
    for (std::size_t depth = 0; depth < mostDepth; ++depth) {
        if (address.factors[depth] != 0 && box[depth].count() > 1) {
            const Level level{std::abs(address.factors[depth]), box[depth].count()};
            auto* place = end++;
            for (; place != levels_.begin() && (place - 1)->stride > level.stride; --place) {
                *place = *(place - 1);
            }
            *place = level;
        }
    }
    for (const Level level : std::span(levels_.begin(), end)) {
        Level* inner = count_ > 0 ? &levels_[count_ - 1] : nullptr;
        if (inner == nullptr && level.stride - reach_ <= lineBytes) {
            reach_ += level.stride * (level.trips - 1);
        } else if (inner != nullptr && level.stride % inner->stride == 0 &&
                   level.stride <= inner->stride * inner->trips) {
            inner->trips += level.stride / inner->stride * (level.trips - 1);
        } else {
            levels_[count_++] = level;
        }
    }
}

bool StridedLines::contains(std::int64_t lineStart, std::int64_t start, std::size_t levels) const
{
    std::int64_t reach = reach_;
    if (levels == 0) {
        return start < lineStart + lineBytes_ && start + reach >= lineStart;
    }
    for (const Level& inner : std::span(levels_).first(levels - 1)) {
        reach += inner.stride * (inner.trips - 1);
    }
    const auto& [stride, trips] = levels_[levels - 1];
    const std::int64_t first = std::max<std::int64_t>(-floorDivide(start + reach - lineStart, stride), 0);
    const std::int64_t last =
        std::min({floorDivide(lineStart + lineBytes_ - 1 - start, stride), trips - 1, first + mostOverlaps});
    for (std::int64_t trip = first; trip <= last; ++trip) {
        if (contains(lineStart, start + (trip * stride), levels - 1)) {
            return true;
        }
    }
    return false;
}

void StridedLines::forEachInSet(std::int64_t line, std::int64_t sets, std::int64_t& steps,
                                const std::function<bool(std::int64_t)>& visit)
{
    // The longest level is solved for, and the others are gone through.
    const std::span levels = std::span(levels_).first(std::max<std::size_t>(count_, 1));
    levels[0] = count_ > 0 ? levels[0] : Level{0, 1};
    std::iter_swap(levels.begin(), std::ranges::max_element(levels, {}, &Level::trips));
    const std::int64_t way = sets * lineBytes_;
    const std::int64_t window = reach_ + lineBytes_;
    const auto modulo = [](std::int64_t number, std::int64_t modulus) {
        return number - (floorDivide(number, modulus) * modulus);
    };
    for (std::int64_t outer = 0; outer < mostOuterTrips; ++outer) {
        std::int64_t start = start_;
        std::int64_t rest = outer;
        for (const Level& level : levels.subspan(1)) {
            start += level.stride * (std::exchange(rest, rest / level.trips) % level.trips);
        }
        if (rest > 0) {
            return;
        }
        for (std::int64_t trip = 0; trip < levels[0].trips; ++trip) {
            ++steps;
            const std::int64_t phase = modulo(start + (trip * levels[0].stride) + reach_ - (line * lineBytes_), way);
            const std::int64_t skipped =
                phase < window ? 0 : leastMultiple(levels[0].stride % way, way, way - phase, way - phase + window - 1);
            trip += skipped;
            if (skipped < 0 || trip >= levels[0].trips) {
                break;
            }
            const std::int64_t piece = start + (trip * levels[0].stride);
            const std::int64_t first = floorDivide(piece, lineBytes_);
            for (std::int64_t one = first + modulo(line - first, sets); one * lineBytes_ <= piece + reach_;
                 one += sets) {
                if (!visit(one)) {
                    return;
                }
            }
        }
    }
}

} // namespace warpline::prediction
