// Finds an OpenMP directive in C, C++ or Fortran source, where the debugging information only comes near it.
#pragma once

#include <string_view>

namespace warpline {

/// For a call at `line` that begins a "loop" or "sections", the next such directive. For a "barrier", the directive
/// whose statement ends there, in C and C++. 0 when there is none.
int lineOfDirective(std::string_view source, int line, std::string_view kind);

} // namespace warpline
