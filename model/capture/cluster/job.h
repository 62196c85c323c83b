// For a recorder behind a launcher: records one rank on this machine's own disk, and hands the part in. The last rank
// to do so merges them.
#pragma once

#include "model/capture/recorder.h"

namespace warpline {

struct PlaceInJob {
    int rank = 0;
    int size = 1;
};

/// Nothing unless a launcher has started this process as one of several.
std::optional<PlaceInJob> placeInJob();

RecordOutcome recordRank(const RecordOptions& options, const Path& output, PlaceInJob place,
                         const std::function<void(const std::string&)>& report);

/// Merges what the ranks of a killed job have left for `output`. False when there was nothing.
Result<bool> mergeInterruptedJobs(const Path& output);

} // namespace warpline
