#include "model/analysis/durations.h"

#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <cmath>

namespace warpline {
namespace {

/// Reading more than this many durations takes longer than a table on the terminal should.
constexpr std::int64_t usualMostRead = 4'000'000;
constexpr int fewestBins = 10;
constexpr int mostBins = 48;
constexpr std::int64_t mostStretches = 400;
constexpr std::size_t mostOutliers = 50;

NameSet namesOf(const Filter& filter)
{
    return filter.kernel != 0 ? NameSet(std::unordered_set{filter.kernel}) : std::nullopt;
}

std::vector<DurationBucket> exactBuckets(std::vector<Nanoseconds> durations)
{
    std::ranges::sort(durations);
    std::vector<DurationBucket> buckets;
    for (const Nanoseconds durationNs : durations) {
        if (buckets.empty() || buckets.back().fromNs != durationNs) {
            buckets.push_back({durationNs, 1, 0});
        }
        ++buckets.back().count;
    }
    return buckets;
}

/// The last bin takes all of a thin tail, which would squeeze the rest into a corner. A bucket that an edge cuts
/// through is shared out by width.
std::vector<DurationBucket> binsOf(std::span<const DurationBucket> buckets)
{
    const Nanoseconds endNs = buckets.back().fromNs + buckets.back().widthNs;
    const auto lowest = static_cast<double>(std::max<Nanoseconds>(buckets.front().fromNs, 1));
    const double highest =
        std::min(static_cast<double>(endNs), (1.1 * static_cast<double>(quantileOf(buckets, 0.99))) + 1);
    double launches = 0;
    for (const DurationBucket& bucket : buckets) {
        launches += static_cast<double>(bucket.count);
    }
    const int count = static_cast<int>(std::clamp<double>(2 * std::sqrt(launches), fewestBins, mostBins));
    std::vector<DurationBucket> bins;
    std::int64_t whole = 0;
    std::int64_t binned = 0;
    Nanoseconds fromNs = buckets.front().fromNs;
    for (int bin = 1; fromNs < endNs; ++bin) {
        const double edge = lowest * std::pow(highest / lowest, 1.0 * bin / count);
        const Nanoseconds toNs = bin >= count ? endNs : std::max<Nanoseconds>(std::llround(edge), fromNs + 1);
        for (; !buckets.empty() && buckets.front().fromNs + buckets.front().widthNs <= toNs;
             buckets = buckets.subspan(1)) {
            whole += buckets.front().count;
        }
        std::int64_t below = whole;
        if (!buckets.empty() && buckets.front().fromNs < toNs) {
            const DurationBucket& cut = buckets.front();
            below += std::llround(static_cast<double>(cut.count) * static_cast<double>(toNs - cut.fromNs) /
                                  static_cast<double>(cut.widthNs));
        }
        bins.push_back({fromNs, toNs - fromNs, below - std::exchange(binned, below)});
        fromNs = toNs;
    }
    return bins;
}

/// Adds up one kernel's launches by stretches of time, from segments where those are no longer than a stretch.
class Course {
public:
    Course(Database& database, const Filter& filter, bool readsRows)
        : segments_(database, EventKind::Launch), filter_(filter), readsRows_(readsRows)
    {
        RowSearch search{filter.range, namesOf(filter)};
        firstNs_ = firstRows(database, EventKind::Launch, search).at(0).startNs;
        search.order = Order::Latest;
        stretchNs_ = ((firstRows(database, EventKind::Launch, search).at(0).startNs - firstNs_) / mostStretches) + 1;
        visit(segments_.roots());
    }

    [[nodiscard]] std::vector<DurationProfile::Stretch> stretches() const
    {
        std::vector<DurationProfile::Stretch> all;
        all.reserve(stretches_.size());
        for (const auto& [index, stretch] : stretches_) {
            all.push_back(stretch);
        }
        return all;
    }

private:
    void add(Nanoseconds timeNs, const Total& total)
    {
        if (total.timed > 0) {
            const auto [entry, isNew] = stretches_.try_emplace((timeNs - firstNs_) / stretchNs_);
            DurationProfile::Stretch& stretch = entry->second;
            stretch.timeNs = isNew || total.maxNs > stretch.total.maxNs ? timeNs : stretch.timeNs;
            stretch.total.add(total);
        }
    }

