// Tries each thing that recording depends on.
#pragma once

#include <string>
#include <vector>

namespace warpline {

struct Check {
    std::string name;
    bool works;
    std::string finding;
    std::string remedy; ///< Empty when there is nothing to do.
};

/// Loads the GPU drivers into this process.
std::vector<Check> checkMachine();

} // namespace warpline
