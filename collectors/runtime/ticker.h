// The collector's one thread, which commits finished device work while the target is busy elsewhere.
#pragma once

namespace warpline::collect {

/// Calls `tick` every 20 ms, and `last` once when the process exits. Later calls in the same process do nothing.
/// Call it after the driver has started, so that `last` runs before the driver's own exit handlers.
void startTicker(void (*tick)(), void (*last)());

} // namespace warpline::collect
