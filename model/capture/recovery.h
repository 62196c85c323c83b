// Opens a recording, after finishing it if its recorder was killed or ran out of disk.
#pragma once

#include "model/recording/recording.h"

namespace warpline {

struct OpenedRecording {
    Recording recording;
    Path path;          ///< Not the one asked for, when that holds an older recording or the program still runs.
    std::string notice; ///< What was recovered, for the user. Usually empty.
};

Result<OpenedRecording> openRecording(const Path& path);

/// Only the finishing. True when `path` is then the whole recording.
bool finishInterrupted(const Path& path);

} // namespace warpline
