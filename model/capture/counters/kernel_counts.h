// Stores what was counted inside kernels.
#pragma once

#include "model/capture/ingest/destination.h"

namespace warpline {

/// `launch` still has its stream for a lane.
void storeCounts(Destination& destination, const wire::CountedLaunch& record, const LaunchEvent& launch);

void storeObstacle(Destination& destination, const wire::UncountedKernel& record);

/// At the end of a run with --counters: says what has no counts.
void warnOfUncounted(Database& database, Catalogue& catalogue, std::string_view pattern);

} // namespace warpline
