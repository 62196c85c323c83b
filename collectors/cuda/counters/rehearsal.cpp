#include "collectors/cuda/counters/rehearsal.h"

#include "collectors/cuda/counters/cubins.h"
#include "collectors/cuda/driver_calls.h"
#include "collectors/runtime/buffers.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/spool.h"

#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace warpline::collect::cuda {
namespace {

using NV::Cupti::Checkpoint::CUpti_Checkpoint;

/// The checkpoint has a library of its own, beside CUPTI's.
bool callCheckpoint(const char* name, CUpti_Checkpoint& checkpoint)
{
    static void* const library = [] {
        Dl_info place{};
        dladdr(reinterpret_cast<void*>(cupti.cuptiSubscribe), &place);
        const std::string path = place.dli_fname != nullptr ? place.dli_fname : "";
        return dlopen((path.substr(0, path.rfind('/') + 1) + "libcheckpoint.so").c_str(), RTLD_NOW | RTLD_LOCAL);
    }();
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    dlerror();
    return function != nullptr &&
           reinterpret_cast<CUptiResult (*)(CUpti_Checkpoint*)>(function)(&checkpoint) == CUPTI_SUCCESS;
}

/// With HMM or ATS, a kernel can use any memory of the host's.
bool mayTakeHostMemory(const LaunchCall& launch, CUfunction function)
{
    CUdevice device{};
    int reachesHost = 0;
    callDriver("cuCtxGetDevice", &device);
    callDriver("cuDeviceGetAttribute", &reachesHost, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, device);
    if (reachesHost == 0 || launch.extra != nullptr) {
        return reachesHost != 0;
    }
    const auto pageBytes = static_cast<std::uint64_t>(getpagesize());
    for (std::size_t position = 0, offset = 0, bytes = 0;
         launch.arguments != nullptr && callDriver("cuFuncGetParamInfo", function, position, &offset, &bytes);
         ++position) {
        for (std::size_t start = 0; start + sizeof(void*) <= bytes; start += sizeof(void*)) {
            std::uint64_t word = 0;
            std::memcpy(&word, static_cast<const char*>(launch.arguments[position]) + start, sizeof(word));
            if (unsigned char state = 0;
                bufferAt(word).id == 0 && mincore(reinterpret_cast<void*>(word - (word % pageBytes)), 1, &state) == 0) {
                return true;
            }
        }
    }
    return false;
}

/// Else the checkpoint would go to the host's memory, and then to disk.
bool hasRoomForACopy()
{
    std::size_t free = 0;
    std::size_t total = 0;
    return callDriver("cuMemGetInfo_v2", &free, &total) && free > total / 5 * 3;
}

} // namespace

Rehearsal::Rehearsal(CUcontext context, const LaunchCall& launch, std::string_view kernel)
    : launch_(launch), checkpoint_{.structSize = CUpti_Checkpoint_STRUCT_SIZE, .ctx = context}
{
    if (!launch.isPlain || std::getenv("WARPLINE_NO_REHEARSAL") != nullptr) {
        return;
    }
    // A module loads lazily, and its variables are saved only if it has.
    CUfunction function = launch.kernel;
    if (int registers = 0; !callDriver("cuFuncGetAttribute", &registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function)) {
        callDriver("cuKernelGetFunction", &function, reinterpret_cast<CUkernel>(launch.kernel));
    }
    isSaved_ = callDriver("cuFuncLoad", function) && !mayCallOut(kernel) && !mayTakeHostMemory(launch, function) &&
               hasRoomForACopy() && callCheckpoint("cuptiCheckpointSave", checkpoint_);
}

Rehearsal::~Rehearsal()
{
    if (isSaved_) {
        shielded([this] { undo(); });
        callCheckpoint("cuptiCheckpointFree", checkpoint_);
    }
}

bool Rehearsal::run()
{
    const auto& [x, y, z] = launch_.grid;
    hasRun_ = callDriver("cuLaunchKernel", launch_.kernel, x, y, z, launch_.block[0], launch_.block[1],
                         launch_.block[2], launch_.dynamicSharedBytes, CUstream{}, launch_.arguments, launch_.extra) &&
              callDriver("cuCtxSynchronize");
    return hasRun_;
}

void Rehearsal::undo()
{
    if (std::exchange(hasRun_, false) && !callCheckpoint("cuptiCheckpointRestore", checkpoint_)) {
        warn("The device's memory could not be put back after a kernel was measured, so the program's results may be "
             "wrong. Set WARPLINE_NO_REHEARSAL=1, and record again.");
    }
}

} // namespace warpline::collect::cuda
