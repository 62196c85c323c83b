// Arranges a recording's lanes under their processes and devices.
#pragma once

#include "model/recording/recording.h"

#include <map>

namespace warpline {

/// One kind of event of a thread or a stream, with a lane for each depth.
struct Track {
    std::string title;
    EventKind kind;
    std::vector<RowId> lanes;
};

struct TrackGroup {
    std::string title;
    std::vector<Track> tracks;
};

struct TimelineLayout {
    std::vector<TrackGroup> groups;
    Nanoseconds durationNs = 0;
    Nanoseconds firstWorkNs = 0; ///< The device work's extent, which is all of the run when there is none.
    Nanoseconds lastWorkNs = 0;
    std::map<RowId, std::string> callCategories; ///< By the call's name.
    std::vector<RowId> kernelsByTime;            ///< Names, longest first.
};

TimelineLayout layoutOf(const Recording& recording);

} // namespace warpline
