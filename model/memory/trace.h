// The addresses that one instruction used on one thread, kept as the nested loops of its stream.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace warpline {

inline constexpr std::uint64_t lineBytes = 64;

/// A constant plus multiples of some of a tuple's values.
struct TupleSum {
    static constexpr std::size_t mostTerms = 4;

    std::uint64_t constant = 0;
    std::array<std::uint64_t, mostTerms> factors{};
    std::array<std::uint8_t, 8> positions{};
};

/// How an instruction's addresses follow from a tuple. With a step of 0 a tuple is one access, at `next`. Otherwise it
/// is a whole run of a loop, whose last value is the trips times the step, and which ended one stride before `next`.
struct AccessForm {
    TupleSum next;
    TupleSum stride;
    std::int64_t step = 0;
};

struct Level {
    std::int64_t stride;
    std::uint64_t trips;
    bool isUnrolled = false; ///< What it holds changes from trip to trip, so each trip is a box of its own.
};

/// A rectangular nest of accesses.
struct AccessBox {
    std::uint64_t start;
    std::span<const Level> levels; ///< Outermost first.
    std::uint32_t firstInterval;
    std::uint32_t lastInterval;

    [[nodiscard]] std::uint64_t accesses() const;
};

/// Visitors return whether to go on, and the walks whether they reached the end. Damaged terms end a walk too.
struct AddressTrace {
    std::span<const std::uint64_t> terms;
    std::uint32_t width;
    AccessForm form;

    /// In the order of their use.
    bool forEachAddress(const std::function<bool(std::uint64_t)>& visit) const;

    /// All accesses once, but not in their order.
    bool forEachBox(const std::function<bool(const AccessBox&)>& visit) const;
};

/// As a recording stores them.
std::string packTerms(std::span<const std::uint64_t> terms);
std::vector<std::uint64_t> unpackTerms(std::string_view packed);

} // namespace warpline
