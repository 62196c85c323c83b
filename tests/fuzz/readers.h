// Each function gives whatever libFuzzer made up to one of Warpline's readers, and uses what that accepts.
#pragma once

#include "model/recording/recording.h"

#include <string_view>

namespace warpline::fuzz {

/// Records one after another, which get right checksums so that they are read.
void spool(std::string_view records);

/// Edits of single values in one of the recordings in WARPLINE_FUZZ_RECORDINGS, eight bytes each.
void recording(std::string_view edits);

/// Every table, and the advice.
void analyse(const Recording& recording);

} // namespace warpline::fuzz
