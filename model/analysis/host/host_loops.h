// The host's loops with their counts and sampled times, and what bounds each.
#pragma once

#include "model/analysis/analysis.h"

namespace warpline {

struct HostLoop {
    RowId module;
    std::int64_t address;
    std::optional<std::size_t> parent; ///< Its position in the list.
    std::string container;             ///< The function in the binary. `function` may be inlined into it.
    std::string function;
    RowId file;
    Cell path;
    std::int64_t line;
    std::int64_t depth;
    std::int64_t entries; ///< These two and the times may be unknown.
    std::int64_t iterations;
    std::int64_t vectorBytes;
    std::int64_t limit;
    double instructions; ///< Of one iteration without inner loops, like the six that follow.
    double loads;
    double stores;
    double bytes;
    double flops;
    double calls;
    double cycles;
    Nanoseconds totalNs = unknown; ///< With inner loops and calls.
    Nanoseconds selfNs = unknown;
    std::int64_t samples = 0;
    std::string verdict; ///< "memory-bound", "compute-bound", or nothing.
    bool isMeasured = false;
    std::string nextStep;

    [[nodiscard]] Subject subject() const
    {
        return file != 0 ? Subject::sourceLine(file, static_cast<int>(line)) : Subject();
    }
};

/// Each is followed by its inner loops, and of its siblings the heaviest comes first.
std::vector<HostLoop> hostLoops(const Recording& recording, const Filter& filter);

/// A loop's instructions and those of its inner loops, with their executions and sampled times.
Table loopCodeTable(const Recording& recording, RowId module, std::int64_t address);

} // namespace warpline
