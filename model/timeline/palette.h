// The colours of events, as 0xRRGGBB, which the window and the reports share.
#pragma once

#include "model/timeline/tracks.h"

namespace warpline {

inline constexpr std::uint32_t neutralColour = 0x9aa0a8;

/// By its place among the kernels, the longest first.
std::uint32_t colourOfKernel(std::size_t rank);

/// Paler than any kernel's. `number` is that of the function's name.
std::uint32_t colourOfFunction(std::size_t number);

std::uint32_t colourOfOther(const TimelineLayout& layout, EventKind kind, RowId name);

} // namespace warpline
