#include "model/core/units.h"

#include "model/core/language.h"

#include <array>
#include <cmath>
#include <fmt/core.h>
#include <span>

namespace warpline {
namespace {

constexpr std::array timeUnits{"ns", "µs", "ms", "s"};
constexpr std::array byteUnits{"B", "KiB", "MiB", "GiB", "TiB"};

std::string scaled(std::int64_t amount, double step, std::span<const char* const> units)
{
    auto value = static_cast<double>(amount);
    std::size_t unit = 0;
    for (; std::abs(value) >= step - 0.5 && unit + 1 < units.size(); ++unit) {
        value /= step;
    }
    const int decimals = (std::abs(value) < 99.95 ? 1 : 0) + (std::abs(value) < 9.995 ? 1 : 0);
    return formatReal(value, unit == 0 ? 0 : decimals) + ' ' + units[unit];
}

} // namespace

std::string formatReal(double value, int decimals)
{
    std::string text = fmt::format("{:.{}f}", value, decimals);
    const std::size_t point = text.find('.');
    return point != std::string::npos ? text.replace(point, 1, language().decimalMark) : text;
}

std::string formatDuration(std::int64_t nanoseconds)
{
    return scaled(nanoseconds, 1000, timeUnits);
}

std::string formatTime(std::int64_t nanoseconds, std::int64_t stepNs)
{
    std::int64_t unitNs = 1;
    std::size_t unit = 0;
    for (; unit + 1 < timeUnits.size() && std::max(std::abs(nanoseconds), stepNs) >= unitNs * 1000; ++unit) {
        unitNs *= 1000;
    }
    int decimals = 0;
    for (std::int64_t digitNs = unitNs; digitNs > std::max<std::int64_t>(stepNs, 1); digitNs /= 10) {
        ++decimals;
    }
    return formatReal(static_cast<double>(nanoseconds) / static_cast<double>(unitNs), decimals) + ' ' + timeUnits[unit];
}

std::string formatBytes(std::int64_t bytes)
{
    return scaled(bytes, 1024, byteUnits);
}

std::string formatCount(std::int64_t count)
{
    std::string text = std::to_string(count);
    const std::size_t sign = count < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > sign + 3; end -= 3) {
        text.insert(end - 3, language().groupMark);
    }
    return text;
}

std::string formatPercent(double ratio)
{
    return ratio > 0 && ratio < 0.0005 ? '<' + formatReal(0.1, 1) + '%'
                                       : formatReal(ratio * 100, ratio < 0.0995 ? 1 : 0) + '%';
}

std::string formatChange(double share)
{
    const double size = std::abs(share);
    return (size < 0.0005 ? "" : share < 0 ? "−" : "+") + formatPercent(size < 0.0005 ? 0 : size);
}

std::string formatCount(std::int64_t count, std::string_view one, std::string_view many)
{
    return fmt::format("{} {}", formatCount(count), count == 1 ? one : many);
}

} // namespace warpline
