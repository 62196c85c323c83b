// The table that divides a run's time into parts that do not overlap.
#include "model/analysis/sql_table.h"
#include "model/core/language.h"
#include "model/timeline/tracks.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::int64_t usualMostRead = 4'000'000;
constexpr int samples = 12;
constexpr std::size_t eventsPerSample = 2000;

using Intervals = std::vector<TimeWindow>;

Nanoseconds coveredBy(Intervals intervals, TimeWindow window)
{
    std::ranges::sort(intervals, {}, &TimeWindow::fromNs);
    Nanoseconds coveredNs = 0;
    for (const TimeWindow& interval : intervals) {
        window.fromNs = std::max(window.fromNs, interval.fromNs);
        const Nanoseconds endNs = std::max(std::min(interval.toNs, window.toNs), window.fromNs);
        coveredNs += endNs - std::exchange(window.fromNs, endNs);
    }
    return coveredNs;
}

Intervals joined(Intervals first, const Intervals& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

void addInterval(Intervals& intervals, const EventRow& row)
{
    if (row.durationNs != unknown) {
        intervals.push_back({row.startNs, row.startNs + row.durationNs});
    }
}

Intervals startingIn(Database& database, EventKind kind, TimeWindow window)
{
    Intervals intervals;
    forEachRowIn(database, kind, {window.fromNs, window.toNs}, {},
                 [&intervals](const EventRow& row) { addInterval(intervals, row); });
    return intervals;
}

/// The work that was running already at this time.
Intervals runningAt(const Recording& recording, EventKind kind, Nanoseconds timeNs)
{
    Intervals intervals;
    LaneReader reader;
    for (Query lanes = recording.database().query("SELECT id FROM lane WHERE kind = ?", kind);
         timeNs > 0 && lanes.next();) {
        for (const Slice& item : reader.items(recording, lanes.integer(0), kind, {timeNs, timeNs}, 1)) {
            intervals.push_back({item.startNs, item.endNs});
        }
    }
    return intervals;
}

struct Busy {
    Nanoseconds kernelsNs = 0;
    Nanoseconds transfersNs = 0; ///< While no kernel runs.
    Nanoseconds pausedNs = 0;    ///< While neither does, within the device's work.
};

Busy exactBusy(const Recording& recording, TimeWindow window, const Intervals& pauses)
{
    const auto intervalsOf = [&](EventKind kind) {
        return joined(startingIn(recording.database(), kind, window), runningAt(recording, kind, window.fromNs));
    };
    const Intervals kernels = intervalsOf(EventKind::Launch);
    const Intervals both = joined(kernels, intervalsOf(EventKind::Transfer));
    const Nanoseconds kernelsNs = coveredBy(kernels, window);
    const Nanoseconds bothNs = coveredBy(both, window);
    return {kernelsNs, bothNs - kernelsNs, pauses.empty() ? 0 : coveredBy(joined(both, pauses), window) - bothNs};
}

Nanoseconds sumOf(const Intervals& intervals)
{
    Nanoseconds sumNs = 0;
    for (const TimeWindow& interval : intervals) {
        sumNs += interval.lengthNs();
    }
    return sumNs;
}

/// The exact sums of the durations, less the overlap that short stretches of the run have.
Busy estimatedBusy(Database& database, TimeWindow window, const Intervals& pauses)
{
    const TimeRange range{window.fromNs, window.toNs};
    Busy covered;
    Busy summed;
    for (int sample = 0; sample < samples; ++sample) {
        const Nanoseconds fromNs = window.fromNs + (window.lengthNs() / samples * sample);
        TimeWindow stretch{fromNs, window.toNs};
        for (const EventKind kind : {EventKind::Launch, EventKind::Transfer}) {
            const auto rows = firstRows(database, kind, {.range = {fromNs, stretch.toNs}, .most = eventsPerSample});
            stretch.toNs = rows.size() == eventsPerSample ? rows.back().startNs : stretch.toNs;
        }
        const Intervals kernels = startingIn(database, EventKind::Launch, stretch);
        const Intervals transfers = startingIn(database, EventKind::Transfer, stretch);
        const Nanoseconds kernelsNs = coveredBy(kernels, {fromNs, INT64_MAX});
        covered.kernelsNs += kernelsNs;
        covered.transfersNs += coveredBy(joined(kernels, transfers), {fromNs, INT64_MAX}) - kernelsNs;
        summed.kernelsNs += sumOf(kernels);
        summed.transfersNs += sumOf(transfers);
    }
    const auto scaled = [&](EventKind kind, Nanoseconds Busy::* part) {
        const Totals totals = totalsIn(database, kind, range);
        double totalNs = 0;
        for (const auto& [key, total] : totals.entries()) {
            totalNs += static_cast<double>(total.totalNs);
        }
        const double share =
            summed.*part > 0 ? static_cast<double>(covered.*part) / static_cast<double>(summed.*part) : 1;
        return static_cast<Nanoseconds>(totalNs * share);
    };
    Busy busy{.kernelsNs = std::min(scaled(EventKind::Launch, &Busy::kernelsNs), window.lengthNs())};
    busy.transfersNs = std::min(scaled(EventKind::Transfer, &Busy::transfersNs), window.lengthNs() - busy.kernelsNs);
    busy.pausedNs = std::min(coveredBy(pauses, window), window.lengthNs() - busy.kernelsNs - busy.transfersNs);
    return busy;
}

} // namespace

