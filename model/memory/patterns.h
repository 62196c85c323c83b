// The strides of a trace, and how many of its accesses straddle two cache lines.
#pragma once

#include "model/memory/trace.h"

namespace warpline {

struct TimedAddress {
    std::uint64_t address;
    std::uint32_t interval;
};

/// The boxes of a trace that have the same strides. The other figures are those of the largest.
struct StridePattern {
    std::vector<std::int64_t> strides;
    std::vector<std::int64_t> trips;
    bool isIrregular = false; ///< It is the rest, which has no strides in common.
    bool tripsVary = false;
    std::uint64_t accesses = 0;
    std::uint64_t start = 0;
    std::uint32_t firstInterval = UINT32_MAX;
    std::uint32_t lastInterval = 0;
    std::vector<TimedAddress> landmarks; ///< Some addresses of each box, by which to name what it reaches.
};

struct TraceSummary {
    std::vector<StridePattern> patterns; ///< The most frequent first.
    std::uint64_t accesses = 0;
    std::uint64_t tuples = 0;
    std::uint64_t splitAccesses = 0;
};

TraceSummary summarise(const AddressTrace& trace, std::uint64_t accessBytes);

/// "8*i1 + 217600*i2 + 1088*i3", where i1 is the outermost level. A level that does not move is left out.
std::string formatStrides(std::span<const std::int64_t> strides);

} // namespace warpline
