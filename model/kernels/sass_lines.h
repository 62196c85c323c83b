// Turns the counts of a function's instructions into those of its lines.
#pragma once

#include "collectors/wire/counters.h"
#include "collectors/wire/instructions.h"
#include "model/kernels/sass_listing.h"

#include <functional>
#include <span>

namespace warpline {

struct SassLine {
    std::int64_t file = 0;
    int line = 0;

    auto operator<=>(const SassLine&) const = default;
};

struct CountedFunction {
    const SassFunction& code;
    std::span<const SassLine> lines; ///< For each instruction, like the counts.
    std::span<const wire::InstructionCounts> counts;

    /// Whether the source leaves the kernel where this line's condition holds. Unset where the lines are those of a
    /// listing, in which a branch is taken when it jumps.
    std::function<bool(SassLine)> returnsAt;
};

/// Adds to `sums`. A stride is the least that would touch so many sectors.
void addLines(std::map<SassLine, wire::LineCounts>& sums, const CountedFunction& function, bool followsWarps);

} // namespace warpline
