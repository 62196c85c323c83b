#include "model/recording/range_query.h"

#include "model/core/progress.h"

#include <fmt/core.h>
#include <queue>

namespace warpline {
namespace {

constexpr std::size_t mostRunsInSql = 32;

/// Visits each segment that meets the range, and the children of those for which `isDone` returns false.
template <typename Visit>
void descend(Segments& segments, const std::vector<Segment>& among, TimeRange range, const Visit& isDone)
{
    for (const Segment& segment : among) {
        if (segment.meets(range) && !isDone(segment)) {
            descend(segments, segments.childrenOf(segment), range, isDone);
        }
    }
}

/// The sum of the segment's events that have one of the names, or nothing where it keeps no sums.
std::optional<Total> totalOfNames(Segments& segments, const Segment& segment, const NameSet& names)
{
    Totals totals;
    if (!segments.addSums(segment, totals, nullptr)) {
        return std::nullopt;
    }
    Total sum;
    for (const auto& [key, total] : totals.entries()) {
        if (!names || names->contains(key.name)) {
            sum.add(total);
        }
    }
    return sum;
}

/// The lower comes first.
using Rank = std::pair<std::int64_t, RowId>;

Rank rankOf(const EventRow& row, Order order)
{
    if (order == Order::Earliest || order == Order::Latest) {
        return order == Order::Earliest ? Rank{row.startNs, row.id} : Rank{-row.startNs, -row.id};
    }
    if (row.timedNs() == unknown) {
        return {INT64_MAX, row.id};
    }
    return {order == Order::Longest ? -row.durationNs : row.durationNs, row.id};
}

/// No row of the segment that is looked for has a lower rank. Nothing when it has no such row.
std::optional<Rank> boundOf(Segments& segments, const Segment& segment, const RowSearch& search)
{
    const bool byTime = search.order == Order::Earliest || search.order == Order::Latest;
    const auto sum = search.names || !byTime ? totalOfNames(segments, segment, search.names) : std::nullopt;
    if (sum && sum->count == 0) {
        return std::nullopt;
    }
    if (byTime) {
        return search.order == Order::Earliest ? Rank{segment.firstStartNs, segment.firstId}
                                               : Rank{-segment.lastStartNs, -segment.lastId};
    }
    if (!sum || sum->timed == 0) {
        return Rank{sum ? INT64_MAX : -INT64_MAX, segment.firstId};
    }
    return Rank{search.order == Order::Longest ? -sum->maxNs : sum->minNs, segment.firstId};
}

TimeRange rangeLeft(const RowSearch& search)
{
    TimeRange range = search.range;
    if (search.after && search.order == Order::Earliest) {
        range.fromNs = std::max(range.fromNs, search.after->startNs);
    } else if (search.after && search.order == Order::Latest) {
        range.toNs = std::min(range.toNs, search.after->startNs + 1);
    }
    return range;
}

void addCounted(Database& database, EventKind kind, Totals& totals)
{
    Query rows = database.query(R"sql(
        SELECT t.name, t.stack, t.detail, coalesce(s.device, -1), count, timed, total_ns, min_ns, max_ns, amount
        FROM lane l CROSS JOIN lane_total t ON t.lane = l.id LEFT JOIN stream s ON s.id = l.stream
        WHERE l.kind = ? AND NOT t.kept)sql",
                                kind);
    while (rows.next()) {
        totals[{rows.integer(0), rows.integer(1), kind == EventKind::Range ? 0 : rows.integer(2), rows.integer(3)}].add(
            {rows.integer(4), rows.integer(5), rows.integer(6), rows.integer(7), rows.integer(8),
             amountOf(kind, rows.integer(9))});
    }
}

} // namespace

Totals totalsIn(Database& database, EventKind kind, TimeRange range, DurationHistograms* durations)
{
    Segments segments(database, kind);
    Totals totals;
    descend(segments, segments.roots(), range, [&](const Segment& segment) {
        if (segment.liesIn(range) && segments.addSums(segment, totals, durations)) {
            return true;
        }
        if (segment.level <= 0) {
            segments.forEachRow(segment, range, [&](const EventRow& row) { segments.addRow(row, totals, durations); });
        }
        return segment.level <= 0;
    });
    if (range == TimeRange()) {
        addCounted(database, kind, totals);
    }
    return totals;
}

