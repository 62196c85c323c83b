#include "model/recording/segments.h"

#include "model/recording/schema.h"

#include <fmt/core.h>

namespace warpline {
namespace {

constexpr int highestLevel = 12;
constexpr RowId mostRows = RowId{1} << 48U;

} // namespace

std::unordered_set<RowId> instrumentedShapes(Database& database)
{
    std::unordered_set<RowId> shapes;
    for (Query rows = database.query("SELECT shape FROM counted_launch"); rows.next();) {
        shapes.insert(rows.integer(0));
    }
    return shapes;
}

Segments::Segments(Database& database, EventKind kind) : database_(database), kind_(kind)
{
    constexpr std::array details{"0", "0", "shape", "bytes", "0", "wait_ns", "0"};
    rowsSql_ = fmt::format("SELECT id, lane, start_ns, duration_ns, name, stack, {} FROM {} "
                           "WHERE id BETWEEN ? AND ? AND start_ns >= ? AND start_ns < ?",
                           details.at(static_cast<std::size_t>(kind)), tableOf(kind));
}

RowId Segments::idOf(int level, RowId row) const
{
    return ((static_cast<RowId>(kind_) * 16 + level) * mostRows) + ((row - 1) / rowsAtLevel(level));
}

void Segments::read(std::vector<Segment>& found, int level, RowId firstRow, RowId lastRow)
{
    const RowId rows = rowsAtLevel(level);
    Query segments = database_.query("SELECT first_start_ns, last_start_ns FROM segment WHERE id BETWEEN ? AND ?",
                                     idOf(level, firstRow), idOf(level, lastRow));
    for (RowId row = firstRow; row <= lastRow; row += rows) {
        if (!segments.next()) {
            throw DatabaseError("a summary is missing");
        }
        found.push_back({level, row, row + rows - 1, segments.integer(0), segments.integer(1)});
    }
}

std::vector<Segment> Segments::roots()
{
    const RowId firstId = idOf(0, 1);
    const auto lastId = database_.integer("SELECT id FROM segment WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1",
                                          firstId, idOf(0, mostRows));
    const RowId summarised = lastId ? (*lastId - firstId + 1) * rowsPerSegment : 0;
    std::vector<Segment> found;
    RowId covered = 0;
    for (int level = highestLevel; level >= 0; --level) {
        if (const RowId lastRow = summarised / rowsAtLevel(level) * rowsAtLevel(level); lastRow > covered) {
            read(found, level, covered + 1, lastRow);
            covered = lastRow;
        }
    }
    const RowId rows = lastEventOf(database_, kind_);
    if (rows > covered) {
        found.push_back({-1, covered + 1, rows, -INT64_MAX, INT64_MAX});
    }
    return found;
}

std::vector<Segment> Segments::childrenOf(const Segment& segment)
{
    std::vector<Segment> found;
    read(found, segment.level - 1, segment.firstId, segment.lastId);
    return found;
}

bool Segments::addSums(const Segment& segment, Totals& totals, DurationHistograms* durations)
{
    if (segment.level < 0) {
        return false;
    }
    Query sums = database_.query(durations != nullptr ? "SELECT totals, durations FROM segment_sum WHERE id = ?"
                                                      : "SELECT totals FROM segment_sum WHERE id = ?",
                                 idOf(segment.level, segment.firstId));
    if (!sums.next()) {
        return false;
    }
    addEncoded(totals, sums.bytes(0));
    if (durations != nullptr) {
        durations->addEncoded(sums.bytes(1));
    }
    return true;
}

void Segments::forEachRow(const Segment& segment, TimeRange range, const std::function<void(const EventRow&)>& use)
{
    if (!instrumented_) {
        instrumented_ = kind_ == EventKind::Launch ? instrumentedShapes(database_) : std::unordered_set<RowId>();
    }
    const auto& instrumented = *instrumented_;
    for (Query rows = database_.query(rowsSql_, segment.firstId, segment.lastId, range.fromNs, range.toNs);
         rows.next();) {
        const std::int64_t detail = rows.integer(6);
        use({rows.integer(0), rows.integer(1), rows.integer(2), rows.integerOrUnknown(3), rows.integer(4),
             rows.integer(5), detail, !instrumented.empty() && instrumented.contains(detail)});
    }
}

TotalKey Segments::keyOf(const EventRow& row)
{
    if (isDeviceWork(kind_) && row.lane != latestLane_.first) {
        const auto [known, isNew] = deviceOfLane_.try_emplace(row.lane);
        if (isNew) {
            known->second =
                database_
                    .integer("SELECT s.device FROM lane l JOIN stream s ON s.id = l.stream WHERE l.id = ?", row.lane)
                    .value_or(-1);
        }
        latestLane_ = *known;
    }
    return {row.name, row.stack, keyDetailOf(kind_, row.detail), latestLane_.second};
}

void Segments::addRow(const EventRow& row, Totals& totals, DurationHistograms* durations)
{
    Total& total = totals[keyOf(row)];
    total.addEvent(row.id, amountOf(kind_, row.detail));
    total.addDuration(row.id, row.timedNs());
    if (row.isInstrumented && instrumented_) {
        instrumented_->insert(row.detail); // A writer meets shapes that are newer than the set.
    }
    if (durations != nullptr && kind_ == EventKind::Launch && row.timedNs() != unknown) {
        durations->add(row.name, row.durationNs);
    }
}

void Segments::store(const Segment& segment, const Totals* totals, const DurationHistograms& durations)
{
    const RowId id = idOf(segment.level, segment.firstId);
    database_.run("INSERT INTO segment VALUES(?, ?, ?)", id, segment.firstStartNs, segment.lastStartNs);
    if (totals != nullptr) {
        database_.run("INSERT INTO segment_sum VALUES(?, ?, ?)", id, blobOf(encoded(*totals)),
                      blobOf(durations.encoded()));
    }
}

void Segments::addLateDuration(const EventRow& row)
{
    for (int level = 0; database_.integer("SELECT 1 FROM segment WHERE id = ?", idOf(level, row.id)); ++level) {
        if (Totals totals; addSums({.level = level, .firstId = row.id}, totals, nullptr)) {
            totals[keyOf(row)].addDuration(row.id, row.durationNs);
            database_.run("UPDATE segment_sum SET totals = ? WHERE id = ?", blobOf(encoded(totals)),
                          idOf(level, row.id));
        }
    }
}

} // namespace warpline
