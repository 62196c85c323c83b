// Commands that are neither kernels nor copies: fills, migrations, markers, barriers and the like.
#include "collectors/opencl/enqueue.h"
#include "collectors/opencl/memory.h"

namespace warpline::collect::opencl {
namespace {

using wire::OperationKind;

template <typename Function, typename... Parameters>
cl_int plain(Literal call, Literal name, OperationKind kind, Function function, Parameters... arguments)
{
    const auto describe = [&](const Queue&) { return operation(name, kind); };
    return forward(call, CallCategory::Other, CL_FALSE, function, describe, arguments...);
}

void hookFills(cl_icd_dispatch& table)
{
    table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternBytes,
                                   size_t offset, size_t bytes, auto... rest) {
        const auto describe = [&](const Queue& on) {
            return operation("Fill", OperationKind::Fill, useOn(buffer, *on.device), bytes);
        };
        return forward("clEnqueueFillBuffer", CallCategory::Memory, CL_FALSE, driver.clEnqueueFillBuffer, describe,
                       queue, buffer, pattern, patternBytes, offset, bytes, rest...);
    };
    table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                                  const size_t* region, auto... rest) {
        const auto describe = [&](const Queue& on) {
            return operation("Fill", OperationKind::Fill, useOn(image, *on.device), imageBytes(image, region));
        };
        return forward("clEnqueueFillImage", CallCategory::Memory, CL_FALSE, driver.clEnqueueFillImage, describe, queue,
                       image, colour, origin, region, rest...);
    };
    table.clEnqueueSVMMemFill = [](cl_command_queue queue, void* address, const void* pattern, size_t patternBytes,
                                   size_t bytes, auto... rest) {
        const auto describe = [&](const Queue&) {
            return operation("Fill", OperationKind::Fill, bufferAt(addressOf(address)).id, bytes);
        };
        return forward("clEnqueueSVMMemFill", CallCategory::Memory, CL_FALSE, driver.clEnqueueSVMMemFill, describe,
                       queue, address, pattern, patternBytes, bytes, rest...);
    };
}

/// One command may move many buffers; the first stands for them.
Command migration(cl_mem_migration_flags flags, wire::BufferId first)
{
    return (flags & CL_MIGRATE_MEM_OBJECT_HOST) != 0
               ? operation("Migrate to host", OperationKind::MoveToHost, first)
               : operation("Migrate to device", OperationKind::MoveToDevice, first);
}

void hookPlacement(cl_icd_dispatch& table)
{
    table.clEnqueueMigrateMemObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                          cl_mem_migration_flags flags, auto... rest) {
        const auto describe = [&](const Queue& on) { return migration(flags, useOn(*objects, *on.device)); };
        return forward("clEnqueueMigrateMemObjects", CallCategory::Transfer, CL_FALSE,
                       driver.clEnqueueMigrateMemObjects, describe, queue, count, objects, flags, rest...);
    };
    table.clEnqueueSVMMigrateMem = [](cl_command_queue queue, cl_uint count, const void** addresses,
                                      const size_t* sizes, cl_mem_migration_flags flags, auto... rest) {
        const auto describe = [&](const Queue&) { return migration(flags, bufferAt(addressOf(*addresses)).id); };
        return forward("clEnqueueSVMMigrateMem", CallCategory::Transfer, CL_FALSE, driver.clEnqueueSVMMigrateMem,
                       describe, queue, count, addresses, sizes, flags, rest...);
    };
    table.clEnqueueSVMMap = [](cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* address,
                               size_t bytes, auto... rest) {
        const auto describe = [&](const Queue&) {
            return operation("Map", OperationKind::Map, bufferAt(addressOf(address)).id, bytes);
        };
        return forward("clEnqueueSVMMap", CallCategory::Transfer, blocking, driver.clEnqueueSVMMap, describe, queue,
                       blocking, flags, address, bytes, rest...);
    };
    table.clEnqueueSVMUnmap = [](cl_command_queue queue, void* address, auto... rest) {
        const auto describe = [&](const Queue&) {
            return operation("Unmap", OperationKind::Unmap, bufferAt(addressOf(address)).id);
        };
        return forward("clEnqueueSVMUnmap", CallCategory::Transfer, CL_FALSE, driver.clEnqueueSVMUnmap, describe, queue,
                       address, rest...);
    };
    table.clEnqueueSVMFree = [](cl_command_queue queue, cl_uint count, void** addresses, auto freeFunction,
                                auto... rest) {
        const auto describe = [&](const Queue&) {
            // The program's own function, if it gave one, frees them through clSVMFree.
            for (void* address : std::span(addresses, freeFunction == nullptr ? count : 0)) {
                recordRelease(unbindAddresses(addressOf(address)).id);
            }
            return operation("Free", OperationKind::Other);
        };
        return forward("clEnqueueSVMFree", CallCategory::Memory, CL_FALSE, driver.clEnqueueSVMFree, describe, queue,
                       count, addresses, freeFunction, rest...);
    };
}

