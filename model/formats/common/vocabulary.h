// Reads kinds of call, directions and kinds of memory off the names that other tools give them.
#pragma once

#include "model/formats/common/staged_event.h"

namespace warpline::formats {

/// For a function of CUDA, HIP, HSA or OpenCL, as the view `api_calls` has it.
std::string_view categoryOfCall(std::string_view name);

/// From "Memcpy HtoD (Pageable -> Device)", "MEMORY_COPY_HOST_TO_DEVICE", "h2d" and their like.
Direction directionIn(std::string_view text);
HostMemory hostMemoryIn(std::string_view text);

/// Only letters and digits, in lower case.
std::string plainKey(std::string_view text);

/// Unknown where the first is. The second counts as 0 where it is unknown.
std::int64_t staticPlusDynamic(std::int64_t staticBytes, std::int64_t dynamicBytes);

} // namespace warpline::formats
