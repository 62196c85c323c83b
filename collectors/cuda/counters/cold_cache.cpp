#include "collectors/cuda/counters/cold_cache.h"

#include "collectors/cuda/driver_calls.h"

#include <array>

namespace warpline::collect::cuda {
namespace {

// It only reads. A fill or a copy would leave dirty lines, which the next kernel would be seen to write.
constexpr const char* sweepCode = R"ptx(
.version 6.3
.target sm_75
.address_size 64
.visible .entry warplineSweep(.param .u64 start)
{
    .reg .u32 block, lane, word;
    .reg .u64 base, address;
    ld.param.u64 base, [start];
    mov.u32 block, %ctaid.x;
    mov.u32 lane, %tid.x;
    mad.lo.u32 lane, block, 256, lane;
    mad.wide.u32 address, lane, 32, base;
    ld.volatile.global.u32 word, [address];
    ret;
}
)ptx";
constexpr unsigned threadsPerBlock = 256;
constexpr unsigned bytesPerBlock = threadsPerBlock * 32;

thread_local bool isEmptying = false;

} // namespace

void emptyTheCache()
{
    isEmptying = true;
    CUdevice device{};
    int cacheBytes = 0;
    callDriver("cuCtxGetDevice", &device);
    callDriver("cuDeviceGetAttribute", &cacheBytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, device);
    const unsigned blocks = 2 * static_cast<unsigned>(cacheBytes) / bytesPerBlock;
    CUmodule module = nullptr;
    if (blocks > 0 && callDriver("cuModuleLoadData", &module, static_cast<const void*>(sweepCode))) {
        CUfunction sweep = nullptr;
        CUdeviceptr memory = 0;
        if (callDriver("cuModuleGetFunction", &sweep, module, "warplineSweep") &&
            callDriver("cuMemAlloc_v2", &memory, std::size_t{blocks} * bytesPerBlock)) {
            std::array<void*, 1> arguments{&memory};
            callDriver("cuLaunchKernel", sweep, blocks, 1U, 1U, threadsPerBlock, 1U, 1U, 0U, CUstream{},
                       arguments.data(), static_cast<void**>(nullptr));
            callDriver("cuCtxSynchronize");
            callDriver("cuMemFree_v2", memory);
        }
        callDriver("cuModuleUnload", module);
    }
    isEmptying = false;
}

bool isEmptyingTheCache()
{
    return isEmptying;
}

} // namespace warpline::collect::cuda
