// Makes recordings of other tools' files, which it knows by their content.
#pragma once

#include "model/design/stored_map.h"

namespace warpline {

namespace formats {
class Staging;
}

inline constexpr std::string_view knownFormats = "Warpline imports Chrome trace JSON, PyTorch profiler (Kineto) "
                                                 "traces, Nsight Systems SQLite, nvprof SQLite and CSV, Nsight "
                                                 "Compute CSV, Compute Visual Profiler logs, rocprof CSV, JSON and "
                                                 "SQLite, OTF2 and CUBE 4, also packed with gzip or zstd.";

/// Several inputs are merged onto one clock. `output` appears only once it is whole, in place of what was there.
Result<> importFiles(std::span<const Path> inputs, const Path& output,
                     const std::optional<TraceMapFile>& traceMap = {});

/// The same for events that come from no file.
Result<> importStaged(const Path& output, const std::function<void(formats::Staging&)>& stage);

/// A folder stands for the one OTF2 archive or CUBE profile in it. Anything else stands for itself.
Path fileOfInput(const Path& folder);

/// It is there, and is not a recording, even a damaged one.
bool needsImport(const Path& path);

/// Whether its format is known, without importing it.
Result<> checkFormat(const Path& path);

/// Imports into a temporary file, and opens that as often as asked. The file goes when the last of them is closed.
Result<std::vector<Recording>> openImported(const Path& path, std::size_t connections = 1);

} // namespace warpline
