// Summaries of an event table at several levels, so that the cost of a range of time follows its ends and not its
// length.
//
// A segment of level 0 covers 4,096 consecutive rows, and one of the next level covers eight segments. Rows come
// roughly in order of time, so a range cuts through few segments and holds the others whole.
#pragma once

#include "model/recording/duration_histogram.h"
#include "model/recording/totals.h"

#include <unordered_set>

namespace warpline {

inline constexpr RowId rowsPerSegment = 4096;
inline constexpr RowId childrenPerSegment = 8;

/// An event is in the range when it starts in it, at `fromNs` or later and before `toNs`.
struct TimeRange {
    Nanoseconds fromNs = -INT64_MAX;
    Nanoseconds toNs = INT64_MAX;

    bool operator==(const TimeRange&) const = default;
};

/// What the summaries need of an event.
struct EventRow {
    RowId id;
    RowId lane;
    Nanoseconds startNs;
    Nanoseconds durationNs;
    RowId name;
    RowId stack;
    std::int64_t detail; ///< A launch's shape, a transfer's bytes, or a construct's wait.
    bool isInstrumented = false;

    /// The duration for statistics. An instrumented launch keeps its device busy, but says nothing of its kernel.
    [[nodiscard]] Nanoseconds timedNs() const { return isInstrumented ? unknown : durationNs; }
};

std::unordered_set<RowId> instrumentedShapes(Database& database);

struct Segment {
    int level; ///< -1 for the last rows of a table, which have no summary.
    RowId firstId;
    RowId lastId;
    Nanoseconds firstStartNs;
    Nanoseconds lastStartNs;

    [[nodiscard]] bool meets(TimeRange range) const { return firstStartNs < range.toNs && lastStartNs >= range.fromNs; }
    [[nodiscard]] bool liesIn(TimeRange range) const
    {
        return level >= 0 && firstStartNs >= range.fromNs && lastStartNs < range.toNs;
    }
};

/// The segments of one event table.
class Segments {
public:
    Segments(Database& database, EventKind kind);

    /// Together they cover each row once, in order.
    std::vector<Segment> roots();
    std::vector<Segment> childrenOf(const Segment& segment);

    /// False where the segment keeps no sums, since they would be nearly as large as its rows. Only launches have
    /// `durations`, which may be null.
    bool addSums(const Segment& segment, Totals& totals, DurationHistograms* durations);

    void forEachRow(const Segment& segment, TimeRange range, const std::function<void(const EventRow&)>& use);
    TotalKey keyOf(const EventRow& row);
    void addRow(const EventRow& row, Totals& totals, DurationHistograms* durations);

    /// Null `totals` store none.
    void store(const Segment& segment, const Totals* totals, const DurationHistograms& durations);

    /// For an event that was summarised before it had ended.
    void addLateDuration(const EventRow& row);

private:
    [[nodiscard]] RowId idOf(int level, RowId row) const;
    void read(std::vector<Segment>& found, int level, RowId firstRow, RowId lastRow);

    Database& database_;
    EventKind kind_;
    std::string rowsSql_;
    std::unordered_map<RowId, std::int64_t> deviceOfLane_;
    std::pair<RowId, std::int64_t> latestLane_{0, -1};
    std::optional<std::unordered_set<RowId>> instrumented_;
};

constexpr RowId rowsAtLevel(int level)
{
    return level == 0 ? rowsPerSegment : childrenPerSegment * rowsAtLevel(level - 1);
}

} // namespace warpline
