// The traced accesses of each host loop, for the rules on memory.
#pragma once

#include "advisor/advice.h"
#include "model/analysis/host/host_loops.h"
#include "model/analysis/host/memory_use.h"

#include <set>

namespace warpline {

struct LoopAccesses {
    std::vector<HostLoop> nest;          ///< The loop, and then those around it.
    std::vector<AccessPattern> patterns; ///< The most frequent regular one of each instruction.
    std::int64_t accesses = 0;
    double share = 0; ///< Of all that were traced.
    std::int64_t workingSetBytes = 0;
    std::set<std::string> objectsNearby; ///< That the loops beside it use, in the same outer loop.

    /// Advice that so far has only its subject and its line.
    [[nodiscard]] Advice aboutLoop() const;
    [[nodiscard]] static Advice about(const AccessPattern& pattern);
};

/// Only those with enough accesses to matter.
std::vector<LoopAccesses> heavyLoops(const Recording& recording);

/// Its variable or allocation, or "the array".
std::string objectOf(const AccessPattern& pattern);

} // namespace warpline
