// Converts between a program's arguments and the line that a POSIX shell would take for them.
#pragma once

#include "model/core/result.h"

#include <span>
#include <vector>

namespace warpline {

std::string quoteArgument(std::string_view argument);
std::string joinArguments(std::span<const std::string> arguments);

/// The last name of the first word.
std::string programNameOf(std::string_view line);

/// Follows quotes and backslashes, and expands nothing.
Result<std::vector<std::string>> splitArguments(std::string_view line);

} // namespace warpline
