// What one processor does between two messages: a tree of loops and branches over operations and array accesses.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace warpline::prediction {

inline constexpr std::size_t mostDepth = 12;

/// Of the loops around a place, outermost first.
using Counters = std::array<std::int64_t, mostDepth>;

constexpr std::int64_t floorDivide(std::int64_t number, std::int64_t positive)
{
    return (number / positive) - (number % positive < 0 ? 1 : 0);
}

struct Span {
    std::int64_t first;
    std::int64_t last;

    [[nodiscard]] std::int64_t count() const { return last >= first ? last - first + 1 : 0; }
};

/// For each counter.
using Box = std::array<Span, mostDepth>;

struct Affine {
    std::int64_t constant = 0;
    Counters factors{};

    [[nodiscard]] std::int64_t at(const Counters& counters) const;
    [[nodiscard]] Span over(const Box& box) const;

    /// A bit for each counter that it depends on.
    [[nodiscard]] unsigned mask() const;
};

struct Work {
    enum class Kind : std::uint8_t { Branch, Loop, Access, Operations, Measured };

    Kind kind = Kind::Branch;
    std::uint32_t part = 0;
    double amount = 1; ///< A branch's probability, a number of operations, or nanoseconds.
    std::string name;  ///< Of the operation or the resource.
    int line = 0;

    /// A loop's counter goes up by one from the largest of `firsts`, while `step` times it is at most all `lasts`.
    std::size_t depth = 0;
    std::vector<Affine> firsts;
    std::vector<Affine> lasts;
    std::int64_t step = 1;

    std::size_t array = 0;
    Affine address;

    std::vector<Work> body;
    unsigned boundsMask = 0; ///< The counters that the bounds of the loops inside depend on.
    unsigned usesMask = 0;   ///< The same, with those of the addresses inside.

    [[nodiscard]] Span tripsAt(const Counters& counters) const;

    /// Holds the trips at every point of the box. Clears `isExact` if those differ.
    [[nodiscard]] Span tripsOver(const Box& box, bool& isExact) const;

    /// Sets the masks, once the body is whole.
    void close();
};

/// Says how often each node runs, and for a loop its trips, in one call or as a sum of several. That is exact up to
/// 100,000 trips of loops that other bounds depend on, and beyond that it is from evenly spread ones.
void countExecutions(const Work& root, const std::function<void(const Work&, double)>& add);

} // namespace warpline::prediction
