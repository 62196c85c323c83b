#include "model/core/table.h"

#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/core/terms.h"
#include "model/core/units.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <stdexcept>

namespace warpline {
namespace {

/// The length of the UTF-8 sequence that starts `text`, or 0 when it is broken or a control character.
std::size_t printableLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return lead >= 0x20 && lead != 0x7f ? 1 : 0;
    }
    const std::size_t length = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; };
    if (lead < 0xc2 || lead > 0xf4 || text.size() < length ||
        !std::ranges::all_of(text.substr(1, length - 1), continues)) {
        return 0;
    }
    return lead == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0 ? 0 : length;
}

std::string formatInteger(std::int64_t value, Unit unit)
{
    switch (unit) {
    case Unit::Count:
        return formatCount(value);
    case Unit::Duration:
        return formatDuration(value);
    case Unit::Time:
        return formatTime(value, 1000);
    case Unit::Bytes:
        return formatBytes(value);
    case Unit::BytesPerSecond:
        return formatBytes(value) + "/s";
    case Unit::Flag:
        return value != 0 ? phrase("yes") : phrase("no");
    default:
        return std::to_string(value);
    }
}

} // namespace

std::size_t Table::columnIndex(std::string_view key) const
{
    const auto found = std::ranges::find(columns, key, &Column::key);
    if (found == columns.end()) {
        throw std::out_of_range(fmt::format("the table has no column {}", key));
    }
    return static_cast<std::size_t>(found - columns.begin());
}

std::string printable(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printableLength(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            result += text[0] == '\n' ? "\\n" : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string formatSides(std::span<const std::int64_t> sides)
{
    while (sides.size() > 1 && sides.back() == 1) {
        sides = sides.first(sides.size() - 1);
    }
    return fmt::format("{}", fmt::join(sides, " × "));
}

std::string formatCell(const Cell& cell, Unit unit)
{
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        return formatInteger(*integer, unit);
    }
    if (const auto* real = std::get_if<double>(&cell)) {
        if (unit == Unit::Change) {
            return formatChange(*real);
        }
        if (unit == Unit::Real) {
            const int decimals =
                std::isnormal(*real) ? 2 - static_cast<int>(std::floor(std::log10(std::abs(*real)))) : 0;
            return decimals > 6 ? fmt::format("{:.3g}", *real) : formatReal(*real, std::max(decimals, 0));
        }
        return unit == Unit::Ratio || unit == Unit::Share ? formatPercent(*real) : fmt::format("{:.10g}", *real);
    }
    if (const auto* text = std::get_if<std::string>(&cell)) {
        if (unit == Unit::Kernel || unit == Unit::Term) {
            return unit == Unit::Kernel ? printable(shortName(*text)) : printable(translatedTerm(*text));
        }
        return printable(unit == Unit::Site ? std::string_view(*text).substr(text->rfind('/') + 1) : *text);
    }
    if (const auto* texts = std::get_if<std::vector<std::string>>(&cell)) {
        return printable(fmt::format("{}", fmt::join(*texts, ", ")));
    }
    const auto* sides = std::get_if<std::vector<std::int64_t>>(&cell);
    return sides != nullptr ? formatSides(*sides) : unknownText;
}

} // namespace warpline
