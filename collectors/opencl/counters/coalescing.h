// How well the logged warps' global accesses coalesce.
#pragma once

#include "collectors/wire/twin.h"

#include <span>

namespace warpline::collect::opencl {

/// Sums over the requests in the log. A request is one access, made by the work-items of one warp together.
struct Coalescing {
    std::int64_t accesses = 0;
    std::int64_t sectors = 0;
    std::int64_t idealSectors = 0;               ///< Had the same bytes been next to each other.
    std::int64_t strideBytes = wire::notCounted; ///< Where most neighbours have the same.
};

Coalescing coalescingOf(const wire::TwinPlan& plan, std::size_t access, std::uint32_t warpWidth,
                        std::span<const std::uint32_t> log);

} // namespace warpline::collect::opencl
