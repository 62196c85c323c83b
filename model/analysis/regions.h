// Each directive of OpenMP, OpenACC or another runtime, with the work and wait of the threads that visited it.
#pragma once

#include "model/analysis/owner_totals.h"

namespace warpline {

struct Region {
    std::string name; ///< See DirectiveName.
    RowId nameRow = 0;
    RowId stack = 0;
    std::string function;
    RowId file = 0;
    std::int64_t line = 0;
    std::int64_t visits = 0;  ///< A team's visit counts once.
    std::int64_t threads = 0; ///< The most in one process.
    Nanoseconds totalNs = 0;  ///< A team's is that of its slowest thread.
    Nanoseconds workNs = 0;
    Nanoseconds waitNs = 0;
    Nanoseconds busiestNs =
        0; ///< The work of each process's busiest thread, added up, and likewise that of its mean one.
    Nanoseconds meanNs = 0;
    Nanoseconds mostUnevenNs = 0; ///< Their largest difference in one process.
};

/// The longest first.
std::vector<Region> regionsOf(const Recording& recording, const Filter& filter, bool& isCut);

} // namespace warpline
