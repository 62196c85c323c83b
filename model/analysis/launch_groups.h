// A recording's launches, grouped by kernel, device and shape: what occupancy, advice and tuning work on.
#pragma once

#include "model/kernels/kernel_traits.h"
#include "model/recording/recording.h"

namespace warpline {

struct LaunchGroup {
    RowId name = 0;
    RowId kernel = 0;
    std::int64_t device = unknown;
    Extent items{1, 1, 1};
    bool hasBlock = false; ///< False where the driver chose the block, and did not tell.
    LaunchConfig config;

    RowId firstLaunch = 0;
    RowId stack = 0; ///< Of the launches that took longest.
    std::int64_t launches = 0;
    Nanoseconds totalNs = 0;
    Nanoseconds medianNs = 0; ///< Of a sample.
    bool onlyInGraphs = true;
    bool isInstrumented = false; ///< All its launches are, so it has no time.

    [[nodiscard]] Extent grid() const { return gridFor(items, config.block); }
};

/// Of the first `mostLaunches`. The one with the most time comes first.
std::vector<LaunchGroup> launchGroups(const Recording& recording, RowId mostLaunches = 4'000'000);

/// One launch as a group of its own, without reading any other.
std::optional<LaunchGroup> groupOfLaunch(const Recording& recording, RowId launch);

/// From a row that has items_x to items_z, block_x to block_z, registers and shared_bytes, from column `first` on.
void readShape(LaunchGroup& group, const Query& row, int first);

/// From the kernel's source where the recording has it, from its signature, and from its counters.
KernelTraits traitsOf(const Recording& recording, RowId kernel, RowId stack);

/// What the time model needs. `onItsDevice` says whether the group's time was measured on the model's device.
KernelProfile profileOf(const LaunchGroup& group, const KernelTraits& traits, bool onItsDevice);

/// The user cannot change the launches of cuBLAS, PyTorch and their like.
bool isLibraryLaunch(const Recording& recording, RowId stack);

/// The same by the kernel's name, for imported launches, which have no native call stack.
bool isLibraryKernel(std::string_view name);

} // namespace warpline
