// What the rules about lines inside kernels share.
#pragma once

#include "advisor/evidence.h"

namespace warpline {

/// A line's number, and what it is a line of: the kernel, or a header that it includes.
std::vector<std::string> placeOf(const Evidence& evidence, const CountedKernel& kernel, const Advice& advice);

/// The lines of one kernel for which `shareToWin` gives more than 0, the three with the most at most. It gives the
/// share of the kernel's time that a GPU could win there. Nothing for a library's kernel.
std::vector<std::pair<const CountedLine*, Advice>>
adviceOnLines(const Evidence& evidence, const CountedKernel& kernel,
              const std::function<double(const Counts&)>& shareToWin);

} // namespace warpline
