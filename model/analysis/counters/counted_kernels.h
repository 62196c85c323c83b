// The counts on each line of each kernel, summed over its counted launches.
#pragma once

#include "collectors/wire/counters.h"
#include "model/analysis/analysis.h"

namespace warpline {

using wire::Counter;

struct Counts {
    std::array<std::int64_t, wire::counterNames.size()> values{}; ///< Some may be `unknown`.
    std::int64_t strideBytes = unknown;
    bool divergentIsEstimate = false;

    std::int64_t operator[](Counter counter) const { return values[static_cast<std::size_t>(counter)]; }
    Counts& operator+=(const Counts& other);

    [[nodiscard]] std::int64_t flops() const;
    [[nodiscard]] std::int64_t evaluations() const;
    [[nodiscard]] std::int64_t globalAccesses() const;
    [[nodiscard]] std::int64_t globalBytes() const;
    [[nodiscard]] std::int64_t wastedSectors() const;

    /// By wire::weightOf().
    [[nodiscard]] double work() const;

    /// The sectors that its global accesses need, over those that they touch.
    [[nodiscard]] std::optional<double> coalescing() const;

    /// Of the evaluations by full warps.
    [[nodiscard]] double divergentShare(std::int64_t warpWidth) const;
};

struct CountedLine {
    RowId file;
    int line;
    Counts counts;
    double timeShare = 0;

    // Only in machine code, where the ticks are samples.
    std::int64_t instructions = 0; ///< Counted once for a warp.
    std::string stall;             ///< The commonest reason for a warp to wait here.
    std::int64_t stallSamples = 0;
};

/// Of one run of a CUDA kernel, from cold caches.
struct HardwareCounts {
    RowId launch;
    RowId shape;
    Nanoseconds durationNs;
    std::int64_t dramReadBytes;
    std::int64_t dramWrittenBytes;
    double occupancy;
};

/// Kernels of one name are told apart by the file that defines them.
struct CountedKernel {
    RowId name = 0;
    RowId source = 0;
    std::int64_t device = unknown; ///< Of its first counted launch.
    std::int64_t launches = 0;
    std::int64_t workItems = 0;
    std::int64_t warpWidth = 0;
    Nanoseconds instrumentedNs = 0;
    std::string remark;
    std::vector<CountedLine> lines; ///< In the order of their files.
    Counts total;

    bool isMachineCode = false; ///< The counts are of what the compiler made, and a stride is a lower bound.
    std::int64_t instructions = 0;
    std::optional<HardwareCounts> hardware;

    [[nodiscard]] bool timeIsMeasured() const { return total[Counter::Ticks] > 0; }
};

/// Under the filter's range and kernel. Those with the most work come first.
std::vector<CountedKernel> countedKernels(const Recording& recording, const Filter& filter = {});

/// The kernel that does most work on a line, and its counts there. Nulls where none has the line.
std::pair<const CountedKernel*, const CountedLine*> heaviestOn(std::span<const CountedKernel> kernels, RowId file,
                                                               int line);

/// Adds `file`, for rows of kernels. People see it where two kernels have one name.
void addSourceColumn(Table& table, const Recording& recording, std::span<const RowId> sources);

/// The sums over all lines of one counted launch.
Counts countsOfLaunch(Database& database, RowId countedLaunch);

} // namespace warpline
