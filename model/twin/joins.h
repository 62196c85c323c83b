// Keeps a twin clear of a fault in PoCL's compiler.
//
// PoCL copies the rest of a kernel for each edge that leaves the code behind a conditional barrier, and sends the whole
// group down the copy that its first work-item chose. So work-items that part after such a barrier have to meet again
// before they leave. The source says that they do, but the optimiser removes an empty meeting place. A call of
// `_wl_join` keeps one. In a kernel with barriers, PoCL also adds barriers of its own to loops.
#pragma once

#include "model/twin/syntax.h"

namespace warpline::twin {

inline constexpr const char* join = " _wl_join(); ";

/// Puts a join before each way out of a block that may have passed a barrier.
void addJoins(ProgramText& program, const Node& function);

} // namespace warpline::twin
