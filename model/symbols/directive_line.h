// Finds an OpenMP directive in C, C++ or Fortran source, where the debugging information only comes near it.
#pragma once

#include <string_view>

namespace warpline {

/// The first with one of `words` ("for|do") that starts at `line` or soon after, or ends just before it. Else 0.
int lineOfDirective(std::string_view source, int line, std::string_view words);

} // namespace warpline
