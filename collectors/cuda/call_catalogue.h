// Sorts CUDA's functions by what they do. It goes by name, since each CUPTI version has more of them.
#pragma once

#include "collectors/wire/records.h"

#include <string_view>

namespace warpline::collect::cuda {

/// What the collector must learn from a driver function's parameters or its success.
enum class Effect : std::uint8_t {
    None,
    LaunchesKernel,
    BeginsCapture,
    EndsCapture,
    WaitsForStream,
    MakesStreamWait,
    AllocatesDevice,
    AllocatesPitched,
    AllocatesManaged,
    AllocatesPinned,
    AllocatesArray,
    AllocatesArray3d,
    PinsRange,
    MapsDevice,
    Frees,
    Copies,
    CopiesPeer,
    Copies2d,
    Copies3d,
    Fills,
};

struct CallKind {
    std::string_view name; ///< As the user writes it, without CUPTI's suffixes.
    wire::CallCategory category = wire::CallCategory::Other;
    Effect effect = Effect::None;
    bool traced = false;          ///< It launches, moves, allocates, loads or waits.
    bool perThreadStream = false; ///< Its default stream is the calling thread's.
    bool mayLoad = false;         ///< It may load a module while it holds a lock of the driver's.
    bool sharesMemory = false;    ///< After it, kernels may reach memory that is not only this context's.
};

/// `cuptiName` is like cudaMemcpyAsync_ptsz_v7000 or cuMemAlloc_v2, and must outlive the result.
CallKind classify(std::string_view cuptiName);

} // namespace warpline::collect::cuda
