// Calls into CUPTI's profiler, whose functions each take one struct and are looked up only when --counters needs them.
#pragma once

#include "collectors/cuda/counters/instruments.h"

#include <cupti_profiler_target.h>

namespace warpline::collect::cuda {

/// False where it fails or is missing.
bool tryProfiler(const char* name, void* parameters);

/// Throws a Refusal instead.
void callProfiler(const char* name, void* parameters);

/// With the parameters' type checked against CUPTI's header.
#define WARPLINE_PROFILER(name, parameters)                                                                            \
    (static_cast<void>(sizeof(::name(&(parameters)))), callProfiler(#name, &(parameters)))
#define WARPLINE_TRY_PROFILER(name, parameters)                                                                        \
    (static_cast<void>(sizeof(::name(&(parameters)))), tryProfiler(#name, &(parameters)))

struct Chip {
    std::uint32_t device = 0;
    const char* name = nullptr;
};

/// Starts the profiler, if that is still to do.
Chip chipOf(CUcontext context);

} // namespace warpline::collect::cuda
