// Finds a Clang: its program preprocesses a kernel, and its library parses it.
#pragma once

#include "model/core/files.h"

namespace warpline::twin {

struct ClangInstallation {
    Path program;
    Path library;
    Path headers;
};

/// The one that WARPLINE_CLANG names, else that on PATH, else the newest of the system's.
std::optional<ClangInstallation> findClang();

inline constexpr const char* noClang =
    "Counting inside OpenCL kernels needs Clang 14 or later with libclang. Install the "
    "package clang, or set WARPLINE_CLANG to the path of a clang.";

} // namespace warpline::twin
