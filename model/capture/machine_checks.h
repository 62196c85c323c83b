// Tries each thing that recording depends on.
#pragma once

#include "model/core/files.h"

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

/// The example programs of a build, or of an installation.
Path examplesFolder();

} // namespace warpline
