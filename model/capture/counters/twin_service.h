// Listens in the run's folder, and starts an instrumenter for each request of a collector. A process that the target
// started itself would show in its signals and waits.
#pragma once

#include "model/capture/environment.h"
#include "model/capture/run_listener.h"

namespace warpline {

class TwinService : RunListener {
public:
    /// Where it cannot listen, the collectors say so for each kernel.
    TwinService(const Path& folder, Environment environment);
};

/// Starts one of Warpline's own helpers, with `channel` as its input and output. The TargetProcess reaps it.
void startHelper(std::vector<std::string> command, const Environment& environment, int channel);

} // namespace warpline
