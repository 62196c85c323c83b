// Time and visits by call path: an imported profile's own, or those of a trace's nested ranges and calls.
#pragma once

#include "model/analysis/event_walk.h"

#include <map>

namespace warpline {

/// Unknown where any part is.
struct PathTotal {
    std::int64_t visits = 0;
    Nanoseconds selfNs = 0;
    Nanoseconds totalNs = 0;
    std::int64_t bytes = 0;

    PathTotal& operator+=(const PathTotal& other);
};

struct CallPath {
    std::size_t parent = 0;
    RowId name = 0;
    WalkedKind kind = WalkedKind::Range;
    std::string file;
    std::int64_t line = 0;
    std::vector<std::size_t> children;  ///< The longest first.
    std::map<RowId, PathTotal> byOwner; ///< A device's work is at the top, under its stream.
    PathTotal whole;
};

struct CallTree {
    std::vector<CallPath> paths{1}; ///< The first stands above the roots. A parent comes before its children.
    bool isCut = false;
    bool hasProfile = false;

    /// Depth first, without the first.
    void forEach(const std::function<void(const CallPath&, std::size_t depth)>& use) const;
};

CallTree callTreeOf(const Recording& recording, TimeRange range = {}, std::int64_t mostRead = INT64_MAX);

} // namespace warpline
