#include "model/generator/tiling.h"

#include <algorithm>
#include <fmt/core.h>
#include <tuple>
#include <utility>

namespace warpline::generator {
namespace {

using uml::toText;
using uml::volumeOf;

constexpr std::int64_t mostChecked = std::int64_t{1} << 26U;

/// A dimension of the repetition space or of the pattern.
struct Direction {
    std::int64_t count;
    Shape vector;
};

std::vector<Direction> directionsOf(const Tiling& tiling)
{
    std::vector<Direction> directions;
    for (const auto& [shape, matrix] :
         {std::tie(tiling.pattern, tiling.fitting), std::tie(tiling.repetition, tiling.paving)}) {
        for (std::size_t index = 0; index < shape.size(); ++index) {
            directions.insert(directions.end(), shape[index] > 1 ? 1 : 0, {shape[index], matrix[index]});
        }
    }
    return directions;
}

/// The common case, which needs no counting: along each axis the steps are the digits of a number.
bool countsThroughAxes(const Tiling& tiling)
{
    std::vector<Direction> directions = directionsOf(tiling);
    for (std::size_t axis = 0; axis < tiling.array.size(); ++axis) {
        Shape step(tiling.array.size());
        step[axis] = 1;
        for (auto next = directions.end();
             (next = std::ranges::find(directions, step, &Direction::vector)) != directions.end();) {
            step[axis] *= next->count;
            directions.erase(next);
        }
        const std::int64_t first = tiling.origin[axis];
        if (tiling.clips() ? first > 0 || first + step[axis] < tiling.array[axis] : step[axis] != tiling.array[axis]) {
            return false;
        }
    }
    return directions.empty();
}

std::string elementAt(std::int64_t offset, const Shape& array)
{
    Shape index;
    for (const std::int64_t side : array) {
        index.push_back(offset % side);
        offset /= side;
    }
    return toText(index);
}

/// Negative for an element that is dropped.
std::int64_t offsetOf(const Shape& index, const Shape& array, bool clips)
{
    std::int64_t offset = 0;
    for (std::size_t axis = array.size(); axis-- > 0;) {
        const bool isInside = index[axis] >= 0 && index[axis] < array[axis];
        if (clips && !isInside) {
            return -1;
        }
        offset = (offset * array[axis]) +
                 (isInside ? index[axis] : ((index[axis] % array[axis]) + array[axis]) % array[axis]);
    }
    return offset;
}

/// False after the last.
bool advance(const std::vector<Direction>& directions, Shape& counters, Shape& index)
{
    for (std::size_t at = 0; at < directions.size(); ++at) {
        const bool wraps = ++counters[at] == directions[at].count;
        for (std::size_t axis = 0; axis < index.size(); ++axis) {
            index[axis] += directions[at].vector[axis] * (wraps ? 1 - directions[at].count : 1);
        }
        if (!wraps) {
            return true;
        }
        counters[at] = 0;
    }
    return false;
}

} // namespace

bool Tiling::clips() const
{
    return isOutput && volumeOf(repetition) * volumeOf(pattern) > volumeOf(array);
}

std::optional<std::string> complete(Tiling& tiling)
{
    const Shape zero(tiling.array.size());
    tiling.origin = tiling.origin.empty() ? zero : tiling.origin;
    if (tiling.origin.size() != zero.size()) {
        return fmt::format("its origin {} is no index into the array {}", toText(tiling.origin), toText(tiling.array));
    }
    for (const auto& [name, owner, shape, matrix] :
         {std::tuple("paving", "repetition space", &tiling.repetition, &tiling.paving),
          std::tuple("fitting", "pattern", &tiling.pattern, &tiling.fitting)}) {
        const std::string given = toText(*matrix);
        if (volumeOf(*shape) == 1) {
            matrix->assign(shape->size(), zero);
        } else if (zero.size() == 1 && matrix->size() == 1) { // {1,16} for {{1},{16}}
            const Shape numbers = std::exchange(*matrix, {}).front();
            std::ranges::transform(numbers, std::back_inserter(*matrix), [](std::int64_t one) { return Shape{one}; });
        }
        if (matrix->size() != shape->size() ||
            std::ranges::any_of(*matrix, [&zero](const Shape& one) { return one.size() != zero.size(); })) {
            return fmt::format("its {} {} needs a vector for each dimension of the {} {}, and in each vector a number "
                               "for each dimension of the array {}",
                               name, given, owner, toText(*shape), toText(tiling.array));
        }
    }
    return std::nullopt;
}

std::optional<std::string> coverageFault(const Tiling& tiling)
{
    const std::int64_t written = volumeOf(tiling.repetition) * volumeOf(tiling.pattern);
    if (written < volumeOf(tiling.array)) {
        return fmt::format("{} repetitions of the pattern {} write {} elements, and the array {} has {}",
                           toText(tiling.repetition), toText(tiling.pattern), written, toText(tiling.array),
                           volumeOf(tiling.array));
    }
    if (countsThroughAxes(tiling)) {
        return std::nullopt;
    }
    if (written > mostChecked) {
        return fmt::format("it does not plainly write each element of the array {} once, and only up to {} elements "
                           "are checked one by one",
                           toText(tiling.array), mostChecked);
    }
    const std::vector<Direction> directions = directionsOf(tiling);
    const bool clips = tiling.clips();
    std::vector<bool> isWritten(static_cast<std::size_t>(volumeOf(tiling.array)));
    Shape counters(directions.size());
    Shape index = tiling.origin;
    for (bool hasMore = true; hasMore; hasMore = advance(directions, counters, index)) {
        if (const std::int64_t offset = offsetOf(index, tiling.array, clips); offset >= 0) {
            if (isWritten[offset]) {
                return fmt::format("it writes element {} of the array {} twice", elementAt(offset, tiling.array),
                                   toText(tiling.array));
            }
            isWritten[offset] = true;
        }
    }
    const auto missed = std::find(isWritten.begin(), isWritten.end(), false);
    if (missed != isWritten.end()) {
        return fmt::format("it never writes element {} of the array {}",
                           elementAt(missed - isWritten.begin(), tiling.array), toText(tiling.array));
    }
    return std::nullopt;
}

} // namespace warpline::generator
