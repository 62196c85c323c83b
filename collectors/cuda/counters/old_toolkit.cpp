// Stands in for the instruments where the toolkit's headers lack them.
#include "collectors/cuda/counters/instruments.h"

namespace warpline::collect::cuda {

std::unique_ptr<Instrument> countInstructions(CUcontext /*context*/)
{
    throw Refusal("Warpline was built with a CUDA toolkit before 12.6, which counting needs.");
}

std::unique_ptr<Instrument> countInHardware(CUcontext context)
{
    return countInstructions(context);
}

void requireFreeCounters(CUcontext /*context*/) {}

std::unique_ptr<Instrument> sampleInstructions(CUcontext context, std::int64_t /*expectedNs*/)
{
    return countInstructions(context);
}

} // namespace warpline::collect::cuda