Table splitTable(const Recording& recording, const Filter& filter)
{
    Database& database = recording.database();
    const auto within = [](TimeWindow outer, Nanoseconds fromNs, Nanoseconds toNs) {
        fromNs = std::clamp(fromNs, outer.fromNs, outer.toNs);
        return TimeWindow{fromNs, std::clamp(toNs, fromNs, outer.toNs)};
    };
    const TimeWindow whole =
        within({0, std::max<Nanoseconds>(recording.facts().durationNs, 0)}, filter.range.fromNs, filter.range.toNs);
    const TimeWindow extent = extentOfDeviceWork(recording).value_or(TimeWindow());
    const TimeWindow active = within(whole, extent.fromNs, extent.toNs);
    const Intervals pauses = pausesOf(recording);
    const bool isEstimate =
        countIn(database, EventKind::Launch, filter.range) + countIn(database, EventKind::Transfer, filter.range) >
        filter.mostRead.value_or(usualMostRead);
    const Busy busy = isEstimate ? estimatedBusy(database, active, pauses) : exactBusy(recording, active, pauses);
    const Nanoseconds pausedOutsideNs = coveredBy(pauses, whole) - coveredBy(pauses, active);

    Table table{.columns = {{"part", phrase("Part"), Unit::Term},
                            {"time_ns", phrase("Time"), Unit::Duration},
                            {"share", phrase("Share"), Unit::Share},
                            {"is_estimate", "", Unit::Flag, Audience::Programs}},
                .note = isEstimate ? phrase("The overlap of kernels and copies is estimated from a sample.") : ""};
    const auto add = [&](const char* part, Nanoseconds timeNs, bool estimated) {
        const double share = static_cast<double>(timeNs) / static_cast<double>(whole.lengthNs());
        table.rows.push_back({{part, timeNs, whole.lengthNs() > 0 ? share : Cell(), std::int64_t{estimated ? 1 : 0}}});
    };
    add("kernels", busy.kernelsNs, isEstimate);
    add("transfers", busy.transfersNs, isEstimate);
    add("host work", whole.lengthNs() - active.lengthNs() - pausedOutsideNs, false);
    add("idle device", active.lengthNs() - busy.kernelsNs - busy.transfersNs - busy.pausedNs, isEstimate);
    if (!pauses.empty()) {
        add("paused", busy.pausedNs + pausedOutsideNs, isEstimate);
    }
    if (recording.facts().isUntimed) {
        table.note = phrase("The file has no start times, so the rest of the run is unknown.");
        table.rows.resize(busy.transfersNs > 0 ? 2 : busy.kernelsNs > 0 ? 1 : 0);
        std::ranges::for_each(table.rows, [share = table.columnIndex("share")](Row& row) { row.cells[share] = {}; });
    }
    if (active.lengthNs() == 0 &&
        recording.database().integer("SELECT value FROM property WHERE key = 'holds_kernels'") == 0) {
        table.note = phrase("The file does not tell what devices did.");
        table.rows.clear();
    }
    if (recording.facts().isProfile) {
        table.rows.clear();
    }
    keepTop(table, filter);
    return table;
}

} // namespace warpline
