// Puts what the importers staged onto one clock, and writes it as a recording.
#pragma once

#include "model/formats/common/staging.h"

namespace warpline::formats {

/// The database must be empty, and is left in a transaction. `onProgress` gets shares from 0 to 1.
void writeImport(Staging& staging, Database& database, const std::function<void(double)>& onProgress);

} // namespace warpline::formats
