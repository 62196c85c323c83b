// The readable parts of a demangled function name, such as "void blas::axpy<float>(int, float*)".
#pragma once

#include <string_view>

namespace warpline {

/// The function's own identifier: "axpy".
std::string_view bareName(std::string_view demangled);

/// With its template arguments: "axpy<float>". A name that has no parameter list stays whole.
std::string_view shortName(std::string_view demangled);

} // namespace warpline
