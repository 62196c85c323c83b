// The files through which `warpline tune` and its disposable processes talk: plans, journals and saved launches.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warpline::wire {

/// The folder into which the OpenCL collector saves launches, and the pattern for the kernels that it saves.
inline constexpr const char* snapshotsVariable = "WARPLINE_SNAPSHOTS";
inline constexpr const char* snapshotKernelsVariable = "WARPLINE_SNAPSHOT_KERNELS";
inline constexpr const char* snapshotExtension = ".launch";

/// The folder of plans for a CUDA program that is run again. Each NAME.plan gets a NAME.journal.
inline constexpr const char* plansVariable = "WARPLINE_PLANS";
inline constexpr const char* turnName = "turn"; ///< A file there, locked by the process whose trials run.

/// All 0 for a launch that leaves its block to the driver.
using Block = std::array<std::uint32_t, 3>;
using Items = std::array<std::uint64_t, 3>;

constexpr std::uint64_t hashOfText(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325)
{
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return hash;
}

struct LaunchIdentity {
    std::uint64_t kernel; ///< The hash of its raw name, then of its program's source and options, if it has those.
    Items items;
    Block block;

    auto operator<=>(const LaunchIdentity&) const = default;
};

struct TrialPlan {
    LaunchIdentity launch;
    std::int64_t budgetNs;
    std::uint32_t declaresSharedArrays; ///< Some drivers do not count those.
    std::uint32_t lacksBoundsCheck;
    std::uint32_t hasLaterLaunch;
    std::uint32_t skippedLaunches; ///< Of this identity in one process, before the one that is tuned.
    std::uint32_t skippedUntilRecheck;
    std::uint32_t candidateCount;
    std::array<Block, 160> candidates; ///< The most promising first.
};

enum class Verdict : std::uint8_t { Same, ChangedOutput, Overran, Faulted, TimedOut, CannotLaunch, Unsafe };

struct JournalEntry {
    enum class Kind : std::uint8_t {
        Started,   ///< If nothing follows, this block ended the process.
        Screened,  ///< The verdict on a block, with a first time.
        Compared,  ///< One of the fastest, or the original, timed in turns with the others.
        OnDevice,  ///< The launch with its transfers on the device that `text` names.
        OpenFile,  ///< The program has `text` open for writing.
        Postponed, ///< A later launch will be tried. `text` says why, unless only a second check is left.
        Abandoned, ///< `text` says why.
        Done,
    };

    Kind kind;
    Verdict verdict;
    bool isOriginal;
    Block block;
    std::int64_t sharedBytes; ///< What the launch asks for, beyond the kernel's own arrays.
    std::int64_t runs;
    std::int64_t medianNs;
    std::int64_t lowNs; ///< The quartiles.
    std::int64_t highNs;
    std::int64_t transferNs;
    std::int64_t transferBytes;
    std::array<char, 1024> text;

    [[nodiscard]] JournalEntry with(std::string_view words) const
    {
        JournalEntry entry = *this;
        words.copy(entry.text.data(), entry.text.size() - 1);
        return entry;
    }
    [[nodiscard]] bool ends() const { return kind == Kind::Abandoned || kind == Kind::Done; }
};

/// A stretch of a snapshot's file.
struct FilePart {
    std::uint64_t offset;
    std::uint64_t bytes;
};

struct SavedArgument {
    enum class Kind : std::uint8_t { Value, Local, Buffer };

    Kind kind;
    bool readOnly;
    FilePart content; ///< Arguments that are one buffer have one offset. Local memory has only a size.
};

/// Starts the file of a saved OpenCL launch.
struct Snapshot {
    std::uint64_t complete; ///< The device sets it, after the last buffer has been read.
    LaunchIdentity launch;
    std::int64_t timeNs;
    Items offset;
    std::uint32_t dimensions;
    std::uint32_t deviceOrdinal;
    FilePart obstacle; ///< Why the launch cannot be replayed, if so.
    FilePart platform;
    FilePart device;
    FilePart folder;
    FilePart kernel;
    FilePart source;
    FilePart binary; ///< Only where there is no source that builds alone.
    FilePart options;
    FilePart arguments; ///< An array of SavedArgument.
};

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

template <typename Entry>
std::vector<Entry> readEntries(const std::string& path, std::size_t most = SIZE_MAX)
{
    std::vector<Entry> entries;
    const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
    for (Entry entry{}; file && entries.size() < most && std::fread(&entry, sizeof(entry), 1, file.get()) == 1;) {
        entries.push_back(entry);
    }
    return entries;
}

template <typename Entry>
bool appendEntry(const std::string& path, const Entry& entry)
{
    const File file(std::fopen(path.c_str(), "abe"), std::fclose);
    return file && std::fwrite(&entry, sizeof(entry), 1, file.get()) == 1 && std::fflush(file.get()) == 0;
}

} // namespace warpline::wire
