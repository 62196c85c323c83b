// From what a twin has left in its buffers to the counts on each line.
#pragma once

#include "collectors/wire/twin.h"

#include <span>

namespace warpline::collect::opencl {

struct TwinOutput {
    std::span<const std::uint64_t> sums;
    std::span<const std::uint32_t> log;
    std::size_t ownRows;
    std::uint64_t workItems;
    std::uint32_t warpWidth;
};

/// One for each of the plan's places, with the index of its file for an id.
std::vector<wire::LineCounts> lineCountsOf(const wire::TwinPlan& plan, const TwinOutput& output);

} // namespace warpline::collect::opencl
