// Finds the importer that knows a file, and has it read the file.
#pragma once

#include "model/formats/common/importer.h"

namespace warpline::formats {

inline constexpr std::string_view sqliteMark = "SQLite format 3";

/// Whether a file that starts so is one of Warpline's own.
bool isRecording(std::string_view head);

/// Throws a FormatError for a file that no importer takes.
void stageFile(Source source, Staging& staging, const Path& scratchStem);

} // namespace warpline::formats
