// Follows each buffer from its allocation through the copies, maps and kernels that put it somewhere else.
#pragma once

#include "model/recording/recording.h"

namespace warpline {

struct Location {
    std::int64_t device = unknown;
    bool onDevice = false; ///< With an unknown `device`: on one of its context's.
    bool onHost = false;

    [[nodiscard]] Cell cell() const;
    auto operator<=>(const Location&) const = default;
};

/// A time in which a buffer stayed where one event put it.
struct Stay {
    RowId buffer = 0;
    Location location;
    Nanoseconds fromNs = 0;
    Nanoseconds untilNs = 0;
    RowId callName = 0; ///< 0 for a migration by the driver.
    RowId stack = 0;
    std::int64_t movedBytes = 0;
    Subject cause; ///< The event, or the buffer for its allocation.
};

/// Gives each buffer's stays in order of time.
void forEachStay(const Recording& recording, const std::function<void(const Stay&)>& use);

} // namespace warpline
