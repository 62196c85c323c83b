// Joins a launch's activity record with its measurements, which come on different threads and in either order.
#pragma once

#include "collectors/wire/instructions.h"

#include <optional>
#include <string>
#include <vector>

namespace warpline::collect::cuda {

/// Before anything runs. Rehearsals and CUPTI's own kernels get the same correlation id, so the real launch is known by
/// its name, and by whether its record is of the serial kind.
void holdLaunch(std::uint32_t correlation, std::string kernel, bool isSerial);

bool isCollectorsOwn(std::uint32_t correlation, const char* kernel, bool isSerial);

/// False for a launch that is not held, which the caller then writes.
bool deliverRecord(std::uint32_t correlation, const wire::Launch& record,
                   const std::vector<wire::LaunchArgument>& arguments);

/// Nothing for a launch that ran under no instrument after all.
void deliverMeasurements(std::uint32_t correlation, const std::optional<wire::Measurements>& found);

/// At the end: writes those that still wait for their measurements.
void releaseHeldLaunches();

} // namespace warpline::collect::cuda
