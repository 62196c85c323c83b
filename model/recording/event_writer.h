// Appends events to a recording, and keeps its summaries in step.
#pragma once

#include "model/recording/blocks.h"
#include "model/recording/event_totals.h"

#include <algorithm>

namespace warpline {

class EventWriter {
public:
    explicit EventWriter(Database& database) : database_(database) {}

    /// Sorts the events by lane and time. They then have consecutive ids, of which it returns the first.
    template <typename Kind>
    RowId append(std::vector<Kind>& events)
    {
        const auto order = [](const Event& event) { return std::pair(event.lane, event.startNs); };
        if (!std::ranges::is_sorted(events, {}, order)) {
            std::ranges::stable_sort(events, {}, order);
        }
        const RowId first = nextId(Kind::kind);
        RowId id = first;
        values_.clear();
        for (const Kind& event : events) {
            values_.insert(values_.end(),
                           {event.lane, event.startNs, event.durationNs, orNull(event.name), orNull(event.stack)});
            const auto columns = event.columns();
            values_.insert(values_.end(), columns.begin(), columns.end());
            summarise(event, id);
            if constexpr (Kind::kind == EventKind::Transfer) {
                totals_.add(Kind::kind, event, id, std::max<std::int64_t>(event.bytes, 0));
            } else if (!event.open) {
                totals_.add(Kind::kind, event, id);
            }
            ++id;
        }
        endBlock();
        insertRows(Kind::kind, events.size());
        return first;
    }

    /// Ends an event that was appended as open. With no duration it is drawn as far as `drawnEndNs`.
    void close(EventKind kind, RowId id, const Event& event, Nanoseconds drawnEndNs);

    /// Call it before each commit.
    void saveTotals() { totals_.save(database_); }

private:
    RowId nextId(EventKind kind);
    void summarise(const Event& event, RowId id);
    void endBlock();
    void insertRows(EventKind kind, std::size_t rows);

    Database& database_;
    EventTotals totals_;
    std::vector<std::int64_t> values_;
    std::vector<Slice> block_;
    RowId blockLane_ = 0;
    CallRange blockCalls_;
};

} // namespace warpline
