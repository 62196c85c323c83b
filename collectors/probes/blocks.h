// Gives each thread its wire::ProbeBlock, at the address in its gs register.
#pragma once

#include "collectors/wire/probe_block.h"

#include <span>

namespace warpline::collect::probes {

[[gnu::always_inline]] inline wire::ProbeBlock& ownBlock()
{
    wire::ProbeBlock* block = nullptr; // NOLINT(misc-const-correctness): the instruction sets it
    asm volatile("mov %%gs:0, %0" : "=r"(block));
    return *block;
}

template <typename Value>
[[gnu::always_inline]] inline Value& slotOf(wire::ProbeBlock& block, std::uint32_t slot)
{
    return *reinterpret_cast<Value*>(reinterpret_cast<char*>(&block) + slot);
}

/// From now on every thread has room for a block. False where the program has its own use for gs, or no run is on.
bool reserveBlocks();

/// Makes all blocks usable as far as the slots of one more module, whose place each process then logs.
void addModule(std::uint32_t slotsEnd, std::uint32_t traceLimitWords, std::uint64_t bias, std::string_view imageName);

/// The latest that any thread has reached, in which a new thread starts.
std::uint32_t presentInterval();

/// Zeroed room in this thread's log, or null when that is full. The text, if any, follows the words.
std::uint64_t* addToLog(wire::Logged kind, std::uint32_t slot, std::span<const std::uint64_t> words,
                        std::size_t moreWords = 0);
std::uint64_t* addToLog(wire::Logged kind, std::uint64_t word, std::string_view text);

} // namespace warpline::collect::probes
