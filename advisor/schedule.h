// The devices' work in order of time, each piece with its call, and the gaps between the pieces.
#pragma once

#include "model/recording/events.h"
#include "model/recording/recording.h"

#include <map>

namespace warpline {

struct HostCall {
    RowId id = 0;
    RowId lane = 0;
    RowId stack = 0;
    Nanoseconds startNs = 0;
    Nanoseconds endNs = 0;
};

struct Work {
    EventKind kind;
    RowId id;
    RowId name;
    RowId process;
    RowId stream;
    std::int64_t device;
    Nanoseconds startNs;
    Nanoseconds endNs;
    HostCall call;

    RowId kernel = 0;
    RowId arguments = 0;
    double items = 0;
    bool inGraph = false;
    bool isInstrumented = false; ///< Its time is its twin's.

    Direction direction = Direction::Unknown;
    OperationKind operation = OperationKind::Other;
    Content content = Content::Unknown;
    bool isPageable = false;
    std::int64_t bytes = 0;
    RowId source = 0;
    RowId target = 0; ///< Also an operation's buffer.
    std::int64_t offset = unknown;
    std::int64_t hostAddress = unknown;
    Nanoseconds hashingNs = 0; ///< The collector's own time, after the call.

    [[nodiscard]] Nanoseconds durationNs() const { return endNs - startNs; }
    [[nodiscard]] bool isLaunch() const { return kind == EventKind::Launch; }
    [[nodiscard]] bool uploads() const { return direction == Direction::HostToDevice; }
    [[nodiscard]] bool downloads() const { return direction == Direction::DeviceToHost; }
    [[nodiscard]] Subject subject() const { return Subject::event(kind, id); }

    /// A buffer that is created from host data is copied within its call.
    [[nodiscard]] Nanoseconds costNs() const { return durationNs() > 0 ? durationNs() : call.endNs - call.startNs; }
};

/// A time in which a device has nothing to do, between its first kernel and its last.
struct Gap {
    const Work* before;
    const Work* after;
    Nanoseconds hostNs;  ///< Until the next call is made, without builds and hashing.
    Nanoseconds startNs; ///< From then until its work starts, without the long stalls in which a driver compiles.
};

struct Schedule {
    /// Reads up to `mostEvents` of each kind.
    Schedule(const Recording& recording, RowId mostEvents);
    Schedule(const Schedule&) = delete;
    Schedule& operator=(const Schedule&) = delete;

    std::vector<Work> work;      ///< By start.
    std::vector<HostCall> waits; ///< By start. The calls in which the host only waits.
    std::vector<Gap> gaps;
    std::map<std::int64_t, Nanoseconds> busyNs; ///< By device.
    Nanoseconds activeNs = 0;                   ///< The uncounted work and the gaps of the device that has most.
    std::optional<Nanoseconds> cutAtNs;         ///< Later events were not read.
};

} // namespace warpline
