// Empties a thread's records into their streams: in the target when they are full, and in the recorder at the end.
#pragma once

#include "collectors/wire/nest.h"
#include "collectors/wire/probe_block.h"

namespace warpline::wire {

/// `nestOf` takes a slot and a width, and may give null. `write` takes a slot and terms, like a Nest's sink.
template <typename NestOf, typename Write>
void drainRecords(ProbeBlock& block, const NestOf& nestOf, const Write& write)
{
    const Word* next = reinterpret_cast<const Word*>(&block) + (offsetof(ProbeBlock, records) / sizeof(Word));
    const Word* end = next + (std::clamp<std::int64_t>(block.cursor + ProbeBlock::recordBytes, 0,
                                                       sizeof(block.records) + sizeof(block.overhang)) /
                              8);
    const std::uint32_t interval = block.interval;
    const Word slots = block.slotsEnd > firstSlot ? block.slotsEnd - firstSlot : 0;
    while (next < end) {
        const auto width = static_cast<std::uint32_t>(*next & mostRecordValues);
        const Word offset = (*next - width) >> 2U;
        const auto slot = static_cast<std::uint32_t>(offset);
        // A signal handler's records can land in the middle of one that it interrupted.
        Nest* nest = offset - firstSlot < slots && width > 0 && next + width < end ? nestOf(slot, width) : nullptr;
        // Apart, since most records are such, and the next one's place is then known without waiting for this one's
        // width.
        if (width == 1 && nest != nullptr && nest->pushNext(next[1], interval)) [[likely]] {
            next += 2;
            continue;
        }
        if (nest != nullptr && nest->width() == width) {
            const auto sink = [&write, slot](std::span<const Word> terms) { return write(slot, terms); };
            nest->push(next + 1, interval, sink);
        } else {
            ++block.lostRecords;
        }
        next += 1 + width;
    }
    block.cursor = -ProbeBlock::recordBytes;
}

} // namespace warpline::wire
