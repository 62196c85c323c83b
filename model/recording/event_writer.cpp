#include "model/recording/event_writer.h"

#include "model/recording/construct_rows.h"
#include "model/recording/schema.h"

#include <fmt/core.h>
#include <utility>

namespace warpline {

RowId EventWriter::nextId(EventKind kind)
{
    return lastEventOf(database_, kind) + 1;
}

void EventWriter::addToTotals(EventKind kind, RowId id, const Event& event, std::int64_t detail, bool isInstrumented)
{
    const auto addTo = [&](Total& total) {
        total.addEvent(id, amountOf(kind, detail));
        total.addDuration(id, isInstrumented ? unknown : event.durationNs);
    };
    addTo(totals_.of(kind, event));
    if (sumsLanes_) {
        addTo(totals_.ofLane(event, kind == EventKind::Range ? event.path : keyDetailOf(kind, detail), id != 0));
    }
}

SegmentWriter& EventWriter::segmentsOf(EventKind kind)
{
    auto& segments = segments_.at(static_cast<std::size_t>(kind));
    return segments ? *segments : segments.emplace(database_, kind);
}

void EventWriter::addToBlock(const Event& event, RowId id, std::size_t mostEvents)
{
    // An open event gets a block of its own when it closes, so no block ever has to be corrected.
    if (event.open || event.lane != blockLane_ || block_.size() == mostEvents) {
        endBlock();
    }
    if (!event.open) {
        blockLane_ = event.lane;
        block_.push_back(sliceOfEvent(id, event.startNs, event.endNs(), event.name));
        blockCalls_.include(event.call);
    }
}

void EventWriter::endBlock()
{
    if (!block_.empty()) {
        addBlock(database_, blockLane_, block_, std::exchange(blockCalls_, {}));
        block_.clear();
    }
}

void EventWriter::insertRows(EventKind kind, RowId first, std::size_t rows)
{
    if (rows == 0) {
        return;
    }
    const IntegerRows source{.values = values_, .columns = values_.size() / rows};
    if (kind == EventKind::Construct) {
        insertConstructs(database_, first, source);
        return;
    }
    // OR FAIL spares SQLite the journal that would let it undo a single statement.
    std::string sql = fmt::format("INSERT OR FAIL INTO {} SELECT NULL", tableOf(kind));
    for (std::size_t column = 0; column < source.columns; ++column) {
        sql += fmt::format(", c{}", column);
    }
    database_.run(sql + " FROM integer_rows(?)", source);
}

void EventWriter::close(EventKind kind, RowId id, const Event& event, Nanoseconds drawnEndNs)
{
    totals_.of(kind, event).addDuration(id, event.durationNs);
    if (sumsLanes_) {
        totals_.ofLane(event, event.path, id != 0).addDuration(id, event.durationNs);
    }
    if (id == 0) {
        return;
    }
    segmentsOf(kind).addLateDuration({id, event.lane, event.startNs, event.durationNs, event.name, event.stack, 0});
    database_.run(fmt::format("UPDATE {} SET duration_ns = ? WHERE id = ?", tableOf(kind)), event.durationNs, id);
    const std::array slices{sliceOfEvent(id, event.startNs, std::max(drawnEndNs, event.startNs), event.name)};
    addBlock(database_, event.lane, slices, {});
}

} // namespace warpline
