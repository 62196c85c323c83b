// For a recorder in front of a launcher: reaches the ranks on other machines, and takes their parts in at the end.
#pragma once

#include "model/capture/collectors.h"
#include "model/capture/run_folder.h"

#include <functional>

namespace warpline {

void reachOtherNodes(const Injection& injection, const RunFolder& folder);

/// For a finished recording that is still in its folder. Throws std::runtime_error.
void gatherNodes(const RunFolder& folder, const std::function<void(const std::string&)>& report);

} // namespace warpline
