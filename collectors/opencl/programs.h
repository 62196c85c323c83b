// Program builds: their source, options, log and time.
#pragma once

#include "collectors/opencl/driver.h"
#include "collectors/runtime/definitions.h"

#include <map>
#include <optional>

namespace warpline::collect::opencl {

struct Unit;

struct Build {
    std::shared_ptr<const Properties> properties;
    std::string source;
    std::string options;
    std::uint64_t textHash = 0; ///< Of the source and the options.
    bool isLinked = false;
    std::optional<std::string> askedOptions; ///< Set when the collector added an option, which it then hides.
    std::map<cl_device_id, std::map<std::string, int>> registers;
    std::vector<std::shared_ptr<const Unit>> units; ///< Only while kernels are counted. Null for a binary.
};

/// The program's latest build, or null.
std::shared_ptr<const Build> buildOf(cl_program program);

} // namespace warpline::collect::opencl
