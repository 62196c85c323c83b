// What `warpline record` says when the run has ended: where the time went, the warnings, and what to do next.
#pragma once

#include "model/core/files.h"

namespace warpline::cli {

/// To standard error. With `quiet`, only the warnings.
void printSummary(const Path& path, bool quiet);

} // namespace warpline::cli
