// Measures the roofs of the devices that ran counted launches, once the program has left them.
#pragma once

#include "model/capture/environment.h"
#include "model/recording/database.h"

namespace warpline {

/// As features of the devices. A measurement is kept in the user's cache for a day.
void addDevicePeaks(Database& database, const Environment& environment);

} // namespace warpline
