// Counts durations in buckets that are under 1% wide, for the median of more launches than are worth reading.
#pragma once

#include "model/core/subject.h"

#include <span>
#include <unordered_map>
#include <vector>

namespace warpline {

class DurationHistogram {
public:
    /// Stored as these bytes.
    struct Bucket {
        Nanoseconds fromNs;
        std::int64_t count;
    };

    void add(Nanoseconds durationNs, std::int64_t count = 1);
    void add(std::span<const Bucket> buckets);

    /// In order.
    [[nodiscard]] std::vector<Bucket> buckets() const;

    /// 0 when it is empty.
    [[nodiscard]] Nanoseconds median() const;

private:
    std::unordered_map<Nanoseconds, std::int64_t> counts_;
};

} // namespace warpline
