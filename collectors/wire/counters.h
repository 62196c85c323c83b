// What is counted on a line of a kernel.
#pragma once

#include "collectors/wire/records.h"

#include <cstddef>

namespace warpline::wire {

/// The count of an access is followed by its bytes.
enum class Counter : std::uint8_t {
    Executions,
    ActiveItems,
    GlobalLoads,
    GlobalLoadBytes,
    GlobalStores,
    GlobalStoreBytes,
    LocalLoads,
    LocalLoadBytes,
    LocalStores,
    LocalStoreBytes,
    PrivateLoads,
    PrivateLoadBytes,
    PrivateStores,
    PrivateStoreBytes,
    ConstantLoads,
    ConstantLoadBytes,
    ImageLoads,
    ImageStores,
    Atomics,
    Barriers,
    FlopsHalf,
    FlopsSingle,
    FlopsDouble,
    MathCalls,
    IntegerOps,
    BranchTaken,
    BranchNotTaken,
    Divergent,
    LoopEntries,
    LoopTrips,
    GuardedWork,
    Sectors,
    IdealSectors,
    Ticks,
};

/// The recording's columns, in the order of Counter.
inline constexpr std::array counterNames{"executions",       "active_items",
                                         "global_loads",     "global_load_bytes",
                                         "global_stores",    "global_store_bytes",
                                         "local_loads",      "local_load_bytes",
                                         "local_stores",     "local_store_bytes",
                                         "private_loads",    "private_load_bytes",
                                         "private_stores",   "private_store_bytes",
                                         "constant_loads",   "constant_load_bytes",
                                         "image_loads",      "image_stores",
                                         "atomics",          "barriers",
                                         "flops_half",       "flops_single",
                                         "flops_double",     "math_calls",
                                         "integer_ops",      "branch_taken",
                                         "branch_not_taken", "divergent",
                                         "loop_entries",     "loop_trips",
                                         "guarded_work",     "sectors",
                                         "ideal_sectors",    "ticks"};
static_assert(counterNames.size() == static_cast<std::size_t>(Counter::Ticks) + 1);

/// The work of one event, beside an integer operation. Where a device has no clock, time is shared out by these.
constexpr std::int64_t weightOf(Counter counter)
{
    switch (counter) {
    case Counter::Atomics:
        return 32;
    case Counter::MathCalls:
        return 16;
    case Counter::GlobalLoads:
    case Counter::GlobalStores:
    case Counter::ImageLoads:
    case Counter::ImageStores:
    case Counter::Barriers:
        return 8;
    case Counter::LocalLoads:
    case Counter::LocalStores:
    case Counter::FlopsDouble:
        return 2;
    case Counter::PrivateLoads:
    case Counter::PrivateStores:
    case Counter::ConstantLoads:
    case Counter::FlopsHalf:
    case Counter::FlopsSingle:
    case Counter::IntegerOps:
    case Counter::BranchTaken:
    case Counter::BranchNotTaken:
        return 1;
    default:
        return 0;
    }
}

inline constexpr std::int64_t notCounted = INT64_MIN;

/// The unit in which GPUs move global memory.
inline constexpr std::int64_t sectorBytes = 32;

/// One line in one launch.
struct LineCounts {
    Id file; ///< A property list with its `text`, and its `path` or the `folder` that it was built in.
    std::int64_t line;
    std::int64_t strideBytes; ///< Between neighbouring work-items, in the access that wastes most.
    std::int64_t divergentIsEstimate;
    std::array<std::int64_t, counterNames.size()> values;

    std::int64_t& operator[](Counter counter) { return values[static_cast<std::size_t>(counter)]; }
};
static_assert(sizeof(LineCounts) == 304);

} // namespace warpline::wire
