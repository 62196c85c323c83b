// Appends events to a recording, and keeps its summaries in step.
#pragma once

#include "model/recording/blocks.h"
#include "model/recording/event_totals.h"
#include "model/recording/segment_writer.h"

#include <algorithm>

namespace warpline {

class EventWriter {
public:
    /// With `sumsLanes` it also keeps totals for each thread and stream, from which call paths are made.
    explicit EventWriter(Database& database, bool sumsLanes = false) : database_(database), sumsLanes_(sumsLanes) {}

    /// Sorts the events by lane and time. They then have consecutive ids, of which it returns the first.
    template <typename Kind>
    RowId append(std::vector<Kind>& events)
    {
        const auto order = [](const Event& event) { return std::pair(event.lane, event.startNs); };
        if (!std::ranges::is_sorted(events, {}, order)) {
            std::ranges::stable_sort(events, {}, order);
        }
        SegmentWriter& segments = segmentsOf(Kind::kind);
        const RowId first = nextId(Kind::kind);
        values_.clear();
        for (const Kind& event : events) {
            values_.insert(values_.end(),
                           {event.lane, event.startNs, event.durationNs, orNull(event.name), orNull(event.stack)});
            const auto columns = event.columns();
            values_.insert(values_.end(), columns.begin(), columns.end());
        }
        insertRows(Kind::kind, first, events.size());
        for (RowId id = first; const Kind& event : events) {
            const std::int64_t detail = detailOf(event);
            addToTotals(Kind::kind, id, event, detail, isInstrumented(event));
            segments.add({id, event.lane, event.startNs, event.durationNs, event.name, event.stack, detail,
                          isInstrumented(event)});
            addToBlock(event, id++, Kind::kind == EventKind::Construct ? 4 * eventsPerBlock : eventsPerBlock);
        }
        endBlock();
        return first;
    }

    /// For an event that gets no row, and is only added up.
    template <typename Kind>
    void count(const Kind& event)
    {
        addToTotals(Kind::kind, 0, event, detailOf(event), isInstrumented(event));
    }

    /// Ends an event that was appended as open, or with the id 0 counted so. With no duration it is drawn as far as
    /// `drawnEndNs`.
    void close(EventKind kind, RowId id, const Event& event, Nanoseconds drawnEndNs);

    /// What a call has sent to other ranks.
    void addBytes(const Event& call, bool kept, std::int64_t bytes) { totals_.ofLane(call, 0, kept).bytes += bytes; }

    /// Call it before each commit.
    void saveTotals() { totals_.save(database_); }

private:
    static std::int64_t detailOf(const Event& /*event*/) { return 0; }
    static std::int64_t detailOf(const LaunchEvent& launch) { return launch.shape; }
    static std::int64_t detailOf(const TransferEvent& copy) { return std::max<std::int64_t>(copy.bytes, 0); }
    static std::int64_t detailOf(const ConstructEvent& construct) { return construct.waitNs; }

    static bool isInstrumented(const Event& /*event*/) { return false; }
    static bool isInstrumented(const LaunchEvent& launch) { return launch.isInstrumented; }

    RowId nextId(EventKind kind);
    void addToTotals(EventKind kind, RowId id, const Event& event, std::int64_t detail, bool isInstrumented);
    SegmentWriter& segmentsOf(EventKind kind);
    void addToBlock(const Event& event, RowId id, std::size_t mostEvents);
    void endBlock();
    void insertRows(EventKind kind, RowId first, std::size_t rows);

    Database& database_;
    bool sumsLanes_;
    EventTotals totals_;
    std::array<std::optional<SegmentWriter>, eventKinds.size()> segments_;
    std::vector<std::int64_t> values_;
    std::vector<Slice> block_;
    RowId blockLane_ = 0;
    CallRange blockCalls_;
};

} // namespace warpline
