// Reads the calling thread's CPython frames, so that a launch from a script is linked to the script's line.
#pragma once

#include "collectors/wire/records.h"

#include <vector>

namespace warpline::collect {

/// Mixes the frames' positions into `hash`. Unchanged outside Python, and in a version whose layout is not known.
std::uint64_t hashPythonFrames(std::uint64_t hash);

/// Innermost first.
void appendPythonFrames(std::vector<wire::Frame>& frames);

} // namespace warpline::collect
