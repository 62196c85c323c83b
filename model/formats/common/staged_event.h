// An event between its file and the recording. Its names, track, shape and stack are places in the Staging's lists.
#pragma once

#include "model/recording/events.h"

namespace warpline::formats {

using Index = std::uint32_t; ///< 0 is "none" in every list.

enum class Role : std::uint8_t {
    Range,       ///< It nests in its thread's other ranges.
    PythonFrame, ///< A range whose name is "file(line): function" or "nn.Module: name".
    Operator,    ///< A range of PyTorch's. Its `link` is its sequence number plus 1.
    Detached,    ///< A range that need not nest.
    Mark,
    Call,
    Launch,
    Transfer,
    Operation,
    Send,
    Receipt,
    FlowStart, ///< Gives its `link` to the thread's latest call.
    FlowEnd,   ///< Gives its `link` to the stream's next work.
    End,       ///< Of the latest beginning that has its `link`, and its name if it has one.
};

enum class HostMemory : std::uint8_t { Unknown, Pageable, Pinned, Managed };

struct StagedEvent {
    Nanoseconds startNs = unknown;
    Nanoseconds durationNs = unknown;
    std::int64_t link = 0;         ///< What ties work to its call, or a receipt to its message's tag.
    std::int64_t amount = unknown; ///< Bytes, a call's status, or a launch's node in a graph.
    Index track = 0;
    Index name = 0;
    Index detail = 0; ///< A launch's shape, the device that a copy goes to, or the other rank of a message.
    Index stack = 0;
    std::uint32_t order = 0; ///< In its file.
    Role role = Role::Range;
    Direction direction = Direction::Unknown;
    HostMemory hostMemory = HostMemory::Unknown;
    OperationKind operation = OperationKind::Other;
};
static_assert(sizeof(StagedEvent) == 56);

/// Unknown where either is, or where the end comes first.
constexpr Nanoseconds timeBetween(Nanoseconds startNs, Nanoseconds endNs)
{
    return startNs >= 0 && endNs >= startNs ? endNs - startNs : unknown;
}

} // namespace warpline::formats
