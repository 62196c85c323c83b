// A recording's design, with the time of each element: from its trace map, or else from its modules, ranges or code.
#pragma once

#include "model/design/trace_map.h"
#include "model/recording/recording.h"
#include "model/recording/segments.h"

namespace warpline {

struct Measure {
    std::int64_t launches = 0;
    Nanoseconds kernelNs = 0;
    std::int64_t hostRuns = 0;
    Nanoseconds hostNs = 0;
    std::int64_t transfers = 0;
    Nanoseconds transferNs = 0;

    [[nodiscard]] Nanoseconds totalNs() const { return kernelNs + hostNs; }
    [[nodiscard]] bool isEmpty() const { return launches + hostRuns + transfers == 0; }
    Measure& operator+=(const Measure& other);
};

/// The launches, host tasks or transfers that have one name and call stack, and belong to the same elements.
struct DesignWork {
    EventKind kind;
    RowId name;
    RowId stack;
    RowId firstEvent;
    ElementList elements; ///< Of the last model.
    Measure measure;
};

/// What an element took in the run before the model was changed.
struct EarlierTime {
    Nanoseconds totalNs;
    Nanoseconds transferNs;
};

struct Design {
    enum class Source : std::uint8_t { TraceMap, Modules, Ranges, Code };

    Source source = Source::Code;
    TraceMap map;
    Path mapPath;
    std::vector<DesignWork> work; ///< The longest first.
    Measure whole;

    /// By element. Each piece of work counts once in an element, however many of its children took it.
    std::vector<Measure> taken;

    /// The same for all that lies behind the work, whether or not it takes the time.
    std::vector<Measure> reached;

    std::string change; ///< What `warpline apply` changed just before this run.
    std::map<ElementIndex, EarlierTime> before;

    bool isStale = false;
    std::string note;

    [[nodiscard]] bool isGenerated() const { return map.generator == ownGenerator; }

    /// What it took, or for an element that takes no time, what it lies behind.
    [[nodiscard]] const Measure& measureOf(ElementIndex element) const
    {
        return (taken[element].isEmpty() ? reached : taken)[element];
    }

    /// The longest work of a kind with this name and call stack, or else with this name. Null where there is none.
    [[nodiscard]] const DesignWork* find(EventKind kind, RowId name, RowId stack) const;

    /// The work that an element or its descendants lie behind.
    [[nodiscard]] std::vector<const DesignWork*> workOf(ElementIndex element) const;

    /// For an element's `file`.
    [[nodiscard]] Path resolve(const std::string& file) const
    {
        return (mapPath.parent_path() / file).lexically_normal();
    }
};

/// Only ranges need single events read. Past `mostRead` of a kind, the rest counts as outside any range, and a note
/// says so.
Design designOf(const Recording& recording, TimeRange range = {}, std::optional<std::int64_t> mostRead = {});

/// The elements that `isListed`, each before its children, and siblings by their time. It must list their parents too.
ElementList inTreeOrder(const Design& design, const std::function<bool(ElementIndex)>& isListed);

/// The work of an event, or for a call or a copy that has none, that of the launch which it serves or follows.
const DesignWork* workNear(const Design& design, const Recording& recording, EventKind kind, RowId event);

} // namespace warpline
