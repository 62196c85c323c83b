#include "model/recording/event_totals.h"

namespace warpline {

void EventTotals::add(EventKind kind, const Event& event, RowId id, std::int64_t bytes)
{
    Total& total = totals_[{kind, event.name, event.stack}];
    total.firstEvent = total.count++ == 0 ? id : total.firstEvent;
    total.bytes += bytes;
    if (event.durationNs == unknown) {
        return;
    }
    total.minNs = total.timed++ == 0 ? event.durationNs : std::min(total.minNs, event.durationNs);
    total.maxNs = std::max(total.maxNs, event.durationNs);
    total.totalNs += event.durationNs;
    if (kind == EventKind::Launch) {
        kernelHistograms_[event.name].add(event.durationNs);
    }
}

void EventTotals::save(Database& database)
{
    for (const auto& [key, total] : totals_) {
        const auto [kind, name, stack] = key;
        database.run(
            "INSERT INTO event_total VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET "
            "count = count + ?4, timed = timed + ?5, total_ns = total_ns + ?6, bytes = bytes + ?9, "
            "min_ns = coalesce(min(min_ns, ?7), min_ns, ?7), max_ns = coalesce(max(max_ns, ?8), max_ns, ?8)",
            kind, name, stack, total.count, total.timed, total.totalNs, total.minNs, total.maxNs, total.bytes,
            total.firstEvent);
    }
    for (auto& [name, histogram] : kernelHistograms_) {
        if (Query stored = database.query("SELECT buckets FROM kernel_histogram WHERE name = ?", name); stored.next()) {
            histogram.add(stored.array<DurationHistogram::Bucket>(0));
        }
        database.run("INSERT OR REPLACE INTO kernel_histogram VALUES(?, ?)", name, blobOf(histogram.buckets()));
    }
    totals_.clear();
    kernelHistograms_.clear();
}

} // namespace warpline
