// Finds a Clang: its program preprocesses a kernel, and its library parses it.
#pragma once

#include "model/core/files.h"

namespace warpline::clang {

struct ClangInstallation {
    Path program;
    Path library;
    Path headers;
};

/// The one that WARPLINE_CLANG names, else that on PATH, else the newest of the system's.
std::optional<ClangInstallation> findClang();

/// What to tell the user when findClang() finds none.
std::string whyNoClang();

} // namespace warpline::clang
