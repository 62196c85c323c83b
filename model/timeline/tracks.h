// Arranges a recording's lanes and curves in a tree of machines, processes, threads, devices and streams.
#pragma once

#include "model/timeline/lane_reader.h"

#include <map>
#include <set>

namespace warpline {

struct Track {
    enum class Type : std::uint8_t { Events, Utilisation, Memory, Residency };

    std::string key; ///< The same however the recording grows, and in any language.
    std::string title;
    Type type = Type::Events;
    EventKind kind = EventKind::Launch;
    std::vector<RowId> lanes; ///< One for each depth. For Utilisation, all of the device's kernel lanes.
    RowId process = 0;
    std::int64_t device = -1;
    RowId buffer = 0;
};

struct TrackNode {
    std::string key;
    std::string title;
    bool isHeading = true; ///< A thread or a stream is not: it shares a row with its first track.
    bool startsFolded = false;
    std::vector<TrackNode> children;
    std::vector<Track> tracks; ///< They come after the children.
};

struct TimelineLayout {
    std::vector<TrackNode> roots; ///< Machines, where there are several.
    Nanoseconds durationNs = 0;
    TimeWindow work; ///< The device work's extent, which is all of the run when there is none.
    std::vector<TimeWindow> pauses;
    std::unordered_map<RowId, std::string> callCategories; ///< By the call's name.
    bool hasSamples = false;
    bool hasDirectives = false;
    bool hasLoops = false;
    bool hasMemoryTraces = false;
    bool hasProbeTotals = false;
    bool hasMpi = false;
    std::set<RowId> waitingConstructs; ///< Names.
    std::vector<RowId> kernelsByTime;  ///< Names, longest first.
};

TimelineLayout layoutOf(const Recording& recording);

/// From the start of the first kernel, copy or fill to the end of the last.
std::optional<TimeWindow> extentOfDeviceWork(const Recording& recording);

std::vector<TimeWindow> pausesOf(const Recording& recording);

} // namespace warpline
