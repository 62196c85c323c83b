// What only CUDA kernels have: counts of instructions, samples with stall reasons, and hardware counters.
#pragma once

#include "model/analysis/counters/counted_kernels.h"

namespace warpline {

/// Gives the lines their instructions and samples, and the kernel its hardware counters. They come from other launches
/// than the counts where the kernel could not be rehearsed.
void addMachineCode(CountedKernel& kernel, const Recording& recording, const Filter& filter);

/// That of the kernel's first launch in the range that has any, on one device or on any.
std::optional<HardwareCounts> hardwareCountsOf(const Recording& recording, RowId kernel, const Filter& filter,
                                               std::int64_t device = unknown);

/// What a warp waits for, in a few words. A reason that is not known stays as CUPTI has it.
std::string describeStall(const std::string& reason);

} // namespace warpline
