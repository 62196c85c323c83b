// The collector's entry points: the two of a loader layer, and one for the preloaded fallback.
#include "collectors/opencl/driver.h"
#include "collectors/runtime/pytorch/autograd.h"
#include "collectors/runtime/spool.h"

#include <CL/cl_layer.h>
#include <algorithm>

namespace warpline::collect::opencl {

cl_icd_dispatch driver;

namespace {

constexpr cl_uint tableEntries = sizeof(cl_icd_dispatch) / sizeof(void*);

cl_icd_dispatch hooked;
std::atomic<bool> installed;

void* wrapExtension(const char* name, void* function)
{
    if (function != nullptr && name != nullptr) {
        shielded([&] { function = wrapCommandExtension(name, wrapQueueExtension(name, function)); });
    }
    return function;
}

/// Null when the collector already sits in another loader's path: it has one table of what lies below it.
const cl_icd_dispatch* install(const cl_icd_dispatch& below, cl_uint entries)
{
    if (installed.exchange(true)) {
        return nullptr;
    }
    std::memcpy(&driver, &below, std::min(entries, tableEntries) * sizeof(void*));
    hooked = driver;
    if (attach("opencl")) {
        pytorch::claimForwardPasses();
        for (const auto hook :
             {hookQueues, hookMemory, hookPrograms, hookKernels, hookTransfers, hookOperations, hookWaits}) {
            hook(hooked);
        }
        hooked.clGetExtensionFunctionAddress = [](const char* name) {
            return wrapExtension(name, driver.clGetExtensionFunctionAddress(name));
        };
        hooked.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
            return wrapExtension(name, driver.clGetExtensionFunctionAddressForPlatform(platform, name));
        };
    }
    return &hooked;
}

} // namespace
} // namespace warpline::collect::opencl

using namespace warpline::collect::opencl;

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

extern "C" cl_int clGetLayerInfo(cl_layer_info name, size_t capacity, void* value, size_t* size)
{
    const InfoRequest request{capacity, value, size};
    if (name == CL_LAYER_API_VERSION) {
        const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
        return request.answer(&version, sizeof(version));
    }
    return name == CL_LAYER_NAME ? request.answer("warpline", sizeof("warpline")) : CL_INVALID_VALUE;
}

extern "C" cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* below, cl_uint* ourEntries,
                              const cl_icd_dispatch** ours)
{
    if (below == nullptr || ourEntries == nullptr || ours == nullptr) {
        return CL_INVALID_VALUE;
    }
    // A second loader in the process shares the first one's hooks. Objects carry their vendor's table, so a call
    // reaches the right driver through either loader.
    install(*below, entries);
    *ours = &hooked;
    *ourEntries = std::min(entries, tableEntries);
    return CL_SUCCESS;
}

/// Returns the table to call through, or null when the loader has taken the collector as a layer.
extern "C" const cl_icd_dispatch* warplineWrapOpenCl(const cl_icd_dispatch* loader)
{
    return install(*loader, tableEntries);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
