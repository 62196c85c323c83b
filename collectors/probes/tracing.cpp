// Compresses the records that relocated code has appended, and notes barriers, allocations and shared frames.
#include "collectors/probes/callouts.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/wire/streams.h"

#include <atomic>
#include <sched.h>

namespace warpline::collect::probes {
namespace {

using wire::Action;
using wire::Logged;

constexpr std::uint32_t mostNotes = 200'000;

std::atomic<std::uint32_t> latestInterval = 0;

struct ThreadNotes {
    std::uint64_t askedBytes;
    std::uint64_t askedPlace; ///< Where posix_memalign puts the address.
    std::uint32_t count;
    bool startsThreads;
    std::array<std::uint64_t, 256> recent;
};
[[gnu::tls_model("initial-exec")]] thread_local ThreadNotes notes;

/// Its offset in the block, or 0.
[[gnu::noinline, gnu::cold]] std::uint64_t newStream(wire::ProbeBlock& block, std::uint32_t slot, std::uint32_t width)
{
    auto* nest = reinterpret_cast<wire::Nest*>(addToLog(Logged::Stream, slot, {}, wire::Nest::wordsFor(width)));
    if (nest == nullptr) {
        return 0;
    }
    nest->start(width, block.traceLimitWords);
    return static_cast<std::uint64_t>(reinterpret_cast<char*>(nest) - reinterpret_cast<char*>(&block));
}

void drain(wire::ProbeBlock& block)
{
    block.isDraining = 1;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    const auto nestOf = [&block](std::uint32_t slot, std::uint32_t width) -> wire::Nest* {
        auto& offset = slotOf<std::uint64_t>(block, slot);
        if (offset == 0) {
            offset = newStream(block, slot, width);
        }
        return offset != 0 ? &slotOf<wire::Nest>(block, static_cast<std::uint32_t>(offset)) : nullptr;
    };
    wire::drainRecords(block, nestOf, [](std::uint32_t slot, std::span<const wire::Word> terms) {
        return addToLog(Logged::Terms, slot, terms) != nullptr;
    });
    block.cpu = sched_getcpu();
    std::atomic_signal_fence(std::memory_order_seq_cst);
    block.isDraining = 0;
}

/// A loop that allocates and frees gets the same memory each time, which needs saying once.
bool isNews(std::uint64_t address, std::uint64_t detail)
{
    const std::uint64_t key = (address * 0x9e3779b97f4a7c15) ^ detail;
    const bool isNew = std::exchange(notes.recent[(address * 0x9e3779b97f4a7c15) >> 56U], key) != key;
    return isNew && notes.count++ < mostNotes;
}

void noteFrame(const Context& context, std::uint64_t call, std::uint32_t interval)
{
    if (isNews(context.registers[wire::rsp], call)) {
        const std::array words{call, context.registers[wire::rsp], context.registers[wire::rbp],
                               std::uint64_t{interval}};
        addToLog(Logged::Frame, 0, words);
    }
}

void noteAllocation(std::uint64_t result, std::uint64_t call, std::uint32_t interval)
{
    const bool isPlaced = notes.askedPlace != 0;
    if (isPlaced ? static_cast<std::uint32_t>(result) != 0 : result == 0) {
        return;
    }
    const std::uint64_t start = isPlaced ? *reinterpret_cast<const std::uint64_t*>(notes.askedPlace) : result;
    if (isNews(start, call + (notes.askedBytes << 32U))) {
        addToLog(Logged::Allocation, 0, std::array{start, notes.askedBytes, captureStack(), std::uint64_t{interval}});
    }
}

} // namespace

void trace(const Context& context, const wire::Callout& callout, std::span<const std::uint64_t> arguments)
{
    wire::ProbeBlock& block = ownBlock();
    if (callout.action == Action::AskMemory) {
        notes.askedBytes = arguments[0] * arguments[1];
        notes.askedPlace = arguments[2];
        return;
    }
    if (callout.action == Action::GetMemory) {
        noteAllocation(context.registers[wire::rax], callout.address, block.interval);
        return;
    }
    drain(block);
    if (callout.action == Action::DrainRecords) {
        return;
    }
    // Threads that are started one after the other belong to one interval.
    const bool wasStarting = std::exchange(notes.startsThreads, callout.action == Action::StartThread);
    if (callout.action == Action::EnterTeam) {
        block.interval = std::max(block.interval, latestInterval.load());
    } else if (callout.action == Action::PassBarrier) {
        ++block.interval;
        for (std::uint32_t seen = latestInterval; seen < block.interval;) {
            latestInterval.compare_exchange_weak(seen, block.interval);
        }
    } else if (!(wasStarting && notes.startsThreads)) {
        block.interval = ++latestInterval;
    }
    if (!arguments.empty()) {
        noteFrame(context, arguments[0], block.interval);
    }
}

std::uint32_t presentInterval()
{
    return latestInterval;
}

} // namespace warpline::collect::probes
