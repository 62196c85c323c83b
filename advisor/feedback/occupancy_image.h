// The chart of occupancy over block size, as an image that needs no Qt.
#pragma once

#include "devicedb/occupancy.h"

#include <optional>

namespace warpline {

/// SVG. `suggested` has the block that is advised. The device must have an occupancy.
std::string occupancySvg(const Device& device, const BlockResources& suggested, std::optional<std::int64_t> current);

} // namespace warpline
