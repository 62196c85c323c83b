// The files that collectors and the recorder share: one control block a run, and one spool a process and collector.
#pragma once

#include "collectors/wire/checksum.h"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <ctime>

namespace warpline::wire {

/// Names the folder that holds the control block and the spools. Without it a collector stays idle.
inline constexpr const char* folderVariable = "WARPLINE_SPOOL";
inline constexpr const char* controlName = "control";
inline constexpr const char* spoolExtension = ".spool";

/// The last byte is the version of everything in this folder of headers.
inline constexpr std::uint64_t magic = 0x574c53504f4f4c06;

/// The one clock of a recording.
inline std::int64_t nowNs()
{
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (time.tv_sec * 1'000'000'000) + time.tv_nsec;
}

enum class Loss : std::uint8_t {
    SpoolOverflow,
    SpoolUnwritable,
    CollectorFailure,
    FailedCommands,
    UntimedCommands,
    OpaqueCommands,
    CuptiDropped,
    CuptiConflict,
    CuptiUnavailable,
    UntracedMpi,
    LostSamples,
};
inline constexpr std::size_t lossKinds = 11;

/// Written by the recorder before the target starts, then mapped by every process of the run.
struct Control {
    std::uint64_t magic;
    std::int64_t originNs;
    std::int64_t captureFromNs;
    std::int64_t captureUntilNs;
    std::uint64_t backlogLimitChunks;
    std::uint32_t allCalls;
    std::uint32_t callStacks;
    std::array<char, 1024> rangeName; ///< When not empty, capture runs only while `openRanges` is above zero.
    std::atomic<std::int64_t> openRanges;
    std::atomic<std::uint64_t> rangesSeen;
    std::atomic<std::uint64_t> claimedChunks;
    std::atomic<std::uint64_t> freedChunks;
    std::array<std::atomic<std::uint64_t>, 32> losses;
    std::atomic<std::uint64_t> pauseSwitches;  ///< Capture is paused while this is odd.
    std::array<std::int64_t, 64> switchedAtNs; ///< A ring, written before the count is raised.
    std::int64_t timerPeriodNs;                ///< 0 unless the processes sample themselves.
    std::uint32_t sampledStackBytes;
    std::uint32_t countsWarps;
    std::int64_t countedLaunches; ///< Of each kernel, from the first. 0 is none, and -1 a few that are spread out.
    std::array<char, 1024> countedKernels; ///< A regular expression.
    std::uint64_t folderInode;             ///< By either of these two, a recovery knows the run for its user's own.
    std::uint64_t ownerHash;
};
static_assert(sizeof(Control) == 2944);

/// The first page of a spool. Its process holds an flock on the file for as long as it may still write.
struct SpoolHeader {
    std::uint64_t magic;
    std::int64_t createdNs;
    std::uint64_t processStartTicks; ///< With `pid`, tells a process that called exec from one that reuses a pid.
    std::int64_t pid;
    std::array<char, 16> collector;
    std::array<char, 72> host;
    std::array<char, 2048> command;
    std::uint64_t checksum; ///< Of all before it, which never changes.
    std::uint64_t chunkCount;
    std::uint64_t submittedCommands;
    std::uint64_t settledCommands; ///< Those that were written, or counted under another loss.
    std::uint64_t mayHoldEvents;   ///< Set while a library buffers events that the collector has not seen.
    std::int32_t worldSize;        ///< Above 0 once MPI has started, when `rank` is MPI's own too.
    std::int32_t finalised;
    std::int64_t rank; ///< -1 when no launcher gave one.

    [[nodiscard]] std::uint64_t rightChecksum() const
    {
        return checksumOf(std::as_bytes(std::span(this, 1)).first(offsetof(SpoolHeader, checksum)), 0);
    }
};
static_assert(sizeof(SpoolHeader) == 2224);

/// A record refers only to records of the channels before its own, and those were committed first.
enum class Channel : std::uint8_t { Definitions, Host, Device };
inline constexpr std::size_t channelCount = 3;

/// A chunk belongs to one thread and one channel. Until `committed` is above zero nothing in it is valid.
struct ChunkHeader {
    std::uint32_t committed; ///< See commitWord().
    std::uint32_t channel;
    std::int64_t tid;
    std::array<char, 16> threadName;

    /// For the checksums of its records, which so cover this header too.
    [[nodiscard]] std::uint64_t seed() const
    {
        ChunkHeader fixed{0, channel, tid, threadName};
        return checksumOf(std::as_bytes(std::span(&fixed, 1)), 0);
    }
};
static_assert(sizeof(ChunkHeader) == 32);

inline constexpr std::uint32_t sealedBit = 1U << 31U;
inline constexpr std::uint32_t lengthBits = (1U << 18U) - 1;

/// The bytes from the start of a chunk, with `sealedBit` once nothing will follow, and a check of both in between.
constexpr std::uint32_t commitWord(std::uint32_t length)
{
    return length | ((length * 0x9e3779b1U) >> 1U & ~lengthBits);
}

inline constexpr std::size_t headerBytes = 65536; // A multiple of every page size in use.
inline constexpr std::size_t chunkBytes = 131072;
static_assert(chunkBytes <= lengthBits);

constexpr std::int64_t chunkOffset(std::uint64_t index)
{
    return static_cast<std::int64_t>(headerBytes + (index * chunkBytes));
}

} // namespace warpline::wire
