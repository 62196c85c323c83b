// Which launches are counted.
#pragma once

#include "collectors/opencl/programs.h"
#include "collectors/runtime/counted_launches.h"

namespace warpline::collect::opencl {

/// Call it once for each launch. Builds of one source with the same options share a kernel's quota.
bool isToBeCounted(const std::string& kernel, const Build* build);

/// For a launch that was to be counted, and that the driver refused.
void takeBackLaunch(const std::string& kernel, const Build* build);

/// Records why, and leaves the kernel's later launches alone.
void giveUpCounting(const std::string& kernel, const Build* build, std::string_view reason);

} // namespace warpline::collect::opencl
