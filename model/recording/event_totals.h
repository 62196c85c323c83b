// Adds events up by name and call stack as they arrive, so that the tables of a whole run need not read them.
#pragma once

#include "model/recording/duration_histogram.h"
#include "model/recording/events.h"

#include <map>
#include <tuple>

namespace warpline {

class EventTotals {
public:
    void add(EventKind kind, const Event& event, RowId id, std::int64_t bytes = 0);

    /// Adds what has come since the last time to the recording's totals.
    void save(Database& database);

private:
    struct Total {
        std::int64_t count = 0;
        std::int64_t timed = 0;
        Nanoseconds totalNs = 0;
        Nanoseconds minNs = unknown;
        Nanoseconds maxNs = unknown;
        std::int64_t bytes = 0;
        RowId firstEvent = 0;
    };

    std::map<std::tuple<EventKind, RowId, RowId>, Total> totals_;
    std::unordered_map<RowId, DurationHistogram> kernelHistograms_;
};

} // namespace warpline
