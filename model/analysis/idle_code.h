// The host code that samples found running while a process's devices had nothing to do.
#pragma once

#include "model/analysis/owner_totals.h"

#include <map>

namespace warpline {

struct HostCode {
    std::string function; ///< The innermost of the user's own, where the stack has one.
    RowId file = 0;
    std::int64_t line = 0; ///< Its hottest.
    Nanoseconds timeNs = 0;
};

/// By process, in order and without overlap.
using Periods = std::map<RowId, std::vector<TimeRange>>;

/// The longest first.
std::vector<HostCode> hostCodeDuring(const Recording& recording, const Periods& periods);

} // namespace warpline
