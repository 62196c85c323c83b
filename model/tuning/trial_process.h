// Runs a disposable process, with no input or output, and ends it with all that it started.
#pragma once

#include "model/capture/environment.h"

#include <cstdint>
#include <functional>

namespace warpline {

enum class TrialEnd : std::uint8_t { Exited, Stopped, Interrupted };

/// Asks `shouldStop` a few times a second. Interrupted means that the user has asked Warpline to stop.
TrialEnd runDisposable(const std::vector<std::string>& command, const Environment& environment,
                       const std::function<bool()>& shouldStop, int* exitStatus = nullptr);

} // namespace warpline
