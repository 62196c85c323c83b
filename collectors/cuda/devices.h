// Describes CUDA devices and streams.
#pragma once

#include "collectors/wire/records.h"

namespace warpline::collect::cuda {

/// Asks the driver about every device, once it has started. Later calls do nothing.
void registerDevices();

/// 0 for an ordinal that is no device.
wire::Id deviceId(std::uint32_t ordinal);

inline constexpr std::uint32_t noStream = UINT32_MAX;
wire::Id streamId(std::uint32_t device, std::uint32_t context, std::uint32_t stream);

} // namespace warpline::collect::cuda
