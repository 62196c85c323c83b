// Summaries of a lane at several levels of detail, so that the cost of drawing it follows the pixels and not the
// events.
//
// A block of level 0 covers a run of consecutive rows. Sixteen blocks of one level get a parent on the next.
#pragma once

#include "model/recording/database.h"

namespace warpline {

inline constexpr std::size_t eventsPerBlock = 512;
inline constexpr std::int64_t slicesPerBlock = 32;
inline constexpr std::int64_t childrenPerBlock = 16;

/// The events that start within one part of a block's time. Stored as these bytes.
struct Slice {
    Nanoseconds startNs;
    Nanoseconds endNs;
    Nanoseconds busyNs;
    std::int64_t count;
    RowId event; ///< The longest, which stands for them all.
    std::uint32_t name;
    float longestNs;

    void absorb(const Slice& other);
};
static_assert(sizeof(Slice) == 48);

Slice sliceOfEvent(RowId event, Nanoseconds startNs, Nanoseconds endNs, RowId name);

/// The lowest and highest id of the calls that caused a block's events.
struct CallRange {
    RowId first = 0;
    RowId last = 0;

    void include(RowId call);
};

/// `events` has a slice for each of some consecutive rows.
void addBlock(Database& database, RowId lane, std::span<const Slice> events, CallRange calls);

} // namespace warpline
