// Puts a recording's warnings, which are stored in English, into the user's language.
#pragma once

#include <string>
#include <string_view>

namespace warpline {

/// One that this version does not know stays as it is.
std::string translatedWarning(std::string_view warning);

} // namespace warpline
