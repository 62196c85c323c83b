// Sums of events by what they share. Sums of sums are exact, which is what lets summaries stand in for rows.
#pragma once

#include "model/core/flat_map.h"
#include "model/recording/database.h"

namespace warpline {

struct TotalKey {
    RowId name = 0;
    RowId stack = 0;
    std::int64_t detail = 0;  ///< A launch's shape, or the class of a transfer's size.
    std::int64_t device = -1; ///< -1 for the host's events, and where it is unknown.

    [[nodiscard]] std::uint64_t hash() const
    {
        const auto bits = [](std::int64_t value, int turn) {
            return std::rotl(static_cast<std::uint64_t>(value), turn);
        };
        return bits(name, 0) ^ bits(stack, 14) ^ bits(detail, 28) ^ bits(device, 46);
    }
    bool operator==(const TotalKey&) const = default;
};

struct Total {
    std::int64_t count = 0;
    std::int64_t timed = 0; ///< How many have a duration. The figures of time are theirs.
    Nanoseconds totalNs = 0;
    Nanoseconds minNs = 0;
    Nanoseconds maxNs = 0;
    std::int64_t bytes = 0; ///< For constructs, their wait.
    RowId firstEvent = 0;
    RowId longestEvent = 0;

    void addEvent(RowId id, std::int64_t eventBytes)
    {
        firstEvent = count++ == 0 ? id : std::min(firstEvent, id);
        bytes += eventBytes;
    }

    /// Apart from addEvent(), since a call is stored before it has ended.
    void addDuration(RowId id, Nanoseconds durationNs)
    {
        if (durationNs != unknown) {
            minNs = timed == 0 ? durationNs : std::min(minNs, durationNs);
            longestEvent = timed++ == 0 || durationNs > maxNs ? id : longestEvent;
            maxNs = std::max(maxNs, durationNs);
            totalNs += durationNs;
        }
    }

    void add(const Total& other);
};

using Totals = FlatMap<TotalKey, Total>;

std::string encoded(const Totals& totals);
void addEncoded(Totals& totals, std::string_view bytes);

/// Sizes of one class are within a quarter of each other.
std::int64_t sizeClassOf(std::int64_t bytes);

/// What an event's detail gives to its TotalKey, and to the `bytes` of its Total.
inline std::int64_t keyDetailOf(EventKind kind, std::int64_t detail)
{
    return kind == EventKind::Transfer ? sizeClassOf(detail) : kind == EventKind::Construct ? 0 : detail;
}

inline std::int64_t amountOf(EventKind kind, std::int64_t detail)
{
    return kind == EventKind::Transfer || kind == EventKind::Construct ? detail : 0;
}

} // namespace warpline
