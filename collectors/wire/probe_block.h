// The file in which a thread's probes count and trace. Relocated code reaches it through the gs register.
//
// It is all there is of a thread's results, so nothing has to be written out when the thread or its process ends.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace warpline::wire {

inline constexpr std::string_view blockExtension = ".counts";

struct TimerSlot {
    std::uint64_t visits;
    std::uint64_t totalTicks;
    std::uint64_t selfTicks;
    std::uint64_t depth; ///< Only the outermost visit of a recursion adds to the total.
};

struct OpenTimer {
    std::uint64_t stackPointer;
    std::uint64_t startTicks;
    std::uint64_t innerTicks;
    std::uint32_t slot;
    std::uint32_t isRange;
};

/// A record is this word and then its stream's values.
constexpr std::int32_t recordHead(std::uint32_t slot, std::size_t values)
{
    return static_cast<std::int32_t>((slot << 2U) | values); // A slot is a multiple of 8.
}
inline constexpr std::size_t mostRecordValues = 31;

struct ProbeBlock {
    static constexpr std::int64_t recordBytes = 32768;

    ProbeBlock* self;
    std::int64_t cursor; ///< Of the next record, from the end of `records`. So its sign says when they are full.
    std::uint64_t escapedJumps;
    std::uint64_t skippedProbes;
    std::uint64_t lostRecords;
    std::uint64_t lastTicks;
    std::uint64_t logBytes;
    std::uint64_t logRoom; ///< On the disk.
    std::uint64_t image;   ///< Differs after exec, when addresses mean other things.
    std::uint64_t processStartTicks;
    std::uint64_t stackStart;
    std::uint64_t stackEnd;
    std::int32_t pid;
    std::int32_t tid;
    std::int32_t number; ///< Threads count from 0 in the order of their creation.
    std::int32_t cpu;    ///< Where it was last seen.
    std::uint32_t isBusy;
    std::uint32_t isDraining; ///< Its streams may be torn if it died meanwhile.
    std::uint32_t interval;   ///< Between barriers.
    std::uint32_t openTimers;
    std::uint32_t slotsEnd; ///< The file has disk space for the slots up to here.
    std::uint32_t traceLimitWords;
    std::uint32_t isShared; ///< A later thread has gone on in it.
    std::uint32_t logIsFull;
    std::array<std::uint64_t, recordBytes / 8> records;
    std::array<std::uint64_t, 512> overhang;
    std::array<OpenTimer, 4000> timers;
};

inline constexpr std::uint32_t firstSlot = 3 * 65536;
inline constexpr std::uint32_t logStart = 64U << 20U;
inline constexpr std::uint32_t mostLogBytes = 256U << 20U;
static_assert(sizeof(ProbeBlock) <= firstSlot);

/// What follows an entry's head in the log.
enum class Logged : std::uint8_t {
    Module,     ///< Its bias, and the name of its image.
    Stream,     ///< A Nest. The slot has the entry's offset.
    Terms,      ///< That a Nest has written out.
    Allocation, ///< LoggedAllocation.
    Frame,      ///< LoggedFrame.
    Count,      ///< A sum, and its name.
    Text,       ///< That run-time Lua has printed.
};

struct LogHead {
    Logged kind;
    std::uint32_t slot;
    std::uint64_t words;
};

struct LoggedAllocation {
    std::uint64_t start;
    std::uint64_t bytes;
    std::uint64_t stack;
    std::uint64_t interval;
};

/// Of a function that starts threads, which may then use its variables.
struct LoggedFrame {
    std::uint64_t call; ///< As it is in memory, and not as linked.
    std::uint64_t stackPointer;
    std::uint64_t framePointer;
    std::uint64_t interval;
};

} // namespace warpline::wire
