// What memory traces say of a run's instructions and threads, for the tables and the rules alike.
#pragma once

#include "model/analysis/analysis.h"
#include "model/memory/topology.h"

#include <map>

namespace warpline {

/// One pattern of one instruction, over all threads. The trips and the start are those of the thread that has most.
struct AccessPattern {
    RowId module;
    std::int64_t address;
    std::int64_t loop; ///< Unknown outside loops.
    std::string function;
    RowId file;
    Cell path;
    std::int64_t line;
    bool isLoad;
    bool isStore;
    std::int64_t bytes;
    std::optional<std::vector<std::int64_t>> strides; ///< Nothing for the irregular rest.
    std::vector<std::int64_t> trips;
    bool tripsVary;
    std::int64_t accesses = 0;
    std::int64_t ofInstruction = 0;    ///< All its accesses, also those that were only counted.
    std::int64_t splits = 0;           ///< The instruction's.
    std::vector<std::uint64_t> starts; ///< Of each thread.
    Cell object;
    std::int64_t firstInterval = INT64_MAX;
    std::int64_t lastInterval = 0;
    std::string remark;

    [[nodiscard]] Subject subject() const
    {
        return file != 0 ? Subject::sourceLine(file, static_cast<int>(line)) : Subject();
    }
};

/// The most frequent first.
std::vector<AccessPattern> accessPatterns(const Recording& recording);

/// The traced threads of one process, and the cache lines that they have in common.
struct ThreadSharing {
    struct Sharers {
        std::vector<std::size_t> loaders; ///< Positions in `numbers`.
        std::vector<std::size_t> storers;
        std::int64_t lines;
    };

    std::int64_t pid;
    std::vector<std::int64_t> numbers;
    std::vector<std::int64_t> cpus;   ///< Where each was last seen, or unknown.
    std::int64_t workingSetBytes = 0; ///< The sum of theirs.
    std::vector<Sharers> sharers;

    /// On the recorded machine where they were seen, and on another in order. Empty where that cannot be told.
    [[nodiscard]] std::vector<const Topology::Cpu*> placesOn(const Topology& topology, bool isRecorded) const;
};

std::vector<ThreadSharing> threadSharing(const Recording& recording);
std::optional<Topology> recordedTopology(const Recording& recording);

std::vector<std::int64_t> numbersIn(std::string_view list);

} // namespace warpline
