// Writes a C function's loops, branches, operations and array references in the performance language.
#pragma once

#include "model/extraction/c_values.h"

namespace warpline::extraction {

/// Without a name, the file's only function, or else main. Throws std::runtime_error, with the file and the line.
std::string translate(const clang::ProgramText& program, const clang::SyntaxTree& tree, const std::string& function);

} // namespace warpline::extraction
