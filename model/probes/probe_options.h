// What to put into the host's code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace warpline {

struct ProbeOptions {
    bool countsLoops = false;
    std::string loopFunctions; ///< A regular expression, like the next two.
    bool tracesMemory = false;
    std::string memoryFunctions;
    std::string installedModules;
    std::uint64_t traceLimitBytes = std::uint64_t{1} << 20U; ///< Of each stream on each thread.
    std::string scriptPath;
    std::string script;
    std::vector<std::string> scriptArguments;

    [[nodiscard]] bool isOn() const { return countsLoops || tracesMemory || !scriptPath.empty(); }
};

} // namespace warpline
