// The rows of the event tables. Each `columns()` lists what follows the common columns, in the schema's order.
#pragma once

#include "model/recording/database.h"

#include <array>

namespace warpline {

/// These three are stored as their numbers. Content compares a copy with what last crossed to or from the same bytes.
enum class Content : std::uint8_t { Unknown, Changed, ChangedBetweenSamples, LooksSame, Same };
enum class Direction : std::uint8_t { Unknown, HostToDevice, DeviceToHost, DeviceToDevice, HostToHost, Peer };
enum class OperationKind : std::uint8_t { Other, Fill, Map, Unmap, Synchronisation, MoveToDevice, MoveToHost };

struct Event {
    RowId lane = 0;
    Nanoseconds startNs = 0;
    Nanoseconds durationNs = unknown;
    RowId name = 0;
    RowId stack = 0;
    RowId call = 0;    ///< For device work, the call that caused it.
    RowId path = 0;    ///< For a range, its row of call_path. Only totals keep it.
    bool open = false; ///< Its end will come later, through EventWriter::close().

    [[nodiscard]] Nanoseconds endNs() const { return durationNs != unknown ? startNs + durationNs : startNs; }
};

struct RangeEvent : Event {
    static constexpr EventKind kind = EventKind::Range;
    std::int64_t key = unknown; ///< Not stored.

    static std::array<std::int64_t, 0> columns() { return {}; }
};

struct CallEvent : Event {
    static constexpr EventKind kind = EventKind::Call;
    std::int64_t key = unknown; ///< The collector's own number for the call.
    std::int64_t status = unknown;

    [[nodiscard]] auto columns() const { return std::array{key, status}; }
};

struct DeviceEvent : Event {
    Nanoseconds sinceQueuedNs = unknown;
    Nanoseconds sinceSubmittedNs = unknown;
};

struct LaunchEvent : DeviceEvent {
    static constexpr EventKind kind = EventKind::Launch;
    RowId shape = 0;
    RowId arguments = 0;
    std::int64_t graphNode = unknown;
    bool isInstrumented = false; ///< As its shape says.

    [[nodiscard]] auto columns() const
    {
        return std::array{orNull(call), sinceQueuedNs, sinceSubmittedNs, orNull(shape), orNull(arguments), graphNode};
    }
};

struct TransferEvent : DeviceEvent {
    static constexpr EventKind kind = EventKind::Transfer;
    std::int64_t bytes = unknown;
    Direction direction = Direction::Unknown;
    RowId hostMemory = 0; ///< A name.
    RowId source = 0;
    RowId target = 0;
    std::int64_t toDevice = unknown;

    [[nodiscard]] auto columns() const
    {
        return std::array{
            orNull(call),       sinceQueuedNs,  sinceSubmittedNs, bytes,   static_cast<std::int64_t>(direction),
            orNull(hostMemory), orNull(source), orNull(target),   toDevice};
    }
};

struct OperationEvent : DeviceEvent {
    static constexpr EventKind kind = EventKind::Operation;
    std::int64_t bytes = unknown;
    OperationKind operation = OperationKind::Other;
    RowId buffer = 0;

    [[nodiscard]] auto columns() const
    {
        return std::array{orNull(call),  sinceQueuedNs, sinceSubmittedNs, bytes, static_cast<std::int64_t>(operation),
                          orNull(buffer)};
    }
};

struct ConstructEvent : Event {
    static constexpr EventKind kind = EventKind::Construct;
    Nanoseconds waitNs =
        0; ///< At barriers and locks within it, but for the tasks that ran meanwhile. For a task, those too.

    [[nodiscard]] auto columns() const { return std::array{waitNs}; }
};

/// Its name is its innermost function, and its duration is the CPU time that it stands for.
struct SampleEvent : Event {
    static constexpr EventKind kind = EventKind::Sample;

    static std::array<std::int64_t, 0> columns() { return {}; }
};

/// Who needs whom in a collective operation, and why a call waited. Both are stored as their numbers.
enum class Pattern : std::uint8_t { AllToAll, FromRoot, ToRoot, Other };
enum class WaitKind : std::uint8_t { LateSender, LateReceiver, AtCollective };

/// A construct on a lane of this depth or more is on the thread that leads its team, or in no team.
inline constexpr std::int64_t leadingDepth = 32;

/// The depth of the outermost lane for what runtimes report. Their events may hold a driver's calls.
inline constexpr std::int64_t runtimeDepth = -64;

} // namespace warpline
