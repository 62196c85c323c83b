// A recording as a graph of what had to wait for what.
#pragma once

#include "model/core/result.h"
#include "model/recording/events.h"
#include "model/recording/recording.h"

namespace warpline::prediction {

/// A call of the host's, or a kernel, a copy or another command on a device.
struct Piece {
    EventKind kind;
    RowId id;
    RowId name;
    RowId stack;
    RowId process;
    RowId owner; ///< Its thread or its stream.
    Nanoseconds startNs;
    Nanoseconds endNs;

    std::int64_t device = unknown;
    std::int64_t bytes = 0; ///< A copy's, or those of the buffers that a kernel takes.
    Direction direction = Direction::Unknown;
    bool isPageable = false;
    RowId call = 0;

    [[nodiscard]] double durationNs() const { return static_cast<double>(endNs - startNs); }
};

/// Piece i starts at the point 2i and ends at 2i + 1.
struct Dependency {
    enum class Kind : std::uint8_t {
        HostWork,   ///< Between two calls.
        InCall,     ///< From a call's start to its end.
        Submission, ///< From a call, or from earlier work, to the start of work.
        OnDevice,
        Wakeup, ///< From the end of work to the return of the call that waits for it.
        Message,
        Collective
    };

    std::uint32_t from;
    std::uint32_t to;
    Kind kind;
    std::int32_t ranks; ///< Of a collective.
    double lagNs;
    double bytes; ///< Of a message or collective. Within a call, of what it sends.
};

struct RunGraph {
    std::vector<Piece> pieces;
    std::vector<Dependency> dependencies; ///< Those into a point come after all those into the points that it needs.
    Nanoseconds durationNs = 0;
    Nanoseconds tailNs = 0; ///< After the last call.

    /// An error says why the recording cannot be replayed.
    static Result<RunGraph> of(const Recording& recording, std::int64_t mostEvents = 5'000'000);

    [[nodiscard]] Nanoseconds recordedNs(std::uint32_t point) const
    {
        return point % 2 == 0 ? pieces[point / 2].startNs : pieces[point / 2].endNs;
    }
};

} // namespace warpline::prediction
