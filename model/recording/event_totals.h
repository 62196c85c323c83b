// Adds events up by name and call stack as they arrive, so that the tables of a whole run need not read them.
#pragma once

#include "model/recording/events.h"
#include "model/recording/totals.h"

namespace warpline {

class EventTotals {
public:
    Total& of(EventKind kind, const Event& event)
    {
        return totals_[static_cast<std::size_t>(kind)][{.name = event.name, .stack = event.stack}];
    }

    /// For one thread or stream. `kept` says whether the events have rows too.
    Total& ofLane(const Event& event, std::int64_t detail, bool kept)
    {
        return byLane_[kept ? 1 : 0][{event.name, event.stack, detail, event.lane}];
    }

    /// Adds what has come since the last time to the recording's totals.
    void save(Database& database);

private:
    std::array<Totals, eventKinds.size()> totals_;
    std::array<Totals, 2> byLane_; ///< The keys have the lane in place of the device.
};

} // namespace warpline
