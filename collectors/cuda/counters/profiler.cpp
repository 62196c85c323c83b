#include "collectors/cuda/counters/profiler.h"

#include <cupti_target.h>
#include <dlfcn.h>
#include <optional>
#include <vector>

namespace warpline::collect::cuda {
namespace {

std::optional<CUptiResult> resultOf(const char* name, void* parameters)
{
    const auto function = reinterpret_cast<CUptiResult (*)(void*)>(dlsym(cupti.library, name));
    dlerror();
    return function != nullptr ? std::optional(function(parameters)) : std::nullopt;
}

} // namespace

bool tryProfiler(const char* name, void* parameters)
{
    return resultOf(name, parameters) == CUPTI_SUCCESS;
}

void callProfiler(const char* name, void* parameters)
{
    const auto result = resultOf(name, parameters);
    if (!result) {
        throw Refusal("Counting needs the CUPTI of CUDA 12.6 or later. WARPLINE_CUPTI names another.");
    }
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
        throw Refusal("GPU counters need a permission. Run as root, or load the nvidia module with "
                      "NVreg_RestrictProfilingToAdminUsers=0.");
    }
    if (result != CUPTI_SUCCESS) {
        throw Refusal(std::string(name) + " answered " + describe(*result) +
                      ". Another profiler may hold the GPU's counters, or a sandbox may hide them.");
    }
}

void requireFreeCounters(CUcontext context)
{
    chipOf(context);
    CUpti_Profiler_GetCounterAvailability_Params asked{
        .structSize = CUpti_Profiler_GetCounterAvailability_Params_STRUCT_SIZE, .ctx = context};
    WARPLINE_PROFILER(cuptiProfilerGetCounterAvailability, asked);
    std::vector<std::uint8_t> image(asked.counterAvailabilityImageSize);
    asked.pCounterAvailabilityImage = image.data();
    WARPLINE_PROFILER(cuptiProfilerGetCounterAvailability, asked);
}

Chip chipOf(CUcontext context)
{
    static bool isStarted = false;
    if (!isStarted) {
        CUpti_Profiler_Initialize_Params start{.structSize = CUpti_Profiler_Initialize_Params_STRUCT_SIZE};
        WARPLINE_PROFILER(cuptiProfilerInitialize, start);
        isStarted = true;
    }
    std::uint32_t device = 0;
    cupti.cuptiGetDeviceId(context, &device);
    CUpti_Device_GetChipName_Params chip{.structSize = CUpti_Device_GetChipName_Params_STRUCT_SIZE,
                                         .deviceIndex = device};
    WARPLINE_PROFILER(cuptiDeviceGetChipName, chip);
    return {device, chip.pChipName};
}

} // namespace warpline::collect::cuda
