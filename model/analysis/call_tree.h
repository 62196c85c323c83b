// Time and visits by call path: those of call stacks and directives, an imported profile's own, or those of an imported
// trace's nested ranges and calls.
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
    Nanoseconds waitNs = unknown; ///< The part of `selfNs` spent waiting for other threads or ranks.

    PathTotal& operator+=(const PathTotal& other);
};

struct CallPath {
    std::size_t parent = 0;
    RowId name = 0; ///< 0 for code that has none.
    std::string title;
    WalkedKind kind = WalkedKind::Range;
    bool isFunction = false; ///< Known from call stacks, and so without visits.
    bool isDirective = false;
    bool isAside = false;  ///< A range beside the call stacks, or a call in one: its time is on those paths too.
    bool isInCall = false; ///< It is a call, or a library's function beneath one.
    bool isInMpi = false;
    RowId fileRow = 0;
    std::string file;
    std::int64_t line = 0;
    std::vector<std::size_t> children;  ///< The longest first.
    std::map<RowId, PathTotal> byOwner; ///< A device's work is its stream's.
    PathTotal whole;

    /// For people: a function without its parameters, and a directive with its line.
    [[nodiscard]] std::string label() const;
    [[nodiscard]] Subject subject() const;

    /// The same code, on this path or another.
    [[nodiscard]] bool isLike(const CallPath& other) const
    {
        return name == other.name && (name != 0 || title == other.title) && (!isDirective || line == other.line);
    }
};

struct CallTree {
    std::vector<CallPath> paths{1}; ///< The first stands above the roots. A parent comes before its children.
    bool isCut = false;
    bool hasProfile = false;
    bool hasSamples = false;

    [[nodiscard]] bool hasCodePaths() const { return paths.size() > 1 && !paths[1].isAside; }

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
