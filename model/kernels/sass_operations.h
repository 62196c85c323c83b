// What one machine instruction of NVIDIA's adds to the counters of memory and arithmetic.
#pragma once

#include "collectors/wire/counters.h"
#include "collectors/wire/instructions.h"
#include "model/kernels/sass_listing.h"

namespace warpline {

/// Leaves the executions, the branches and the place at 0.
wire::LineCounts operationsOf(const SassInstruction& instruction, const wire::InstructionCounts& counts);

} // namespace warpline
