#include "collectors/opencl/memory.h"

#include "collectors/opencl/backlog.h"
#include "collectors/opencl/call.h"
#include "collectors/runtime/copy_notes.h"
#include "collectors/runtime/registry.h"

namespace warpline::collect::opencl {
namespace {

using MemoryObjects = Registry<cl_mem, MemoryObject>;

wire::Allocation allocationBy(const Call& call, const Context& context, std::uint64_t bytes, wire::Memory memory)
{
    return {.timeNs = call.span().startNs,
            .bytes = bytes,
            .device = context.onlyDevice ? context.onlyDevice->properties->id() : 0,
            .callName = call.name().id(),
            .stack = call.stack(),
            .memory = memory};
}

/// The driver copies when it likes, on no queue, so the copy has neither a stream nor a duration.
void recordInitialCopy(const Call& call, const Context& context, std::uint64_t bytes, wire::BufferId buffer)
{
    Properties noQueue;
    noQueue.add("owner", processSalt()).refer("device", context.onlyDevice ? context.onlyDevice->properties : nullptr);
    write(wire::Transfer{.work = {.stream = noQueue.id(), .callKey = call.span().key, .startNs = call.span().startNs},
                         .movement = {.bytes = bytes, .target = buffer, .direction = wire::Direction::HostToDevice}});
}

void registerMemory(const Call& call, cl_mem handle, const void* hostData)
{
    const auto flags = memoryInfo<cl_mem_flags>(handle, CL_MEM_FLAGS);
    const auto bytes = memoryInfo<std::size_t>(handle, CL_MEM_SIZE);
    const auto context = contextOf(memoryInfo<cl_context>(handle, CL_MEM_CONTEXT));
    const auto parent = memoryOf(memoryInfo<cl_mem>(handle, CL_MEM_ASSOCIATED_MEMOBJECT));
    const auto type = memoryInfo<cl_mem_object_type>(handle, CL_MEM_TYPE);

    wire::Memory memory = (flags & CL_MEM_ALLOC_HOST_PTR) != 0 ? wire::Memory::Pinned : wire::Memory::Device;
    if (type != CL_MEM_OBJECT_BUFFER && type != CL_MEM_OBJECT_PIPE) {
        memory = wire::Memory::Image;
    } else if (parent) {
        memory = wire::Memory::SubBuffer;
    }
    wire::Allocation allocation = allocationBy(call, *context, bytes, memory);
    allocation.parent = parent ? parent->buffer.id : 0;

    auto object = std::make_shared<MemoryObject>();
    object->buffer = recordAllocation(allocation);
    object->readOnly = (flags & CL_MEM_READ_ONLY) != 0;
    object->hostBacked = (flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0;
    immortal<MemoryObjects>().put(handle, object);

    const bool usedInPlace = context->sharesHostMemory && (flags & CL_MEM_USE_HOST_PTR) != 0;
    const bool fromHostData = (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0;
    // A view of another buffer inherits these flags, and copies nothing.
    if (fromHostData && !usedInPlace && !parent && call.recorded()) {
        recordInitialCopy(call, *context, bytes, object->buffer.id);
        if (type == CL_MEM_OBJECT_BUFFER && hostData != nullptr) {
            noteCopy({call.span().key, object->buffer.id, 0, hostData, bytes, true, true});
        }
    }
}

/// The creating functions that take host data have it last but one, as their only plain pointer there.
template <typename Parameter>
const void* hostDataOf([[maybe_unused]] Parameter argument)
{
    if constexpr (std::is_same_v<Parameter, void*>) {
        return argument;
    }
    return nullptr;
}

/// `create(cl_int* error)` calls the driver.
template <typename Create>
cl_mem createMemory(Literal name, const void* hostData, cl_int* error, const Create& create)
{
    Call call(name, CallCategory::Memory);
    cl_mem handle = call.finishWith(create(call.errorPlace(error)));
    if (handle != nullptr) {
        shielded([&] { registerMemory(call, handle, hostData); });
    }
    return handle;
}

cl_int retainMemory(cl_mem handle)
{
    const cl_int status = driver.clRetainMemObject(handle);
    if (const auto object = memoryOf(handle); object && status == CL_SUCCESS) {
        ++object->references;
    }
    return status;
}

cl_int releaseMemory(cl_mem handle)
{
    const auto object = memoryOf(handle);
    if (!object || --object->references > 0) {
        return driver.clReleaseMemObject(handle);
    }
    // Forgotten first: once the driver has it back, another thread may be given the same handle.
    immortal<MemoryObjects>().erase(handle);
    Call call("clReleaseMemObject", CallCategory::Memory);
    const cl_int status = call.finish(driver.clReleaseMemObject(handle));
    recordRelease(object->buffer.id);
    return status;
}

void* allocateSvm(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment)
{
    Call call("clSVMAlloc", CallCategory::Memory);
    void* address = driver.clSVMAlloc(context, flags, bytes, alignment);
    call.finish(address != nullptr ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE);
    if (address != nullptr) {
        shielded([&] {
            const BufferRef buffer =
                recordAllocation(allocationBy(call, *contextOf(context), bytes, wire::Memory::Svm));
            bindAddresses(addressOf(address), bytes, buffer);
        });
    }
    return address;
}

void freeSvm(cl_context context, void* address)
{
    const Call call("clSVMFree", CallCategory::Memory);
    recordRelease(unbindAddresses(addressOf(address)).id);
    driver.clSVMFree(context, address);
}

} // namespace

std::shared_ptr<MemoryObject> memoryOf(cl_mem handle)
{
    return immortal<MemoryObjects>().find(handle);
}

wire::BufferId useOn(cl_mem handle, const Device& device)
{
    const auto object = memoryOf(handle);
    if (!object) {
        return 0;
    }
    object->lastDevice = &device;
    return object->buffer.id;
}

std::uint64_t volumeOf(const size_t* region)
{
    return region[0] * region[1] * region[2];
}

std::uint64_t imageBytes(cl_mem image, const size_t* region)
{
    return volumeOf(region) * query<std::size_t>(driver.clGetImageInfo, image, cl_image_info{CL_IMAGE_ELEMENT_SIZE});
}

void hookMemory(cl_icd_dispatch& table)
{
    // The creating functions differ only in how many parameters come before the error code.
#define WARPLINE_HOOK_CREATE(function)                                                                                 \
    table.function = [](auto... arguments) {                                                                           \
        auto all = std::tuple(arguments...);                                                                           \
        cl_int*& error = std::get<sizeof...(arguments) - 1>(all);                                                      \
        return createMemory(#function, hostDataOf(std::get<sizeof...(arguments) - 2>(all)), error,                     \
                            [&](cl_int* place) {                                                                       \
                                error = place;                                                                         \
                                return std::apply(driver.function, all);                                               \
                            });                                                                                        \
    }
    WARPLINE_HOOK_CREATE(clCreateBuffer);
    WARPLINE_HOOK_CREATE(clCreateBufferWithProperties);
    WARPLINE_HOOK_CREATE(clCreateSubBuffer);
    WARPLINE_HOOK_CREATE(clCreateImage);
    WARPLINE_HOOK_CREATE(clCreateImageWithProperties);
    WARPLINE_HOOK_CREATE(clCreateImage2D);
    WARPLINE_HOOK_CREATE(clCreateImage3D);
    WARPLINE_HOOK_CREATE(clCreatePipe);
    WARPLINE_HOOK_CREATE(clCreateFromGLBuffer);
    WARPLINE_HOOK_CREATE(clCreateFromGLTexture);
#undef WARPLINE_HOOK_CREATE
    table.clRetainMemObject = retainMemory;
    table.clReleaseMemObject = releaseMemory;
    table.clSVMAlloc = allocateSvm;
    table.clSVMFree = freeSvm;
    table.clGetMemObjectInfo = [](cl_mem memory, cl_mem_info name, auto... rest) {
        if (name == CL_MEM_REFERENCE_COUNT) {
            Backlog::harvestAll();
        }
        return driver.clGetMemObjectInfo(memory, name, rest...);
    };
}

} // namespace warpline::collect::opencl
