// What to draw for a lane: about one item a pixel at most, whatever the number of events.
#pragma once

#include "model/recording/blocks.h"
#include "model/recording/recording.h"

namespace warpline {

struct TimeWindow {
    Nanoseconds fromNs = 0;
    Nanoseconds toNs = 0;

    [[nodiscard]] Nanoseconds lengthNs() const { return toNs - fromNs; }
    bool operator==(const TimeWindow&) const = default;
};

/// In order of time. An item with a count of 1 is that very event; the others merge events that share a pixel.
std::vector<Slice> laneItems(const Recording& recording, RowId lane, EventKind kind, TimeWindow window, int pixels);

} // namespace warpline
