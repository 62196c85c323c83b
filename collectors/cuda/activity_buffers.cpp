#include "collectors/cuda/activity_buffers.h"

#include "collectors/cuda/activity_records.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <shared_mutex>
#include <utility>

namespace warpline::collect::cuda {
namespace {

constexpr std::size_t bufferBytes = 262144;
constexpr std::size_t recordAlignment = 8;
constexpr std::chrono::milliseconds longestWaitToFlush{20};
constexpr std::size_t mostSpareBuffers = 16;

// Not SYNCHRONIZATION: with it, CUPTI doubles what it adds to every launch. Waits are taken from their calls.
constexpr std::array kinds{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                           CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET};

struct Buffer {
    alignas(recordAlignment) std::array<std::uint8_t, bufferBytes> bytes{};
    std::array<std::atomic<bool>, bufferBytes / recordAlignment> committed{}; ///< By the record's offset.
    std::atomic<int> flushesSurvived = 0;
};

struct Pool {
    std::shared_timed_mutex flushing;
    std::mutex mutex;
    std::vector<std::shared_ptr<Buffer>> lent;
    std::vector<std::shared_ptr<Buffer>> spare; ///< A new one would cost the launching thread a fault a page.
};

thread_local int flushHolds = 0;
std::atomic<CUptiResult> migrationStatus{CUPTI_SUCCESS};

void commitOnce(Buffer& buffer, std::size_t offset, const CUpti_Activity& record)
{
    if (!buffer.committed[offset / recordAlignment].exchange(true)) {
        commitActivity(record);
    }
}

void lend(std::uint8_t** bytes, std::size_t* size, std::size_t* maxRecords) noexcept
{
    *bytes = nullptr;
    *size = 0;
    *maxRecords = 0;
    shielded([&] {
        auto& pool = immortal<Pool>();
        const std::lock_guard lock(pool.mutex);
        if (pool.spare.empty()) {
            pool.spare.push_back(std::make_shared<Buffer>());
        }
        *bytes = pool.lent.emplace_back(std::move(pool.spare.back()))->bytes.data();
        pool.spare.pop_back();
        *size = bufferBytes;
    });
}

std::shared_ptr<Buffer> takeBack(const std::uint8_t* bytes)
{
    auto& pool = immortal<Pool>();
    const std::lock_guard lock(pool.mutex);
    const auto found = std::ranges::find(pool.lent, bytes, [](const auto& buffer) { return buffer->bytes.data(); });
    if (found == pool.lent.end()) {
        return nullptr;
    }
    auto buffer = std::move(*found);
    pool.lent.erase(found);
    return buffer;
}

void recycle(std::shared_ptr<Buffer> buffer, std::size_t used)
{
    if (buffer.use_count() != 1) {
        return; // It is being salvaged.
    }
    std::ranges::fill(std::span(buffer->bytes).first(used), 0);
    for (auto& flag : std::span(buffer->committed).first(used / recordAlignment)) {
        flag.store(false, std::memory_order_relaxed);
    }
    buffer->flushesSurvived = 0;
    auto& pool = immortal<Pool>();
    const std::lock_guard lock(pool.mutex);
    if (pool.spare.size() < mostSpareBuffers) {
        pool.spare.push_back(std::move(buffer));
    }
}

void receive(CUcontext context, std::uint32_t stream, std::uint8_t* bytes, std::size_t /*size*/,
             std::size_t used) noexcept
{
    shielded([&] {
        auto buffer = takeBack(bytes);
        CUpti_Activity* record = nullptr;
        while (buffer && used > 0 && cupti.cuptiActivityGetNextRecord(bytes, used, &record) == CUPTI_SUCCESS) {
            commitOnce(*buffer, reinterpret_cast<std::uint8_t*>(record) - bytes, *record);
        }
        recycle(std::move(buffer), std::min(used, bufferBytes));
        std::size_t dropped = 0;
        cupti.cuptiActivityGetNumDroppedRecords(context, stream, &dropped);
        countLoss(wire::Loss::CuptiDropped, dropped);
    });
}

/// The size of a record of this kind in the CUPTI that was loaded, or 0 for a kind that the collector did not ask for.
std::size_t recordBytes(CUpti_ActivityKind kind)
{
    constexpr std::size_t longest = 1024;
    if (kind != CUPTI_ACTIVITY_KIND_KERNEL && std::ranges::find(kinds, kind) == kinds.end()) {
        return 0;
    }
    // Every aligned word of the sample starts a record of the kind, so CUPTI's step from the first gives the size.
    alignas(recordAlignment) std::array<CUpti_ActivityKind, longest> sample{};
    sample.fill(kind);
    auto* bytes = reinterpret_cast<std::uint8_t*>(sample.data());
    auto* record = reinterpret_cast<CUpti_Activity*>(bytes);
    const bool stepped = cupti.cuptiActivityGetNextRecord(bytes, sizeof(sample), &record) == CUPTI_SUCCESS;
    return stepped ? reinterpret_cast<std::uint8_t*>(record) - bytes : 0;
}

/// CUPTI keeps a buffer for as long as one of its kernels runs, and a forced flush would lose that kernel. But an
/// ordinary flush completes the other records in place, and clears the top bit of their kind when it has.
void salvage(Buffer& buffer)
{
    constexpr std::uint32_t unfinishedBit = 1U << 31U;
    std::unordered_map<std::uint32_t, std::size_t> sizes;
    for (std::size_t offset = 0; offset + sizeof(std::uint32_t) <= bufferBytes;) {
        auto* place = &buffer.bytes[offset];
        const std::uint32_t word =
            std::atomic_ref(*reinterpret_cast<std::uint32_t*>(place)).load(std::memory_order_acquire);
        const std::uint32_t kind = word & ~unfinishedBit;
        const auto [known, isNew] = sizes.try_emplace(kind);
        const std::size_t size =
            isNew ? known->second = recordBytes(static_cast<CUpti_ActivityKind>(kind)) : known->second;
        if (size == 0 || offset + size > bufferBytes) {
            return;
        }
        if (const auto& record = *reinterpret_cast<const CUpti_Activity*>(place); word == kind && hasEnded(record)) {
            commitOnce(buffer, offset, record);
        }
        offset += size;
    }
}

} // namespace

CUptiResult startActivity()
{
    CUptiResult result = cupti.cuptiActivityRegisterCallbacks(lend, receive);
    for (const CUpti_ActivityKind kind : kinds) {
        result = result == CUPTI_SUCCESS ? cupti.cuptiActivityEnable(kind) : result;
    }
    return result;
}

void holdFlushes()
{
    if (flushHolds++ == 0) {
        immortal<Pool>().flushing.lock_shared();
    }
}

void allowFlushes()
{
    if (std::exchange(flushHolds, std::max(flushHolds - 1, 0)) == 1) {
        immortal<Pool>().flushing.unlock_shared();
    }
}

void flushEnded()
{
    if (const std::unique_lock alone(immortal<Pool>().flushing, longestWaitToFlush); alone) {
        cupti.cuptiActivityFlushAll(0);
    }
    std::vector<std::shared_ptr<Buffer>> kept;
    {
        const std::lock_guard lock(immortal<Pool>().mutex);
        kept = immortal<Pool>().lent;
    }
    for (const auto& buffer : kept) {
        if (++buffer->flushesSurvived > 1) {
            salvage(*buffer);
        }
    }
}

void flushEverything()
{
    cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
}

void stopActivity()
{
    for (const CUpti_ActivityKind kind : kinds) {
        cupti.cuptiActivityDisable(kind);
    }
    cupti.cuptiActivityDisable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
    flushEverything();
}

void enableMigrations()
{
    static std::atomic<bool> tried{false};
    if (tried.exchange(true)) {
        return;
    }
    std::vector<CUpti_ActivityUnifiedMemoryCounterConfig> counters;
    for (const auto kind : {CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOD}) {
        counters.push_back(
            {.scope = CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES, .kind = kind, .enable = 1});
    }
    const CUptiResult result = cupti.cuptiActivityConfigureUnifiedMemoryCounter(counters.data(), counters.size());
    migrationStatus =
        result == CUPTI_SUCCESS ? cupti.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) : result;
}

void noteManagedMemory()
{
    const CUptiResult status = migrationStatus.exchange(CUPTI_SUCCESS);
    if (status == CUPTI_SUCCESS) {
        return;
    }
    std::string message = "Unified-memory migrations are not recorded: CUPTI answered " + describe(status) +
                          ". Kernels, copies and calls are.";
    if (status == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
        message += " Run as root, or load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0.";
    }
    warn(message);
}

} // namespace warpline::collect::cuda