    void visit(const std::vector<Segment>& among)
    {
        for (const Segment& segment : among) {
            if (!segment.meets(filter_.range)) {
                continue;
            }
            Totals totals;
            const bool fits = !readsRows_ && segment.liesIn(filter_.range) &&
                              (segment.level == 0 || segment.lastStartNs - segment.firstStartNs <= 4 * stretchNs_);
            if (fits && segments_.addSums(segment, totals, nullptr)) {
                for (const auto& [key, total] : totals.entries()) {
                    add((segment.firstStartNs + segment.lastStartNs) / 2, key.name == filter_.kernel ? total : Total());
                }
            } else if (segment.level > 0) {
                visit(segments_.childrenOf(segment));
            } else {
                segments_.forEachRow(segment, filter_.range, [this](const EventRow& row) {
                    Total total;
                    total.addEvent(row.id, 0);
                    total.addDuration(row.id, row.name == filter_.kernel ? row.timedNs() : unknown);
                    add(row.startNs, total);
                });
            }
        }
    }

    Segments segments_;
    const Filter& filter_;
    bool readsRows_;
    Nanoseconds firstNs_;
    Nanoseconds stretchNs_;
    std::map<std::int64_t, DurationProfile::Stretch> stretches_;
};

} // namespace

KernelDurations durationsOf(const Recording& recording, const Filter& filter)
{
    Database& database = recording.database();
    if (countIn(database, EventKind::Launch, filter.range) > filter.mostRead.value_or(usualMostRead)) {
        DurationHistograms histograms;
        totalsIn(database, EventKind::Launch, filter.range, &histograms);
        return {histograms.byName(), true};
    }
    std::unordered_map<RowId, std::vector<Nanoseconds>> durations;
    forEachRowIn(database, EventKind::Launch, filter.range, namesOf(filter), [&durations](const EventRow& row) {
        if (row.timedNs() != unknown) {
            durations[row.name].push_back(row.durationNs);
        }
    });
    KernelDurations exact;
    for (auto& [name, all] : durations) {
        exact.byName[name] = exactBuckets(std::move(all));
    }
    return exact;
}

DurationProfile durationProfileOf(const Recording& recording, const Filter& filter)
{
    const KernelDurations durations = durationsOf(recording, filter);
    const auto found = durations.byName.find(filter.kernel);
    if (found == durations.byName.end()) {
        return {};
    }
    const auto& buckets = found->second;
    DurationProfile profile{.isEstimate = durations.isEstimate,
                            .medianNs = quantileOf(buckets, 0.5),
                            .percentile99Ns = quantileOf(buckets, 0.99),
                            .bins = binsOf(buckets),
                            .course = Course(recording.database(), filter, !durations.isEstimate).stretches()};
    for (const DurationBucket& bin : profile.bins) {
        profile.launches += bin.count;
    }
    const Nanoseconds upperNs = quantileOf(buckets, 0.75);
    const Nanoseconds fenceNs =
        std::max(upperNs + (3 * (upperNs - quantileOf(buckets, 0.25))), profile.medianNs + (profile.medianNs / 4));
    profile.outliers =
        firstRows(recording.database(), EventKind::Launch,
                  {.range = filter.range, .names = namesOf(filter), .order = Order::Longest, .most = mostOutliers});
    std::erase_if(profile.outliers, [fenceNs](const EventRow& row) { return row.timedNs() <= fenceNs; });
    return profile;
}

Table durationsTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"name", phrase("Kernel"), Unit::Kernel},
                            {"from_ns", phrase("From"), Unit::Duration},
                            {"below_ns", phrase("Until"), Unit::Duration},
                            {"launches", phrase("Launches"), Unit::Count}}};
    const KernelDurations durations = durationsOf(recording, filter);
    for (const auto& [name, buckets] : durations.byName) {
        for (const DurationBucket& bin : binsOf(buckets)) {
            if (bin.count > 0) {
                table.rows.push_back(
                    {{recording.name(name), bin.fromNs, bin.fromNs + bin.widthNs, bin.count}, Subject::kernel(name)});
            }
        }
    }
    table.note = durations.isEstimate ? phrase("The edges are estimates, within 1%.") : "";
    keepTop(table, filter);
    return table;
}

} // namespace warpline
