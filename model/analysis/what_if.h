// What the calculator needs of the selected kernel or launch.
#pragma once

#include "model/analysis/launch_groups.h"

namespace warpline {

struct WhatIfKernel {
    std::string name; ///< The short one.
    LaunchGroup launch;
    KernelTraits traits;
    Device device;
    std::optional<double> achievedOccupancy; ///< Where a launch of this shape was measured.
};

/// Its time is the median of the launches of that shape around this one, since a first launch is often slow.
std::optional<WhatIfKernel> whatIfOf(const Recording& recording, RowId launch);

/// A block of about `threads` in the style of `recorded`: as wide as it can stay, and as wide as a warp when it grows.
Extent blockLike(const Extent& recorded, const Extent& items, std::int64_t threads, std::int64_t warpSize);

} // namespace warpline
