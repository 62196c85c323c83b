// Compares the kernels and copies of the runs before a change with those of the runs after it.
#pragma once

#include "model/analysis/run_digest.h"

namespace warpline {

/// A row for each kernel, for all of them together, and for each direction of copy: the largest change in time first.
/// A kernel's subject is in the first run of `after`. Each side has at least one run.
Table comparisonTable(std::span<const RunDigest> before, std::span<const RunDigest> after);

/// The rows that are slower by more than this share, and significantly so.
std::vector<std::size_t> slowdownsIn(const Table& comparison, double share);

} // namespace warpline
