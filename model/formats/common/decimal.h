// Reads decimal numbers exactly. A double would lose the nanoseconds of a time since 1970.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace warpline::formats {

/// The number times 10^`exponent` times `factor`, rounded once. Nothing for other text, or past 63 bits.
std::optional<std::int64_t> scaledDecimal(std::string_view text, int exponent = 0, std::int64_t factor = 1);

/// With or without "0x".
std::optional<std::int64_t> hexadecimal(std::string_view text);

} // namespace warpline::formats
