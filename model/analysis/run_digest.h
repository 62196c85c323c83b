// What a comparison needs of one run, so that any number of runs can be read one after another.
#pragma once

#include "model/analysis/change_interval.h"
#include "model/recording/recording.h"

#include <map>

namespace warpline {

struct DigestItem {
    /// Functions are the ranges and calls of a run with no kernels, by their own time.
    enum class Kind : std::uint8_t { Kernel, Transfer, Function };

    RowId name = 0;
    std::int64_t count = 0;
    RunTime time;
    bool isTimed = false; ///< Any of its events.
    std::string element;  ///< The names of its place in a trace map's design.
    Cell block;           ///< These three are of the launches that took longest.
    Cell grid;
    Cell occupancy;
    Cell bytes;
};

struct RunDigest {
    std::map<std::pair<DigestItem::Kind, std::string>, DigestItem> items;
    bool ranOnCpu = false;
    bool isComplete = true;
    std::string devices;
};

RunDigest digestOf(const Recording& recording);

/// A kernel's name without the ids, hashes and line numbers that generators put into it.
std::string withoutGeneratedParts(const std::string& name);

} // namespace warpline
