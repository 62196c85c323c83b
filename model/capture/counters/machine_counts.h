// Stores what CUPTI measured in CUDA kernels, and maps their instructions to lines.
#pragma once

#include "collectors/wire/instructions.h"
#include "model/capture/ingest/destination.h"

namespace warpline {

/// `launch` still has its stream for a lane. Counts and samples wait for mapInstructions().
void storeMeasurements(Destination& destination, const wire::Measurements& found, const LaunchEvent& launch);

/// At the end of a run, since each start of the disassembler takes half a second.
void mapInstructions(Destination& destination);

} // namespace warpline
