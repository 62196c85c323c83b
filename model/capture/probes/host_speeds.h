// A few milliseconds of measurements of this processor, which advice on the host's code rests on.
#pragma once

namespace warpline {

double measureCycleNs();

/// Of the time-stamp counter.
double measureTickNs();

/// What an access costs more when it straddles two cache lines, with its data in the first cache.
double measureSplitPenaltyNs(bool isStore);

} // namespace warpline
