// Answers questions about the events of a range of time from segments, reading rows only at its ends.
#pragma once

#include "model/recording/segments.h"

#include <unordered_set>

namespace warpline {

/// Exact. `durations` may be null. Events that were only counted have no times, and are in the whole run alone.
Totals totalsIn(Database& database, EventKind kind, TimeRange range, DurationHistograms* durations = nullptr);

std::int64_t countIn(Database& database, EventKind kind, TimeRange range);

/// Some names, or all when there is no set.
using NameSet = std::optional<std::unordered_set<RowId>>;

/// In the order of their ids. It reports its progress.
void forEachRowIn(Database& database, EventKind kind, TimeRange range, const NameSet& names,
                  const std::function<void(const EventRow&)>& use);

/// A condition on `id` and `start_ns` of the table `alias` that holds for the range, and lets SQLite skip the rest.
std::string rowsInSql(Database& database, EventKind kind, TimeRange range, std::string_view alias);

/// Events of equal time are in the order of their ids, and Latest reverses that too. No duration comes last.
enum class Order : std::uint8_t { Earliest, Latest, Longest, Shortest };

struct RowSearch {
    TimeRange range;
    NameSet names;
    Order order = Order::Earliest;
    std::optional<EventRow> after; ///< Only rows that follow this one in the order.
    std::size_t most = 1;
};

std::vector<EventRow> firstRows(Database& database, EventKind kind, const RowSearch& search);

} // namespace warpline
