// Runs a program under the collectors, and writes its recording while it runs.
#pragma once

#include "model/capture/record_options.h"
#include "model/core/result.h"

#include <functional>

namespace warpline {

namespace exit_status {
inline constexpr int badInput = 2;
inline constexpr int ownFailure = 125;
inline constexpr int notExecutable = 126;
inline constexpr int notFound = 127;
} // namespace exit_status

struct RecordOutcome {
    int exitStatus;         ///< The target's, or one of the above.
    Result<Path> recording; ///< Empty for a rank that left the merging to another.
};

Path outputFor(const RecordOptions& options);

/// `report` gets what the user should know while the run goes on. This takes over the process's signals.
RecordOutcome record(const RecordOptions& options, const std::function<void(const std::string&)>& report);

/// The same, but where a parallel launcher has started one recorder for each rank, they make one recording together.
RecordOutcome recordOnAnyNode(const RecordOptions& options, const std::function<void(const std::string&)>& report);

} // namespace warpline
