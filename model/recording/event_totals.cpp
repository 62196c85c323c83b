#include "model/recording/event_totals.h"

namespace warpline {

void EventTotals::save(Database& database)
{
    for (const EventKind kind : eventKinds) {
        Totals& totals = totals_.at(static_cast<std::size_t>(kind));
        for (const auto& [key, total] : totals.entries()) {
            database.run(
                "INSERT INTO event_total VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET "
                "count = count + ?4, timed = timed + ?5, total_ns = total_ns + ?6, bytes = bytes + ?9, "
                "min_ns = coalesce(min(min_ns, ?7), min_ns, ?7), max_ns = coalesce(max(max_ns, ?8), max_ns, ?8)",
                kind, key.name, key.stack, total.count, total.timed, total.totalNs,
                total.timed > 0 ? total.minNs : unknown, total.timed > 0 ? total.maxNs : unknown, total.bytes,
                total.firstEvent);
        }
        totals.clear();
    }
    for (const std::int64_t kept : {0, 1}) {
        for (const auto& [key, total] : byLane_.at(kept).entries()) {
            database.run(
                "INSERT INTO lane_total VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET "
                "count = count + ?6, timed = timed + ?7, total_ns = total_ns + ?8, amount = amount + ?11, "
                "min_ns = coalesce(min(min_ns, ?9), min_ns, ?9), max_ns = coalesce(max(max_ns, ?10), max_ns, ?10)",
                key.device, key.name, key.stack, key.detail, kept, total.count, total.timed, total.totalNs,
                total.timed > 0 ? total.minNs : unknown, total.timed > 0 ? total.maxNs : unknown, total.bytes);
        }
        byLane_.at(kept).clear();
    }
}

} // namespace warpline
