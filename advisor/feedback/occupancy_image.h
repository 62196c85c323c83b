// The chart of occupancy over block size, as an image that needs no Qt.
#pragma once

#include "devicedb/occupancy.h"

#include <optional>

namespace warpline {

inline constexpr int occupancySvgWidth = 460;
inline constexpr int occupancySvgHeight = 240;

/// SVG, with marks at the two sizes of block. The device must have an occupancy.
std::string occupancySvg(const Device& device, const BlockResources& kernel, std::optional<std::int64_t> current,
                         std::optional<std::int64_t> suggested);

} // namespace warpline
