// Numbers as people read them, with the marks of their language.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warpline {

std::string formatReal(double value, int decimals);

/// Three significant digits: "31.4 µs".
std::string formatDuration(std::int64_t nanoseconds);

/// A point in time with as many digits as tell apart times that are `stepNs` apart: "62.05 ms".
std::string formatTime(std::int64_t nanoseconds, std::int64_t stepNs);

std::string formatBytes(std::int64_t bytes);
std::string formatCount(std::int64_t count);
std::string formatPercent(double ratio);

/// "+20%", "−3.5%".
std::string formatChange(double share);

/// "1 launch", "2,000 launches".
std::string formatCount(std::int64_t count, std::string_view one, std::string_view many);

} // namespace warpline
