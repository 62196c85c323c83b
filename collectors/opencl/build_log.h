// Reads and hides what -cl-nv-verbose adds to the build log of NVIDIA's driver.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace warpline::collect::opencl {

inline constexpr std::string_view verboseOption = "-cl-nv-verbose";

std::map<std::string, int> registersByKernel(std::string_view log);

/// The log as it would be without the option.
std::string withoutVerboseLines(std::string_view log);

} // namespace warpline::collect::opencl
