#include "model/formats/common/decimal.h"

#include <charconv>

namespace warpline::formats {
namespace {

__extension__ using Wide = __int128;

constexpr Wide mostDigits = Wide{1'000'000'000'000} * 1'000'000'000'000;
constexpr int widestExponent = 400;

std::optional<int> exponentOf(std::string_view text)
{
    int exponent = 0;
    text.remove_prefix(text.starts_with("e+") || text.starts_with("E+") ? 2 : 1);
    const auto [end, problem] = std::from_chars(text.begin(), text.end(), exponent);
    const bool isValid = problem == std::errc() && end == text.end();
    return isValid && exponent > -widestExponent && exponent < widestExponent ? std::optional(exponent) : std::nullopt;
}

} // namespace

std::optional<std::int64_t> scaledDecimal(std::string_view text, int exponent, std::int64_t factor)
{
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative || text.starts_with('+') ? 1 : 0);
    Wide value = 0;
    bool hasDigit = false;
    bool inFraction = false;
    for (; !text.empty() && text.front() != 'e' && text.front() != 'E'; text.remove_prefix(1)) {
        if (const char letter = text.front(); letter >= '0' && letter <= '9') {
            hasDigit = true;
            const bool isKept = value < mostDigits;
            value = isKept ? (value * 10) + (letter - '0') : value;
            exponent += (isKept ? 0 : 1) - (inFraction ? 1 : 0);
        } else if (letter == '.' && !inFraction) {
            inFraction = true;
        } else {
            return std::nullopt;
        }
    }
    const auto own = text.empty() ? 0 : exponentOf(text);
    if (!hasDigit || !own) {
        return std::nullopt;
    }
    value *= factor;
    for (exponent += *own; exponent > 0 && value != 0 && value <= INT64_MAX; --exponent) {
        value *= 10;
    }
    for (; exponent < 0 && value != 0; ++exponent) {
        value = (value + (exponent == -1 ? 5 : 0)) / 10;
    }
    if (value > INT64_MAX) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(isNegative ? -value : value);
}

std::optional<std::int64_t> hexadecimal(std::string_view text)
{
    text.remove_prefix(text.starts_with("0x") || text.starts_with("0X") ? 2 : 0);
    std::int64_t value = 0;
    const auto [end, problem] = std::from_chars(text.begin(), text.end(), value, 16);
    return problem == std::errc() && end == text.end() && value >= 0 ? std::optional(value) : std::nullopt;
}

} // namespace warpline::formats
