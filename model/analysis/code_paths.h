// Builds call paths from call stacks: functions, the directives within them, calls, and the device work that those
// gave.
#pragma once

#include "model/analysis/call_tree.h"
#include "model/analysis/owner_totals.h"

namespace warpline {

/// Fills in `byOwner`, and leaves `whole` and the order of children to the caller.
void addCodePaths(CallTree& tree, const Recording& recording, const Filter& filter);

} // namespace warpline
