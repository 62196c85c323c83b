// The parts of a report that are more than a table.
#pragma once

#include "advisor/advice.h"
#include "app/report/content.h"
#include "model/recording/recording.h"
#include "model/recording/segments.h"

namespace warpline::report {

/// Nothing where there are no events.
std::optional<Picture> timelinePicture(const Recording& recording, TimeRange range);

/// The lines that gave the devices most work or have advice, and the longest kernels' own.
std::vector<Listing> sourceListings(const Recording& recording, TimeRange range, std::span<const Advice> advice,
                                    const Table& kernels);

/// The source of the kernels that do most work, with their counters as comments.
std::vector<Listing> countedListings(const Recording& recording, TimeRange range);

/// Leaves only the last name of each path, wherever it stands.
void removePaths(Content& content, const Recording& recording);

} // namespace warpline::report
