// Which threads use the same cache lines, and whether they contend for the same bytes or only for the line.
#pragma once

#include "model/memory/footprint.h"

#include <map>

namespace warpline {

/// Positions in the list of footprints.
struct Sharers {
    std::vector<std::int64_t> loaders;
    std::vector<std::int64_t> storers;

    auto operator<=>(const Sharers&) const = default;
};

struct SharedLines {
    std::map<Sharers, std::uint64_t> counts; ///< Of the lines that more than one thread uses.
    std::vector<std::uint64_t> contested;    ///< In order: those of them that some thread stores to.
};

SharedLines findSharedLines(std::span<const Footprint> threads);

struct TracedUse {
    AddressTrace trace;
    std::uint64_t bytes;
    std::uint32_t thread;
    bool isStore;
};

/// A line's heaviest pair of uses by two threads between the same barriers, the first of which stores.
struct Contention {
    std::uint64_t address; ///< The first byte that is stored to.
    std::uint64_t otherAddress;
    std::size_t storer;
    std::size_t other;
    std::uint64_t accesses; ///< The lesser of the two counts, which bounds how often the line changes hands.
    std::uint32_t interval;
    bool isFalse; ///< They have no byte in common.
    std::vector<std::uint32_t> threads;
};

struct Contentions {
    std::vector<Contention> lines;
    bool isPartial = false;
};

/// Uses are taken in order until the work allowed is done, so the ones that return most often to a line should be
/// first.
Contentions findContention(std::span<const TracedUse> uses, std::span<const std::uint64_t> contested);

} // namespace warpline
