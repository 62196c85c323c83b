// Time and visits by call path: an imported profile's own, or those of a trace's nested ranges and calls.
#pragma once

#include "model/analysis/event_walk.h"

#include <map>

namespace warpline {

/// Each is the sum of what is known, and unknown where nothing is.
struct PathTotal {
    std::int64_t visits = unknown;
    Nanoseconds selfNs = unknown;
    Nanoseconds totalNs = unknown;
    std::int64_t bytes = unknown;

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

/// PyTorch's profiler puts a span of its own beside the whole run.
inline bool isProfilersOwn(std::string_view name)
{
    return name.starts_with("PyTorch Profiler (");
}

CallTree callTreeOf(const Recording& recording, TimeRange range = {}, std::int64_t mostRead = INT64_MAX);

} // namespace warpline
