// Learns the macros of a device's compiler from that compiler, since no query lists them.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace warpline::twin {

/// Adds the names whose definition could decide a conditional of this source.
void addDecidingNames(std::set<std::string>& names, std::string_view source);

/// A kernel that writes a line for each name: "NAME=VALUE" or, where it is no macro, "NAME".
std::string probeFor(const std::set<std::string>& names);

/// The preprocessor's flags for what probes have written. Takes the names that they cover out of `unknown`.
std::vector<std::string> flagsFromProbes(const std::string& answers, std::set<std::string>& unknown);

} // namespace warpline::twin
