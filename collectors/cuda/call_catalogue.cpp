#include "collectors/cuda/call_catalogue.h"

#include <algorithm>

namespace warpline::collect::cuda {
namespace {

using wire::CallCategory;

struct Prefix {
    std::string_view text;
    CallCategory category;
};

// Without "cu" or "cuda". The first match counts.
constexpr auto prefixes = std::to_array<Prefix>({
    {"Launch", CallCategory::Launch},
    {"GraphLaunch", CallCategory::Launch},
    {"Memcpy", CallCategory::Transfer},
    {"MemPrefetch", CallCategory::Transfer},
    {"Memset", CallCategory::Memory},
    {"Malloc", CallCategory::Memory},
    {"Free", CallCategory::Memory},
    {"HostAlloc", CallCategory::Memory},
    {"HostRegister", CallCategory::Memory},
    {"HostUnregister", CallCategory::Memory},
    {"MemAlloc", CallCategory::Memory},
    {"MemFree", CallCategory::Memory},
    {"MemHostAlloc", CallCategory::Memory},
    {"MemHostRegister", CallCategory::Memory},
    {"MemHostUnregister", CallCategory::Memory},
    {"MemCreate", CallCategory::Memory},
    {"MemRelease", CallCategory::Memory},
    {"MemMap", CallCategory::Memory},
    {"MemUnmap", CallCategory::Memory},
    {"ArrayCreate", CallCategory::Memory},
    {"Array3DCreate", CallCategory::Memory},
    {"ArrayDestroy", CallCategory::Memory},
    {"DeviceSynchronize", CallCategory::Wait},
    {"ThreadSynchronize", CallCategory::Wait},
    {"CtxSynchronize", CallCategory::Wait},
    {"StreamSynchronize", CallCategory::Wait},
    {"EventSynchronize", CallCategory::Wait},
    {"StreamWaitEvent", CallCategory::Wait},
    {"ModuleLoad", CallCategory::Build},
    {"LibraryLoad", CallCategory::Build},
    {"LinkComplete", CallCategory::Build},
    {"GraphInstantiate", CallCategory::Build},
    {"StreamBeginCapture", CallCategory::Other},
    {"StreamEndCapture", CallCategory::Other},
    {"DevicePrimaryCtxRetain", CallCategory::Other},
    {"CtxCreate", CallCategory::Other},
    {"DeviceReset", CallCategory::Other},
});

struct NamedEffect {
    std::string_view name;
    Effect effect;
};

constexpr auto effects = std::to_array<NamedEffect>({
    {"cuLaunchKernel", Effect::LaunchesKernel},
    {"cuLaunchKernelEx", Effect::LaunchesKernel},
    {"cuLaunchCooperativeKernel", Effect::LaunchesKernel},
    {"cuStreamBeginCapture", Effect::BeginsCapture},
    {"cuStreamBeginCaptureToGraph", Effect::BeginsCapture},
    {"cuStreamEndCapture", Effect::EndsCapture},
    {"cuStreamSynchronize", Effect::WaitsForStream},
    {"cuStreamWaitEvent", Effect::MakesStreamWait},
    {"cuMemAlloc", Effect::AllocatesDevice},
    {"cuMemAllocAsync", Effect::AllocatesDevice},
    {"cuMemAllocFromPoolAsync", Effect::AllocatesDevice},
    {"cuMemAllocPitch", Effect::AllocatesPitched},
    {"cuMemAllocManaged", Effect::AllocatesManaged},
    {"cuMemAllocHost", Effect::AllocatesPinned},
    {"cuMemHostAlloc", Effect::AllocatesPinned},
    {"cuArrayCreate", Effect::AllocatesArray},
    {"cuArray3DCreate", Effect::AllocatesArray3d},
    {"cuMemHostRegister", Effect::PinsRange},
    {"cuMemMap", Effect::MapsDevice},
    {"cuMemFree", Effect::Frees},
    {"cuMemFreeAsync", Effect::Frees},
    {"cuMemFreeHost", Effect::Frees},
    {"cuMemHostUnregister", Effect::Frees},
    {"cuMemUnmap", Effect::Frees},
    {"cuArrayDestroy", Effect::Frees},
    {"cuMemcpy", Effect::Copies},
    {"cuMemcpyAsync", Effect::Copies},
    {"cuMemcpyHtoD", Effect::Copies},
    {"cuMemcpyHtoDAsync", Effect::Copies},
    {"cuMemcpyDtoH", Effect::Copies},
    {"cuMemcpyDtoHAsync", Effect::Copies},
    {"cuMemcpyDtoD", Effect::Copies},
    {"cuMemcpyDtoDAsync", Effect::Copies},
    {"cuMemcpyPeer", Effect::CopiesPeer},
    {"cuMemcpyPeerAsync", Effect::CopiesPeer},
    {"cuMemcpy2D", Effect::Copies2d},
    {"cuMemcpy2DUnaligned", Effect::Copies2d},
    {"cuMemcpy2DAsync", Effect::Copies2d},
    {"cuMemcpy3D", Effect::Copies3d},
    {"cuMemcpy3DAsync", Effect::Copies3d},
});

constexpr auto loadingPrefixes =
    std::to_array<std::string_view>({"cuKernelSet", "cuKernelGetAttribute", "cuKernelGetFunction", "cuFuncLoad",
                                     "cuLibrary", "cuModuleLoad", "cuModuleUnload"});

// Or memory that CUPTI's checkpoint is not known to save.
constexpr auto sharingPrefixes = std::to_array<std::string_view>(
    {"cuMemAllocManaged", "cuMemAllocHost", "cuMemHostAlloc", "cuMemHostRegister", "cuMemMap", "cuIpc", "cuGraphics",
     "cuCtxEnablePeerAccess", "cuImportExternal", "cuMemPoolCreate", "cuMemPoolImport", "cuMemPoolSetAccess", "cuSurf",
     "cuStreamWaitValue", "cuStreamBatchMemOp", "cuGreenCtx"});

} // namespace

CallKind classify(std::string_view cuptiName)
{
    const std::size_t start = cuptiName.find_first_not_of('_');
    CallKind kind{.name = cuptiName.substr(0, cuptiName.find('_', start))};
    if (start == std::string_view::npos) {
        return kind;
    }
    // nvcc compiles <<<>>> to __cudaLaunchKernel.
    if (kind.name == "__cudaLaunchKernel") {
        kind.name.remove_prefix(start);
    }
    if (!kind.name.starts_with("cu")) {
        return kind;
    }
    const std::string_view stem = kind.name.substr(kind.name.starts_with("cuda") ? 4 : 2);
    for (const Prefix& prefix : prefixes) {
        if (!kind.traced && stem.starts_with(prefix.text)) {
            kind.category = prefix.category;
            kind.traced = true;
        }
    }
    for (const NamedEffect& known : effects) {
        kind.effect = known.name == kind.name ? known.effect : kind.effect;
    }
    const auto begins = [&kind](std::string_view prefix) { return kind.name.starts_with(prefix); };
    kind.mayLoad = std::ranges::any_of(loadingPrefixes, begins);
    kind.sharesMemory = std::ranges::any_of(sharingPrefixes, begins);
    kind.perThreadStream = cuptiName.find("_ptsz") != std::string_view::npos;
    if (kind.name.starts_with("cuMemsetD")) {
        kind.effect = Effect::Fills;
    }
    return kind;
}

} // namespace warpline::collect::cuda
