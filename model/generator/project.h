// Generates a project from a UML model: OpenCL kernels, a host program, a CMake file and the trace map.
#pragma once

#include "model/uml/xmi.h"

#include <map>

namespace warpline::generator {

inline constexpr const char* traceMapName = "trace-map.json";

struct Project {
    std::string program; ///< What the CMake file builds.
    std::map<std::string, std::string> files;
    std::size_t kernels = 0;
    std::size_t hostTasks = 0;
};

/// Writes nothing. The trace map gives the model's path from `folder`.
Result<Project> generate(const uml::Xmi& model, const Path& folder);

/// Files that are as they should be are left alone, so that only what changed is rebuilt.
Result<> write(const Project& project, const Path& folder, bool force);

} // namespace warpline::generator
