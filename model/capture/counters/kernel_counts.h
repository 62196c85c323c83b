// Stores what was counted inside kernels.
#pragma once

#include "collectors/wire/counters.h"
#include "model/capture/ingest/destination.h"

namespace warpline {

/// A path that the recording has with another text gets a number after it. An empty text is unknown.
RowId addSourceFile(Database& database, const std::string& path, const std::string& text);

void storeLine(Database& database, RowId launch, RowId file, const wire::LineCounts& line);

/// `launch` still has its stream for a lane.
void storeCounts(Destination& destination, const wire::CountedLaunch& record, const LaunchEvent& launch);

void storeObstacle(Destination& destination, const wire::UncountedKernel& record);

/// At the end of a run with --counters: says what has no counts.
void warnOfUncounted(Database& database, Catalogue& catalogue, std::string_view pattern);

} // namespace warpline
