// Makes one recording of several that Warpline recorded at the same time, on one machine or on many.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"

#include <span>
#include <vector>

namespace warpline {

struct MergeNotes {
    std::string job; ///< Its name and the ranks that are in, by which a late rank knows the recording.
    std::vector<std::string> abandoned; ///< Parts that never came, as host:path.
};

/// `output` appears only once it is whole, in place of what was there, which may be one of the parts. Only one part is
/// open at a time.
Result<> mergeRecordings(std::span<const Path> parts, const Path& output, const MergeNotes& notes = {});

} // namespace warpline