void hookOrdering(cl_icd_dispatch& table)
{
    static constexpr OperationKind sync = OperationKind::Synchronisation;
    table.clEnqueueMarkerWithWaitList = [](auto... all) {
        return plain("clEnqueueMarkerWithWaitList", "Marker", sync, driver.clEnqueueMarkerWithWaitList, all...);
    };
    table.clEnqueueBarrierWithWaitList = [](auto... all) {
        return plain("clEnqueueBarrierWithWaitList", "Barrier", sync, driver.clEnqueueBarrierWithWaitList, all...);
    };
    table.clEnqueueMarker = [](cl_command_queue queue, cl_event* event) {
        // Without an event this one is an error, which must stay one.
        return event == nullptr ? driver.clEnqueueMarker(queue, event)
                                : plain("clEnqueueMarker", "Marker", sync, driver.clEnqueueMarker, queue, event);
    };
    // These two give no event, so only the call is recorded.
    table.clEnqueueBarrier = [](auto... all) {
        Call call("clEnqueueBarrier", CallCategory::Other);
        return call.finish(driver.clEnqueueBarrier(all...));
    };
    table.clEnqueueWaitForEvents = [](auto... all) {
        Call call("clEnqueueWaitForEvents", CallCategory::Other);
        return call.finish(driver.clEnqueueWaitForEvents(all...));
    };
}

} // namespace

void* wrapCommandExtension(const std::string& name, void* function)
{
    using Enqueuer = cl_int (*)(cl_uint, cl_command_queue*, void*, cl_uint, const cl_event*, cl_event*);
    static std::atomic<void*> original{nullptr};
    if (name == "clEnqueueCommandBufferKHR" && claimStandIn(original, function)) {
        // The commands inside a command buffer have no events, so they can only be counted as missing.
        const Enqueuer standIn = [](auto... all) {
            Call call("clEnqueueCommandBufferKHR", CallCategory::Launch);
            const cl_int status = call.finish(reinterpret_cast<Enqueuer>(original.load())(all...));
            countLoss(wire::Loss::OpaqueCommands, status == CL_SUCCESS && call.recorded() ? 1 : 0);
            return status;
        };
        return reinterpret_cast<void*>(standIn);
    }
    if (name.starts_with("clEnqueueMem") && name.ends_with("INTEL")) {
        warn("The program looked up " + name + ". Commands enqueued through it are not recorded.");
    }
    return function;
}

void hookOperations(cl_icd_dispatch& table)
{
    static constexpr OperationKind other = OperationKind::Other;
    hookFills(table);
    hookPlacement(table);
    hookOrdering(table);
    table.clEnqueueNativeKernel = [](auto... all) {
        return plain("clEnqueueNativeKernel", "Native kernel", other, driver.clEnqueueNativeKernel, all...);
    };
    table.clEnqueueAcquireGLObjects = [](auto... all) {
        return plain("clEnqueueAcquireGLObjects", "Acquire GL objects", other, driver.clEnqueueAcquireGLObjects,
                     all...);
    };
    table.clEnqueueReleaseGLObjects = [](auto... all) {
        return plain("clEnqueueReleaseGLObjects", "Release GL objects", other, driver.clEnqueueReleaseGLObjects,
                     all...);
    };
}

} // namespace warpline::collect::opencl
