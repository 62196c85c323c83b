// CUPTI's three ways to look inside a kernel. They exclude each other, so each needs a run of its own.
#pragma once

#include "collectors/cuda/cupti_library.h"
#include "collectors/wire/instructions.h"

#include <memory>
#include <stdexcept>

namespace warpline::collect::cuda {

/// Its text is a sentence for the user.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// It measures what its context runs from its making until finish(), and is taken off when it is destroyed. The
/// context must be idle at each of these times. All may throw a Refusal.
class Instrument {
public:
    Instrument() = default;
    Instrument(const Instrument&) = delete;
    Instrument& operator=(const Instrument&) = delete;
    virtual ~Instrument() = default;

    virtual void finish(wire::Measurements& found) = 0;
};

/// Patches the kernel, and so counts nothing while CONCURRENT_KERNEL activity, which does that too, is on.
std::unique_ptr<Instrument> countInstructions(CUcontext context);

/// Occupancy and DRAM traffic, which fit in one pass.
std::unique_ptr<Instrument> countInHardware(CUcontext context);

/// Where another profiler holds the counters, a sampler fails in a way that breaks CUPTI and can crash the program.
void requireFreeCounters(CUcontext context);

/// Knows no function unless CONCURRENT_KERNEL activity is on. `expectedNs` sets the rate, and may be 0.
std::unique_ptr<Instrument> sampleInstructions(CUcontext context, std::int64_t expectedNs);

} // namespace warpline::collect::cuda
