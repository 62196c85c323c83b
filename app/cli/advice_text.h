// Advice as paragraphs for the terminal.
#pragma once

#include "advisor/engine.h"
#include "app/cli/command.h"

#include <iosfwd>

namespace warpline::cli {

void writeAdvice(std::ostream& out, const Findings& findings);

/// The notes, and what the user's rules printed or failed with, on standard error.
void reportNotes(const Findings& findings);

/// --as-device, and the options with that device, unless it is empty.
Option asDeviceOption(std::string& device);
Result<AdviceOptions> adviceOptionsFor(const std::string& device);

} // namespace warpline::cli
