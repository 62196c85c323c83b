// A trace map's way from its file into a recording, and back out.
#pragma once

#include "model/design/trace_map.h"
#include "model/recording/recording.h"

namespace warpline {

struct TraceMapFile {
    Path path; ///< Absolute.
    std::string text;
    TraceMap map;
    bool isStale = false; ///< It is older than its model.

    static Result<TraceMapFile> read(const Path& path);

    /// For the `model`, or an element's `file`.
    [[nodiscard]] Path resolve(const std::string& file) const { return (path.parent_path() / file).lexically_normal(); }
    [[nodiscard]] std::string staleWarning() const;
};

/// PROGRAM.trace-map.json, where there is one. A generated project links it there.
std::optional<Path> traceMapBeside(const Path& program);

/// Whoever runs a program trusts it with more than a file that is only read.
enum class MapOrigin : std::uint8_t { File, ProgramThatRuns };

/// With the files in the map's folder that it names, and for a program that runs also UML models elsewhere.
void storeTraceMap(Database& database, const TraceMapFile& file, MapOrigin origin);

/// For this connection only, in place of the recording's own.
void substituteTraceMap(const Recording& recording, const TraceMapFile& file);

std::optional<TraceMapFile> storedTraceMap(const Recording& recording);

} // namespace warpline
