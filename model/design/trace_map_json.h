// The file format of trace maps. share/warpline/trace-map.schema.json describes it too.
#pragma once

#include "model/core/result.h"
#include "model/design/trace_map.h"

namespace warpline {

inline constexpr std::size_t largestTraceMap = std::size_t{64} << 20U;

/// An error names the place in the text or the element, and not the file.
Result<TraceMap> parseTraceMap(std::string_view text);

std::string toJson(const TraceMap& map);

} // namespace warpline
