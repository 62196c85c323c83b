// What a table's row is about, and what the user can select.
#pragma once

#include <array>
#include <cstdint>

namespace warpline {

/// A row of one of the recording's tables. 0 is "none".
using RowId = std::int64_t;

/// A time on the recording's clock, or a duration.
using Nanoseconds = std::int64_t;

/// The tables of events, each of which has lanes of its own on the timeline. A construct is one thread's visit to an
/// OpenMP or OpenACC directive.
enum class EventKind : std::uint8_t { Range, Call, Launch, Transfer, Operation, Construct, Sample };
inline constexpr std::array eventKinds{EventKind::Range,    EventKind::Call,      EventKind::Launch,
                                       EventKind::Transfer, EventKind::Operation, EventKind::Construct,
                                       EventKind::Sample};

constexpr bool isDeviceWork(EventKind kind)
{
    return kind >= EventKind::Launch && kind <= EventKind::Operation;
}

struct Subject {
    enum class Kind : std::uint8_t { None, Event, Kernel, Buffer, Line };

    Kind kind = Kind::None;
    RowId id = 0; ///< The event, the kernel's name, the buffer or the source file.
    EventKind eventKind = EventKind::Range;
    int line = 0;

    static Subject event(EventKind table, RowId id) { return {.kind = Kind::Event, .id = id, .eventKind = table}; }
    static Subject kernel(RowId name) { return {.kind = Kind::Kernel, .id = name}; }
    static Subject buffer(RowId id) { return {.kind = Kind::Buffer, .id = id}; }
    static Subject sourceLine(RowId file, int line) { return {.kind = Kind::Line, .id = file, .line = line}; }

    bool operator==(const Subject&) const = default;
    explicit operator bool() const { return kind != Kind::None; }
};

} // namespace warpline
