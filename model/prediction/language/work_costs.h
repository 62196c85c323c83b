// What a processor's work costs on a computer, where operations and misses may overlap.
#pragma once

#include "model/prediction/simulation/program.h"

namespace warpline::prediction {

/// Of two things that a core does side by side, with Computer::overlap as the exponent.
double overlappedNs(double oneNs, double otherNs, double overlap);

/// Its inverse: how long the other would take alone.
double hiddenNs(double bothNs, double oneNs, double overlap);

/// Misses get only the time that they add to the operations'.
Times costsOf(const Work& root, std::span<const AccessMisses> misses, const Computer& computer);

} // namespace warpline::prediction
