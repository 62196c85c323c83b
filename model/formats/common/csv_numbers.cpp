#include "model/formats/common/csv_numbers.h"

#include <algorithm>

namespace warpline::formats {

std::optional<std::string> plainNumber(std::string_view cell, char decimalMark)
{
    const std::string_view otherMark = decimalMark == '.' ? "," : ".";
    const std::initializer_list<std::string_view> groupMarks{otherMark, " ", "'", "\u00a0", "\u202f", "\u2019", "\xa0"};
    std::string plain(cell.starts_with('-') ? "-" : "");
    cell.remove_prefix(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
    const auto takeDigits = [&] {
        const std::size_t count = std::min(cell.find_first_not_of("0123456789"), cell.size());
        plain += cell.substr(0, count);
        cell.remove_prefix(count);
        return count;
    };
    const auto takeGroupMark = [&] {
        const auto* mark =
            std::ranges::find_if(groupMarks, [&](std::string_view one) { return cell.starts_with(one); });
        cell.remove_prefix(mark != groupMarks.end() ? mark->size() : 0);
        return mark != groupMarks.end();
    };
    const bool startsWithZero = cell.starts_with('0');
    const std::size_t leading = takeDigits();
    while (takeGroupMark()) {
        const std::size_t digits = takeDigits();
        const bool isIndianGroup = digits == 2 && cell.starts_with(',') && otherMark == ",";
        if (leading == 0 || leading > 3 || startsWithZero || (digits != 3 && !isIndianGroup)) {
            return std::nullopt;
        }
    }
    std::size_t decimals = 0;
    if (cell.starts_with(decimalMark)) {
        cell.remove_prefix(1);
        plain += '.';
        decimals = takeDigits();
    }
    const bool endsWell = cell.empty() || cell.starts_with('e') || cell.starts_with('E');
    return leading + decimals > 0 && endsWell ? std::optional(plain.append(cell)) : std::nullopt;
}

} // namespace warpline::formats
