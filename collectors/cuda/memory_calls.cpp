#include "collectors/cuda/memory_calls.h"

#include "collectors/cuda/devices.h"
#include "collectors/runtime/buffers.h"
#include "collectors/runtime/registry.h"

#include <algorithm>
#include <deque>
#include <utility>

// The functions of one Effect have parameter structs that begin alike, so one of them stands for all.

namespace warpline::collect::cuda {
namespace {

/// A call may give no activity or several, so entries are not removed when used but age out.
struct RecentCopies {
    static constexpr std::size_t generationSize = 65536;
    std::unordered_map<std::uint32_t, CopiedBuffers> current;
    std::unordered_map<std::uint32_t, CopiedBuffers> previous;
};

struct ManagedRange {
    std::uint64_t address;
    std::uint64_t bytes;
    std::int64_t allocatedNs;
    wire::BufferId buffer;
};
using RecentManaged = std::deque<ManagedRange>;
constexpr std::size_t recentManagedCount = 1024;

template <typename Parameters>
const Parameters& parametersOf(const CUpti_CallbackData& call)
{
    return *static_cast<const Parameters*>(call.functionParams);
}

void rememberCopy(const CUpti_CallbackData& call, std::uint64_t source, std::uint64_t target)
{
    const CopiedBuffers buffers{.source = bufferAt(source).id, .target = bufferAt(target).id};
    const std::lock_guard lock(registryMutex());
    auto& recent = immortal<RecentCopies>();
    if (recent.current.size() >= RecentCopies::generationSize) {
        recent.previous = std::exchange(recent.current, {});
    }
    recent.current[call.correlationId] = buffers;
}

template <typename Description>
void rememberPitchedCopy(const CUpti_CallbackData& call, const Description* copy)
{
    const auto pick = [](CUmemorytype type, const void* host, CUdeviceptr device, CUarray array) -> std::uint64_t {
        if (type == CU_MEMORYTYPE_ARRAY) {
            return addressOf(array);
        }
        return type == CU_MEMORYTYPE_HOST ? addressOf(host) : device;
    };
    if (copy != nullptr) {
        rememberCopy(call, pick(copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcArray),
                     pick(copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstArray));
    }
}

/// 0 for the packed and compressed formats, whose size is then unknown.
template <typename Descriptor>
std::uint64_t arrayBytes(const Descriptor& array, std::size_t depth)
{
    std::uint64_t channelBytes = 0;
    switch (array.Format) {
    case CU_AD_FORMAT_UNSIGNED_INT8:
    case CU_AD_FORMAT_SIGNED_INT8:
        channelBytes = 1;
        break;
    case CU_AD_FORMAT_UNSIGNED_INT16:
    case CU_AD_FORMAT_SIGNED_INT16:
    case CU_AD_FORMAT_HALF:
        channelBytes = 2;
        break;
    case CU_AD_FORMAT_UNSIGNED_INT32:
    case CU_AD_FORMAT_SIGNED_INT32:
    case CU_AD_FORMAT_FLOAT:
        channelBytes = 4;
        break;
    default:
        break;
    }
    return channelBytes * array.NumChannels * array.Width * std::max<std::size_t>(array.Height, 1) *
           std::max<std::size_t>(depth, 1);
}

struct Allocated {
    std::uint64_t address = 0;
    std::uint64_t bytes = 0;
    wire::Memory memory = wire::Memory::Device;
};

Allocated allocatedBy(Effect effect, const CUpti_CallbackData& call)
{
    if (effect == Effect::AllocatesPitched) {
        const auto& pitched = parametersOf<cuMemAllocPitch_v2_params>(call);
        return {*pitched.dptr, *pitched.pPitch * pitched.Height};
    }
    if (effect == Effect::AllocatesArray) {
        const auto& array = parametersOf<cuArrayCreate_v2_params>(call);
        return {addressOf(*array.pHandle), arrayBytes(*array.pAllocateArray, 1), wire::Memory::Image};
    }
    if (effect == Effect::AllocatesArray3d) {
        const auto& array = parametersOf<cuArray3DCreate_v2_params>(call);
        return {addressOf(*array.pHandle), arrayBytes(*array.pAllocateArray, array.pAllocateArray->Depth),
                wire::Memory::Image};
    }
    if (effect == Effect::PinsRange || effect == Effect::MapsDevice) {
        const auto& range = parametersOf<cuMemHostRegister_v2_params>(call);
        return {addressOf(range.p), range.bytesize,
                effect == Effect::PinsRange ? wire::Memory::Pinned : wire::Memory::Device};
    }
    const auto& linear = parametersOf<cuMemAlloc_v2_params>(call);
    if (effect == Effect::AllocatesDevice) {
        return {*linear.dptr, linear.bytesize};
    }
    return {*linear.dptr, linear.bytesize,
            effect == Effect::AllocatesManaged ? wire::Memory::Managed : wire::Memory::Pinned};
}

} // namespace

void beforeMemoryCall(Effect effect, const CUpti_CallbackData& call)
{
    switch (effect) {
    case Effect::Frees:
        recordRelease(unbindAddresses(parametersOf<cuMemFree_v2_params>(call).dptr).id);
        break;
    case Effect::Copies:
        rememberCopy(call, parametersOf<cuMemcpy_params>(call).src, parametersOf<cuMemcpy_params>(call).dst);
        break;
    case Effect::CopiesPeer:
        rememberCopy(call, parametersOf<cuMemcpyPeer_params>(call).srcDevice,
                     parametersOf<cuMemcpyPeer_params>(call).dstDevice);
        break;
    case Effect::Copies2d:
        rememberPitchedCopy(call, parametersOf<cuMemcpy2D_v2_params>(call).pCopy);
        break;
    case Effect::Copies3d:
        rememberPitchedCopy(call, parametersOf<cuMemcpy3D_v2_params>(call).pCopy);
        break;
    case Effect::Fills:
        rememberCopy(call, 0, parametersOf<cuMemsetD8_v2_params>(call).dstDevice);
        break;
    default:
        break;
    }
}

void afterMemoryCall(Effect effect, const CUpti_CallbackData& call, wire::Allocation origin)
{
    const Allocated allocated = allocatedBy(effect, call);
    if (allocated.address == 0) {
        return;
    }
    origin.bytes = allocated.bytes;
    origin.memory = allocated.memory;
    if (std::uint32_t device = 0;
        allocated.memory != wire::Memory::Pinned && cupti.cuptiGetDeviceId(call.context, &device) == CUPTI_SUCCESS) {
        origin.device = deviceId(device);
    }
    const BufferRef buffer = recordAllocation(origin);
    // An array has no address, so its handle stands for one.
    bindAddresses(allocated.address, allocated.memory == wire::Memory::Image ? 1 : allocated.bytes, buffer);
    if (allocated.memory == wire::Memory::Managed) {
        const std::lock_guard lock(registryMutex());
        auto& recent = immortal<RecentManaged>();
        recent.push_front({allocated.address, allocated.bytes, origin.timeNs, buffer.id});
        recent.resize(std::min(recent.size(), recentManagedCount));
    }
}

wire::BufferId managedBufferAt(std::uint64_t address, std::int64_t timeNs)
{
    {
        const std::lock_guard lock(registryMutex());
        for (const ManagedRange& range : immortal<RecentManaged>()) {
            if (address - range.address < range.bytes && range.allocatedNs <= timeNs) {
                return range.buffer;
            }
        }
    }
    return bufferAt(address).id;
}

CopiedBuffers buffersOfCall(std::uint32_t correlation)
{
    const std::lock_guard lock(registryMutex());
    const auto& recent = immortal<RecentCopies>();
    for (const auto* generation : {&recent.current, &recent.previous}) {
        if (const auto found = generation->find(correlation); found != generation->end()) {
            return found->second;
        }
    }
    return {};
}

} // namespace warpline::collect::cuda
