// What to record, and how.
#pragma once

#include "model/core/files.h"
#include "model/core/subject.h"
#include "model/probes/probe_options.h"

#include <vector>

namespace warpline {

enum class Preload : std::uint8_t { Auto, Always, Never };

/// Auto is the kernel's sampling, or the timer where that is refused.
enum class Sampler : std::uint8_t { Off, Auto, Timer };

inline constexpr std::int64_t fewLaunches = -1;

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
    Sampler sampler = Sampler::Off;
    Nanoseconds samplePeriodNs = 1'000'000;
    std::uint32_t sampledStackBytes = 16384;
    std::int64_t countedLaunches = 0; ///< Of each kernel, as in wire::Control.
    std::string countedKernels;       ///< A regular expression.
    bool countsWarps = true;
    ProbeOptions probes;
    bool isProfile = false;
    std::string filter;           ///< The text of an EventFilter.
    Path folder;                  ///< Where the program starts on another machine.
    bool mustEnterFolder = false; ///< Else it starts at home where there is no such folder.
    Path partsFolder;             ///< For a rank that another machine's recorder reached: where its part goes.
    bool isPart = false;          ///< Of a job, whose other ranks have recorders of their own.
};

/// In hex, which passes through any shell and environment unchanged, for the same version of Warpline.
std::string encodeOptions(const RecordOptions& options);
std::optional<RecordOptions> decodeOptions(std::string_view hex);

} // namespace warpline
