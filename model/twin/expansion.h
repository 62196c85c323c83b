// Preprocesses a program as its device would.
#pragma once

#include "collectors/wire/twin.h"
#include "model/twin/syntax.h"

namespace warpline::twin {

/// The text has line markers, which name a file by its index.
wire::Expansion expand(const wire::ExpandRequest& request, const ClangInstallation& clang);

/// The words of a build's options. Double quotes keep spaces in a word.
std::vector<std::string> splitOptions(std::string_view options);

} // namespace warpline::twin
