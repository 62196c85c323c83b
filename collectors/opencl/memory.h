// Buffers, images and shared virtual memory, from allocation to release.
#pragma once

#include "collectors/opencl/devices.h"
#include "collectors/runtime/buffers.h"

#include <atomic>

namespace warpline::collect::opencl {

struct MemoryObject {
    struct Mapping {
        void* address;
        std::uint64_t bytes;
        bool copiesBack;
    };

    BufferRef buffer;
    bool readOnly = false;
    bool hostBacked = false;
    std::atomic<int> references = 1; ///< The program's own; the driver's count includes queued commands.
    std::atomic<const Device*> lastDevice = nullptr;
    std::vector<Mapping> mappings; ///< Guarded by registryMutex().
};

/// Null for a value that is no live memory object.
std::shared_ptr<MemoryObject> memoryOf(cl_mem handle);

/// Notes that `device` now has the object's contents, and returns its number.
wire::BufferId useOn(cl_mem handle, const Device& device);

std::uint64_t volumeOf(const size_t* region);
std::uint64_t imageBytes(cl_mem image, const size_t* region);

} // namespace warpline::collect::opencl
