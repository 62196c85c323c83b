#include "app/cli/command.h"

#include "model/capture/recorder.h"
#include "model/core/table.h"

#include <cmath>
#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {

void inform(const std::string& message)
{
    std::cerr << "warpline: " + printable(message) + '\n';
}

void warn(const std::string& message)
{
    inform("warning: " + message);
}

int fail(const Error& error)
{
    inform("error: " + error.message);
    return exit_status::badInput;
}

Result<std::optional<Nanoseconds>> nanosecondsOf(std::string_view flag, std::optional<double> seconds)
{
    constexpr double mostSeconds = 1e9;
    if (seconds && (std::isnan(*seconds) || *seconds < 0 || *seconds > mostSeconds)) {
        return Error{fmt::format("{} takes seconds from 0 to {:.0f}, not {}.", flag, mostSeconds, *seconds)};
    }
    return seconds ? std::optional<Nanoseconds>(std::llround(*seconds * 1e9)) : std::nullopt;
}

} // namespace warpline::cli
