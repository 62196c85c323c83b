// Finds where a kernel is defined in OpenCL or CUDA source.
#pragma once

#include <string_view>

namespace warpline {

/// The line of the kernel's name, counted from 1, or 0 when it is not there (a macro may have made the name).
int findKernelDefinition(std::string_view source, std::string_view name);

} // namespace warpline
