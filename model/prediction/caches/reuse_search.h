// Decides whether one access misses. It goes back through the nest, whole ranges of trips at a time, until it meets the
// access's line or as many others of its set as the cache has ways.
#pragma once

#include "model/prediction/caches/cache_model.h"

#include <unordered_set>

namespace warpline::prediction {

/// A step of the way from the root to an access.
struct Turn {
    const Work* work;
    std::size_t child;
};

struct Instance {
    std::span<const Turn> path;
    Counters counters;
    double luck; ///< From 0 to 1. Branches that are likelier were taken.
    bool isWarm;
};

class ReuseSearch {
public:
    bool misses(const Instance& instance, const CacheShape& cache);

    /// A measure of all its work so far.
    [[nodiscard]] std::int64_t steps() const { return steps_; }

private:
    enum class Verdict : std::uint8_t { Open, Hit, Miss };

    Verdict scan(std::span<const Work> body);
    Verdict scanTrips(const Work& loop, Span trips);
    void gather(const Work& work, Box& box);
    bool meet(std::int64_t line);
    void forget(std::size_t kept);
    [[nodiscard]] bool isFull() const { return std::ssize(met_) >= cache_.ways; }

    CacheShape cache_{};
    std::int64_t sets_ = 1;
    std::int64_t line_ = 0;
    double luck_ = 0;
    Counters counters_{};
    std::vector<std::int64_t> met_;
    std::unordered_set<std::int64_t> manyMet_; ///< Those after the first few.
    bool hasLine_ = false;                     ///< These two are of what gather() went through.
    bool isExact_ = true;
    std::int64_t splitsLeft_ = 0;
    std::int64_t steps_ = 0;
};

} // namespace warpline::prediction
