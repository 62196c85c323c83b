// All events of a recording, owner by owner and in order of time, arranged so that they nest as other formats need.
#pragma once

#include "model/recording/recording.h"
#include "model/recording/segments.h"

namespace warpline {

/// A thread or a stream.
struct EventOwner {
    RowId key; ///< A thread's row, or minus a stream's.
    RowId process;
    std::int64_t pid;
    std::int64_t rank;
    std::int64_t number; ///< The tid, or the stream's own.
    std::int64_t device;
    std::string host;
    std::string command;
    std::string name;

    [[nodiscard]] bool isStream() const { return key < 0; }

    /// In English, for other tools.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string processTitle() const;
};

/// By process, and threads first.
std::vector<EventOwner> ownersOf(const Recording& recording);

enum class WalkedKind : std::uint8_t { Range, Call, Launch, Transfer, Operation, Send, Receipt, Mark, Detached };

struct WalkedEvent {
    WalkedKind kind;
    RowId id;
    RowId owner;
    Nanoseconds startNs;
    Nanoseconds durationNs;
    Nanoseconds endNs; ///< The run's end, for a range or a call that has none.
    RowId name;
    RowId stack;
    RowId call;          ///< A call's own id, or that of the call which gave the work. A message's tag.
    std::int64_t amount; ///< Bytes, a call's status, or a launch's node in a graph.
    std::int64_t detail; ///< A launch's shape, a copy's direction, an operation's kind, or a message's other rank.
    RowId hostMemory;
    std::int64_t toDevice;

    /// What overlaps without nesting goes on a further layer of its owner. A device's work never nests.
    std::size_t layer;
    std::size_t depth;

    [[nodiscard]] bool isWork() const { return kind >= WalkedKind::Launch && kind <= WalkedKind::Operation; }
    [[nodiscard]] bool isMessage() const { return kind == WalkedKind::Send || kind == WalkedKind::Receipt; }
};

/// Constructs come as ranges. Samples are not events that other formats could nest.
inline constexpr std::array walkedKinds{EventKind::Range,    EventKind::Call,      EventKind::Launch,
                                        EventKind::Transfer, EventKind::Operation, EventKind::Construct};

/// Only the first `mostRead` of each kind. Returns whether that left any out.
bool walkEvents(const Recording& recording, const std::function<void(const WalkedEvent&)>& use, TimeRange range = {},
                std::int64_t mostRead = INT64_MAX, std::span<const EventKind> kinds = walkedKinds);

} // namespace warpline
