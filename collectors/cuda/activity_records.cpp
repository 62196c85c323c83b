#include "collectors/cuda/activity_records.h"

#include "collectors/cuda/calls.h"
#include "collectors/cuda/counters/held_launches.h"
#include "collectors/cuda/counters/kernel_turns.h"
#include "collectors/cuda/devices.h"
#include "collectors/cuda/launches.h"
#include "collectors/cuda/memory_calls.h"
#include "collectors/runtime/buffers.h"
#include "collectors/runtime/counted_launches.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

// CUPTI only ever appends fields to these records, so the structs of CUDA 12.0 read those of 11.6 and later too.

namespace warpline::collect::cuda {
namespace {

using Kernel = CUpti_ActivityKernel9;
using Copy = CUpti_ActivityMemcpy5;
using PeerCopy = CUpti_ActivityMemcpyPtoP4;
using Fill = CUpti_ActivityMemset4;
using Migration = CUpti_ActivityUnifiedMemoryCounter2;
using wire::Direction;

/// CUPTI gives one address for all the launches of a kernel, and never frees it.
using KernelNames = Registry<const char*, const Properties>;

std::atomic<std::int64_t> awaitedKernels;

template <typename Record>
const Record& as(const CUpti_Activity& record)
{
    return reinterpret_cast<const Record&>(record);
}

template <typename Record>
bool timed(const Record& record)
{
    return record.start != 0 && record.end >= record.start;
}

template <typename Record>
wire::Work workOf(const Record& record, wire::Id name = 0)
{
    return {.stream = streamId(record.deviceId, record.contextId, record.streamId),
            .name = name,
            .callKey = keyOfCorrelation(record.correlationId),
            .startNs = static_cast<std::int64_t>(record.start),
            .endNs = static_cast<std::int64_t>(record.end)};
}

wire::Id kernelId(const char* name)
{
    if (const auto known = immortal<KernelNames>().find(name)) {
        return known->id();
    }
    auto properties = std::make_shared<Properties>();
    properties->add("name", name != nullptr ? name : "");
    return immortal<KernelNames>().put(name, properties)->id();
}

void commitKernel(const Kernel& kernel)
{
    const auto items = [](std::int32_t grid, std::int32_t block) { return static_cast<std::uint64_t>(grid) * block; };
    const auto threads = [](std::int32_t block) { return static_cast<std::uint32_t>(block); };
    const auto arguments = takeArguments(kernel.correlationId);
    const wire::Launch launch{
        .work = workOf(kernel, kernelId(kernel.name)),
        .shape = {.items = {items(kernel.gridX, kernel.blockX), items(kernel.gridY, kernel.blockY),
                            items(kernel.gridZ, kernel.blockZ)},
                  .block = {threads(kernel.blockX), threads(kernel.blockY), threads(kernel.blockZ)},
                  .registers = kernel.registersPerThread,
                  .sharedBytes = kernel.staticSharedMemory + kernel.dynamicSharedMemory,
                  .privateBytes = static_cast<std::int32_t>(kernel.localMemoryPerThread)},
        .graphNode = kernel.graphNodeId};
    if (!deliverRecord(kernel.correlationId, launch, arguments)) {
        write(launch, std::as_bytes(std::span(arguments)));
    }
    if (kernel.graphNodeId != 0 && kernel.name != nullptr && countsKernels()) {
        noteLaunchByGraph(kernel.name);
    }
}

Direction directionOf(std::uint8_t copyKind)
{
    switch (copyKind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
        return Direction::HostToDevice;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
        return Direction::DeviceToHost;
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOA:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOA:
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
        return Direction::DeviceToDevice;
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
        return Direction::HostToHost;
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP:
        return Direction::Peer;
    default:
        return Direction::Unknown;
    }
}

wire::Memory hostMemoryOf(std::uint8_t source, std::uint8_t target)
{
    if (source == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE || target == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE) {
        return wire::Memory::Pageable;
    }
    const bool pinned = source == CUPTI_ACTIVITY_MEMORY_KIND_PINNED || target == CUPTI_ACTIVITY_MEMORY_KIND_PINNED;
    return pinned ? wire::Memory::Pinned : wire::Memory::Unknown;
}

template <typename Record>
void commitCopy(const Record& copy, wire::Id toDevice)
{
    const CopiedBuffers buffers = buffersOfCall(copy.correlationId);
    write(wire::Transfer{.work = workOf(copy),
                         .movement = {.bytes = copy.bytes,
                                      .toDevice = toDevice,
                                      .source = buffers.source,
                                      .target = buffers.target,
                                      .direction = directionOf(copy.copyKind),
                                      .hostMemory = hostMemoryOf(copy.srcKind, copy.dstKind)}});
}

void commitFill(const Fill& fill)
{
    write(wire::Operation{.work = workOf(fill, Literal("Fill").id()),
                          .bytes = fill.bytes,
                          .buffer = buffersOfCall(fill.correlationId).target,
                          .kind = wire::OperationKind::Fill});
}

void commitMigration(const Migration& migration)
{
    const bool toHost = migration.counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH;
    const bool fromHost = migration.counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD;
    const wire::BufferId buffer = managedBufferAt(migration.address, static_cast<std::int64_t>(migration.start));
    wire::Movement movement{.bytes = migration.value, .hostMemory = wire::Memory::Managed};
    if (toHost) {
        movement.direction = Direction::DeviceToHost;
        movement.source = buffer;
    } else {
        movement.direction = fromHost ? Direction::HostToDevice : Direction::Peer;
        movement.target = buffer;
        movement.toDevice = fromHost ? 0 : deviceId(migration.dstId);
    }
    write(wire::Transfer{.work = {.stream = streamId(fromHost ? migration.dstId : migration.srcId, 0, noStream),
                                  .startNs = static_cast<std::int64_t>(migration.start),
                                  .endNs = static_cast<std::int64_t>(migration.end)},
                         .movement = movement});
}

} // namespace

bool hasEnded(const CUpti_Activity& record)
{
    switch (record.kind) {
    case CUPTI_ACTIVITY_KIND_KERNEL:
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
        return timed(as<Kernel>(record));
    case CUPTI_ACTIVITY_KIND_MEMCPY:
        return timed(as<Copy>(record));
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
        return timed(as<PeerCopy>(record));
    case CUPTI_ACTIVITY_KIND_MEMSET:
        return timed(as<Fill>(record));
    default:
        return false;
    }
}

void commitActivity(const CUpti_Activity& record)
{
    const bool isSerial = record.kind == CUPTI_ACTIVITY_KIND_KERNEL;
    const bool isKernel = isSerial || record.kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    if (isKernel && isCollectorsOwn(as<Kernel>(record).correlationId, as<Kernel>(record).name, isSerial)) {
        return;
    }
    const bool expected = isKernel && as<Kernel>(record).graphNodeId == 0;
    awaitedKernels -= expected ? 1 : 0;
    if (record.kind == CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) {
        commitMigration(as<Migration>(record));
    } else if (!hasEnded(record)) {
        countSubmitted(expected ? 0 : 1); // It stays unsettled, and so counts as unfinished.
    } else if (isKernel) {
        commitKernel(as<Kernel>(record));
        countSettled(expected ? 1 : 0);
    } else if (record.kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        commitCopy(as<Copy>(record), 0);
    } else if (record.kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
        commitCopy(as<PeerCopy>(record), deviceId(as<PeerCopy>(record).dstDeviceId));
    } else {
        commitFill(as<Fill>(record));
    }
}

void expectKernel()
{
    awaitedKernels.fetch_add(1, std::memory_order_relaxed);
    countSubmitted();
}

std::int64_t missingKernels()
{
    return awaitedKernels;
}

} // namespace warpline::collect::cuda
