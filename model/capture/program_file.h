// What can be learnt about a program before it runs.
#pragma once

#include "model/capture/environment.h"
#include "model/core/files.h"

namespace warpline {

struct ProgramFile {
    Path path; ///< Empty when the name leads nowhere.
    bool isScript = false;
    bool isStatic = false;
    bool isForeign = false; ///< Built for another word size than the collectors.
    bool raisesPrivileges = false;
    std::string dynamicLinker;

    /// Searches PATH as a shell does.
    static ProgramFile find(const std::string& name, const Environment& environment);

    /// The libraries that would be loaded at its start, were it also to need `more`. None of its code runs.
    [[nodiscard]] std::vector<Path> libraries(const std::string& more, Environment environment) const;
};

} // namespace warpline
