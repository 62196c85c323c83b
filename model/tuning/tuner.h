// Records one ordinary run, then tries other blocks and devices for its hot kernels in disposable processes.
#pragma once

#include "model/capture/recorder.h"

namespace warpline {

struct TuneOptions {
    RecordOptions record;
    std::string kernels;                   ///< A pattern. When empty, the hot kernels.
    std::vector<std::int64_t> threads;     ///< Numbers of OpenMP threads to try.
    Nanoseconds budgetNs = 30'000'000'000; ///< For screening one kernel's blocks.
};

/// The recording has the trials too. `report` hears how each kernel went. This takes over the process's signals.
RecordOutcome tune(const TuneOptions& options, const std::function<void(const std::string&)>& report);

} // namespace warpline
