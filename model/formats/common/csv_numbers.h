// Numbers as any country writes them: "1,234.5", "1.234,5", "1 234,5" and "1'234.5".
#pragma once

#include <optional>
#include <string>

namespace warpline::formats {

/// Without its groups, and with a point for `decimalMark`. Nothing where it cannot be a number with that mark.
std::optional<std::string> plainNumber(std::string_view cell, char decimalMark);

} // namespace warpline::formats
