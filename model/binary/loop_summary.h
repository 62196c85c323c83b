// What one iteration of a loop asks of the processor, apart from its inner loops.
#pragma once

#include "model/binary/function.h"

namespace warpline {

/// What keeps an iteration from being quicker, were all its data in the nearest cache.
enum class CoreLimit : std::uint8_t { Issue, Accesses, Arithmetic, Division, Chain, Branches };

struct LoopSummary {
    double instructions = 0;
    double loads = 0;
    double stores = 0;
    double bytes = 0;
    double flops = 0;
    double calls = 0;
    int vectorBytes = 0; ///< 0 for scalar code.
    double cycles = 0;   ///< On a core that starts four instructions a cycle.
    CoreLimit limit = CoreLimit::Issue;
};

/// `shares` has, for each block of the function, how often it runs in an iteration. Without it each runs once.
LoopSummary summarise(const Function& function, Ordinal loop, std::span<const double> shares = {});

} // namespace warpline
