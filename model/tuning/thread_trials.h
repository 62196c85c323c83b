// Runs an OpenMP program whole with other numbers of threads, and stores the times.
#pragma once

#include "model/tuning/tuner.h"

namespace warpline {

/// Without a list in the options, only for a program that has parallel regions and no kernels. True if it ran any.
bool tryThreadCounts(const TuneOptions& options, const Path& recording, int exitStatus,
                     const std::function<void(const std::string&)>& report);

} // namespace warpline
