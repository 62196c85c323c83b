// Where a machine's processors lie: in which socket and NUMA node, and under which caches.
#pragma once

#include "model/core/result.h"

#include <cstdint>
#include <vector>

namespace warpline {

struct Topology {
    struct Cpu {
        int number; ///< As the system and OMP_PLACES count.
        int socket;
        int node;
        int lastCache;
        int secondCache;
        int core;
    };

    std::vector<Cpu> cpus;                ///< Neighbours next to each other.
    std::vector<std::int64_t> cacheBytes; ///< From the first level on.

    /// In hwloc's XML, without the machine's names and devices. Only the processors that this process may use.
    static std::string describeThisMachine();

    /// hwloc's XML, or its short form such as "package:2 numa:1 l3:1 core:8 pu:2".
    static Result<Topology> read(const std::string& description);

    /// The same, or the name of a file that holds one.
    static Result<Topology> readGiven(const std::string& text);

    [[nodiscard]] const Cpu* find(std::int64_t number) const;
};

/// What moving a line between two processors costs, in round units: 1 under one second-level cache, 12 across sockets.
double distanceBetween(const Topology::Cpu& one, const Topology::Cpu& other);

/// `shared[i][j]` lines times their distance, over all pairs of threads.
using SharingWeights = std::vector<std::vector<double>>;
double costOf(const SharingWeights& shared, const std::vector<const Topology::Cpu*>& places);

/// A core for each thread while there are enough, so that those that share most are nearest. Empty if they do not fit.
std::vector<const Topology::Cpu*> placeInOrder(const Topology& topology, std::size_t threads);
std::vector<const Topology::Cpu*> placeBySharing(const Topology& topology, const SharingWeights& shared);

} // namespace warpline
