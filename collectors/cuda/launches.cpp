#include "collectors/cuda/launches.h"

#include "collectors/cuda/devices.h"
#include "collectors/cuda/driver_calls.h"
#include "collectors/runtime/buffers.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <utility>

namespace warpline::collect::cuda {
namespace {

constexpr std::size_t mostParameters = 64;

/// By kernel, a bit for each parameter that is as large as a pointer.
using PointerParameters = std::unordered_map<CUfunction, std::uint64_t>;

/// A launch that is captured into a graph, or fails, gives no record, so entries also age out.
struct RecentArguments {
    static constexpr std::size_t generationSize = 65536;
    std::unordered_map<std::uint32_t, std::vector<wire::LaunchArgument>> current;
    std::unordered_map<std::uint32_t, std::vector<wire::LaunchArgument>> previous;
};

/// None for a kernel that takes a struct, in which buffers could hide, or where the driver is older than CUDA 12.4.
std::uint64_t askForPointerParameters(CUfunction kernel)
{
    int registers = 0;
    const bool isFunction = callDriver("cuFuncGetAttribute", &registers, CU_FUNC_ATTRIBUTE_NUM_REGS, kernel);
    std::uint64_t pointers = 0;
    for (std::size_t position = 0, offset = 0, bytes = 0;
         callDriver(isFunction ? "cuFuncGetParamInfo" : "cuKernelGetParamInfo", kernel, position, &offset, &bytes);
         ++position) {
        if (bytes > sizeof(void*) || position == mostParameters) {
            return 0;
        }
        pointers |= bytes == sizeof(void*) ? std::uint64_t{1} << position : 0;
    }
    return pointers;
}

std::uint64_t lookUpPointerParameters(CUfunction kernel)
{
    std::unique_lock lock(registryMutex());
    if (const auto known = immortal<PointerParameters>().find(kernel); known != immortal<PointerParameters>().end()) {
        return known->second;
    }
    lock.unlock();
    const std::uint64_t pointers = askForPointerParameters(kernel);
    lock.lock();
    return immortal<PointerParameters>()[kernel] = pointers;
}

std::atomic<std::uint64_t> unloads{1};

/// The map would cost each launch a lock and several misses in the cache.
std::uint64_t pointerParametersOf(CUfunction kernel)
{
    struct Recent {
        std::uint64_t key;
        std::uint64_t pointers;
    };
    thread_local std::array<Recent, 128> recent{};
    const std::uint64_t key =
        mix(unloads.load(std::memory_order_relaxed) << 48U, reinterpret_cast<std::uintptr_t>(kernel));
    Recent& slot = recent[key % recent.size()];
    slot = slot.key == key ? slot : Recent{key, lookUpPointerParameters(kernel)};
    return slot.pointers;
}

} // namespace

void rememberArguments(const LaunchCall& launch, std::uint32_t correlation)
{
    if (launch.kernel == nullptr || launch.arguments == nullptr) {
        return;
    }
    std::vector<wire::LaunchArgument> buffers;
    std::uint16_t position = 0;
    for (std::uint64_t pointers = pointerParametersOf(launch.kernel); pointers != 0; pointers >>= 1U, ++position) {
        std::uint64_t address = 0;
        if ((pointers & 1U) != 0 && launch.arguments[position] != nullptr) {
            std::memcpy(&address, launch.arguments[position], sizeof(address));
        }
        const BufferRef buffer = address != 0 ? bufferAt(address) : BufferRef();
        if (buffer.id != 0 && buffer.memory != wire::Memory::Device) {
            return; // Pinned and managed memory are not where a kernel is just because it takes them.
        }
        if (buffer.id != 0) {
            buffers.push_back({.buffer = buffer.id, .position = position});
        }
    }
    if (!buffers.empty()) {
        const std::lock_guard lock(registryMutex());
        auto& recent = immortal<RecentArguments>();
        if (recent.current.size() >= RecentArguments::generationSize) {
            recent.previous = std::exchange(recent.current, {});
        }
        recent.current[correlation] = std::move(buffers);
    }
}

std::vector<wire::LaunchArgument> takeArguments(std::uint32_t correlation)
{
    const std::lock_guard lock(registryMutex());
    auto& recent = immortal<RecentArguments>();
    for (auto* generation : {&recent.current, &recent.previous}) {
        if (auto found = generation->extract(correlation)) {
            return std::move(found.mapped());
        }
    }
    return {};
}

void forgetKernels()
{
    const std::lock_guard lock(registryMutex());
    immortal<PointerParameters>().clear();
    ++unloads;
}

void recordFailedLaunch(const LaunchCall& launch, const CUpti_CallbackData& call, std::uint64_t callKey)
{
    std::uint32_t device = 0;
    if (launch.kernel == nullptr || call.symbolName == nullptr ||
        cupti.cuptiGetDeviceId(call.context, &device) != CUPTI_SUCCESS) {
        return;
    }
    const std::int64_t sharedBytes = std::int64_t{launch.dynamicSharedBytes} +
                                     std::max(kernelAttribute(launch.kernel, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES), 0);
    write(wire::FailedLaunch{
        .callKey = callKey,
        .kernel = Properties().add("name", call.symbolName).id(),
        .device = deviceId(device),
        .shape = {.items = launch.items(),
                  .block = launch.block,
                  .registers = kernelAttribute(launch.kernel, CU_FUNC_ATTRIBUTE_NUM_REGS),
                  .sharedBytes = static_cast<std::int32_t>(std::min<std::int64_t>(sharedBytes, INT32_MAX)),
                  .privateBytes = -1}});
}

} // namespace warpline::collect::cuda