std::int64_t countIn(Database& database, EventKind kind, TimeRange range)
{
    Segments segments(database, kind);
    std::int64_t count = 0;
    descend(segments, segments.roots(), range, [&](const Segment& segment) {
        if (segment.liesIn(range)) {
            count += segment.lastId - segment.firstId + 1;
        } else if (segment.level <= 0) {
            segments.forEachRow(segment, range, [&count](const EventRow&) { ++count; });
        }
        return segment.liesIn(range) || segment.level <= 0;
    });
    return count;
}

void forEachRowIn(Database& database, EventKind kind, TimeRange range, const NameSet& names,
                  const std::function<void(const EventRow&)>& use)
{
    Segments segments(database, kind);
    std::vector<Segment> leaves;
    descend(segments, segments.roots(), range, [&](const Segment& segment) {
        if (const auto sum = names ? totalOfNames(segments, segment, names) : std::nullopt; sum && sum->count == 0) {
            return true;
        }
        if (segment.level <= 0) {
            leaves.push_back(segment);
        }
        return segment.level <= 0;
    });
    for (std::int64_t done = 0; const Segment& leaf : leaves) {
        reportProgress(done++, std::ssize(leaves));
        segments.forEachRow(leaf, range, [&](const EventRow& row) {
            if (!names || names->contains(row.name)) {
                use(row);
            }
        });
    }
}

std::string rowsInSql(Database& database, EventKind kind, TimeRange range, std::string_view alias)
{
    Segments segments(database, kind);
    std::vector<std::pair<RowId, RowId>> runs;
    descend(segments, segments.roots(), range, [&](const Segment& segment) {
        if (!segment.liesIn(range) && segment.level > 0) {
            return false;
        }
        if (runs.empty() || (runs.back().second + 1 < segment.firstId && runs.size() < mostRunsInSql)) {
            runs.emplace_back(segment.firstId, 0);
        }
        runs.back().second = segment.lastId;
        return true;
    });
    std::string ids;
    for (const auto& [first, last] : runs) {
        ids += fmt::format("{}{}.id BETWEEN {} AND {}", ids.empty() ? "" : " OR ", alias, first, last);
    }
    return fmt::format("({0}) AND {1}.start_ns >= {2} AND {1}.start_ns < {3}", ids.empty() ? "0" : ids, alias,
                       range.fromNs, range.toNs);
}

std::vector<EventRow> firstRows(Database& database, EventKind kind, const RowSearch& search)
{
    const TimeRange range = rangeLeft(search);
    Segments segments(database, kind);
    using Candidate = std::pair<Rank, Segment>;
    const auto isLater = [](const Candidate& left, const Candidate& right) { return left.first > right.first; };
    std::priority_queue<Candidate, std::vector<Candidate>, decltype(isLater)> waiting(isLater);
    const auto consider = [&](const std::vector<Segment>& among) {
        for (const Segment& segment : among) {
            if (const auto bound = segment.meets(range) ? boundOf(segments, segment, search) : std::nullopt) {
                waiting.emplace(*bound, segment);
            }
        }
    };
    const auto rank = [&search](const EventRow& row) { return rankOf(row, search.order); };
    std::vector<EventRow> best; // A heap, with the worst on top.
    const auto wouldEnter = [&](const Rank& other) { return best.size() < search.most || other < rank(best.front()); };
    const auto offer = [&](const EventRow& row) {
        if (wouldEnter(rank(row)) && (!search.names || search.names->contains(row.name)) &&
            (!search.after || rank(row) > rank(*search.after))) {
            if (best.size() == search.most) {
                std::ranges::pop_heap(best, {}, rank);
                best.pop_back();
            }
            best.push_back(row);
            std::ranges::push_heap(best, {}, rank);
        }
    };
    consider(segments.roots());
    while (search.most > 0 && !waiting.empty() && wouldEnter(waiting.top().first)) {
        const Segment segment = waiting.top().second;
        waiting.pop();
        segment.level > 0 ? consider(segments.childrenOf(segment)) : segments.forEachRow(segment, range, offer);
    }
    std::ranges::sort_heap(best, {}, rank);
    return best;
}

} // namespace warpline
