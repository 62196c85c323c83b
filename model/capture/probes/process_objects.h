// The variables, allocations and stacks of one process, for naming the addresses in its traces.
#pragma once

#include "model/capture/probes/probe_run.h"
#include "model/memory/objects.h"

namespace warpline {

Objects objectsOf(ProbeRun& run, std::span<const ThreadBlock> threads);

} // namespace warpline
