// Turns a gain on the device into what the whole run gains, by replaying the recording with the change.
#pragma once

#include "advisor/evidence.h"

namespace warpline {

/// For the advice that gains most, where its change is one of durations or drops a wait. Other advice, a measured
/// gain, and all in a recording that is too long or has holes stay as they are.
void replayGains(std::span<Advice> ranked, const Evidence& evidence);

} // namespace warpline
