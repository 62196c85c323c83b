// Estimates a loop nest's misses in caches that evict the least recently used line, at a cost that its trips do not
// set.
#pragma once

#include "model/prediction/language/work.h"

#include <span>

namespace warpline::prediction {

struct CacheShape {
    std::int64_t bytes;
    std::int64_t ways;
    std::int64_t lineBytes;

    /// Why no cache has this shape, or nothing.
    [[nodiscard]] std::string fault() const;
};

struct AccessMisses {
    const Work* access;
    double executions;
    std::vector<double> misses; ///< For each level, of the accesses that missed all before it.
};

/// `isWarm` says that the same work has just been done. Its addresses must not be negative.
std::vector<AccessMisses> estimateMisses(const Work& root, std::span<const CacheShape> levels, bool isWarm);

} // namespace warpline::prediction
