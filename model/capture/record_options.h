// What to record, and how.
#pragma once

#include "model/core/files.h"
#include "model/core/subject.h"

#include <vector>

namespace warpline {

enum class Preload : std::uint8_t { Auto, Always, Never };

struct RecordOptions {
    std::vector<std::string> command;
    Path output; ///< When empty, it is named after the program.
    bool force = false;
    Nanoseconds delayNs = 0;
    std::optional<Nanoseconds> durationNs;
    std::string range;
    Path traceMap;                       ///< When empty, the one beside the program, if any.
    std::vector<std::string> collectors; ///< When empty, all that can run here.
    Preload preload = Preload::Auto;
    bool allCalls = false;
    bool callStacks = true;
    bool ownGroup = false;
    bool live = false; ///< Lets the window read the recording while it is written.
    std::vector<std::pair<std::string, std::string>> variables; ///< Added to the program's environment.
    std::uint64_t backlogBytes = std::uint64_t{4} << 30U;
};

} // namespace warpline
