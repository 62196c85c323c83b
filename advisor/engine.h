// Runs every rule on a recording, and merges and ranks what they find.
#pragma once

#include "advisor/evidence.h"

namespace warpline {

struct Findings {
    std::vector<Advice> advice;        ///< Launches that fail first, then by gain.
    std::vector<Message> notes;        ///< What the advice had to assume or leave out.
    std::vector<std::string> problems; ///< Of the user's rules, each with its file and line.
    std::vector<std::string> printed;  ///< By the user's rules.
    std::optional<Nanoseconds>
        runNs; ///< Nothing where the run has more events than the options let it read. 0 if unknown.
};

/// The user's own rules/ folder is always among the folders.
Findings advise(const Recording& recording, const AdviceOptions& options);

/// "Saves about 14 ms, 11% of the run."
Message describeGain(const Advice& advice, std::optional<Nanoseconds> runNs);

} // namespace warpline
