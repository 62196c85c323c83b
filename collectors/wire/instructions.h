// What CUPTI tells of the machine instructions of a CUDA kernel. The recorder maps them to lines.
#pragma once

#include "collectors/wire/records.h"

namespace warpline::wire {

/// `function` is a property list: its `name`, and the id of its `cubin`.
struct InstructionCounts {
    Id function;
    std::int64_t offset;
    std::int64_t warps;
    std::int64_t threads;
    std::int64_t predicatedOn; ///< The threads in which it had an effect.
    std::int64_t globalThreads;
    std::int64_t sharedThreads;
    std::int64_t divergent; ///< This and the sectors are -1 with --no-warps.
    std::int64_t sectors;
    std::int64_t idealSectors;
};
static_assert(sizeof(InstructionCounts) == 80);

struct InstructionSamples {
    Id function;
    std::int64_t offset;
    Id reason; ///< Why the warp did not issue it, in CUPTI's word.
    std::int64_t samples;
};
static_assert(sizeof(InstructionSamples) == 32);

struct Measurements {
    Id counts = 0;               ///< An array of InstructionCounts.
    Id samples = 0;              ///< An array of InstructionSamples.
    std::int64_t hardwareNs = 0; ///< Of the run that the rest is from, or 0 where there was none.
    std::int64_t dramReadBytes = 0;
    std::int64_t dramWrittenBytes = 0;
    double occupancy = 0;
};

/// A CUDA launch that ran under one of CUPTI's instruments. Its tail is that of a Launch.
struct MeasuredLaunch {
    static constexpr Type type = Type::MeasuredLaunch;
    Header header;
    Work work;
    LaunchShape shape;
    Measurements found;
};
static_assert(sizeof(MeasuredLaunch) == 160);

} // namespace warpline::wire
