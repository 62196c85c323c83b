#include "model/recording/duration_histogram.h"

#include <algorithm>
#include <bit>

namespace warpline {
namespace {

/// A bucket holds the durations whose first eight binary digits agree.
Nanoseconds bucketWidth(Nanoseconds durationNs)
{
    const auto digits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(durationNs)));
    return Nanoseconds{1} << std::max(digits - 8, 0);
}

} // namespace

void DurationHistogram::add(Nanoseconds durationNs, std::int64_t count)
{
    counts_[durationNs & -bucketWidth(durationNs)] += count;
}

void DurationHistogram::add(std::span<const Bucket> buckets)
{
    for (const Bucket& bucket : buckets) {
        add(bucket.fromNs, bucket.count);
    }
}

std::vector<DurationHistogram::Bucket> DurationHistogram::buckets() const
{
    std::vector<Bucket> sorted;
    sorted.reserve(counts_.size());
    for (const auto& [fromNs, count] : counts_) {
        sorted.push_back({fromNs, count});
    }
    std::ranges::sort(sorted, {}, &Bucket::fromNs);
    return sorted;
}

Nanoseconds DurationHistogram::median() const
{
    const auto sorted = buckets();
    const auto valueAt = [&sorted](std::int64_t rank) -> Nanoseconds {
        for (const Bucket& bucket : sorted) {
            rank -= bucket.count;
            if (rank < 0) {
                return bucket.fromNs + (bucketWidth(bucket.fromNs) / 2);
            }
        }
        return 0;
    };
    std::int64_t total = 0;
    for (const Bucket& bucket : sorted) {
        total += bucket.count;
    }
    return (valueAt((total - 1) / 2) + valueAt(total / 2)) / 2;
}

} // namespace warpline
