// Lends CUPTI the buffers for its activity records, and gets finished records out of them in time.
#pragma once

#include "collectors/cuda/cupti_library.h"

namespace warpline::collect::cuda {

CUptiResult startActivity();

/// Commits everything that has ended. Work that is still running stays with CUPTI.
void flushEnded();

/// Around a call that may load a module. CUPTI's flush and its work on a new module take its own lock and the driver's
/// in opposite orders, so flushEnded() does nothing meanwhile.
void holdFlushes();
void allowFlushes();

/// Takes back every buffer. Work that is still running is counted as unfinished.
void flushEverything();

void stopActivity();

/// Unified-memory migrations can be asked for only once the driver has started.
void enableMigrations();

/// Warns, once, if the program has managed memory whose migrations cannot be recorded.
void noteManagedMemory();

} // namespace warpline::collect::cuda
