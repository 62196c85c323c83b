// What is made of the commands' declarations for shells and for man.
#pragma once

#include "app/cli/command.h"

#include <span>

namespace warpline::cli {

using Commands = std::vector<std::unique_ptr<Command>>;

/// What may stand in place of the last word, which is still being typed. Nothing where a file's name belongs.
std::vector<std::string> completionsOf(const Commands& commands, std::span<const std::string> words);

/// Writes warpline.1, and a page for each command.
std::optional<Error> writeManPages(const Commands& commands, const Path& folder);

} // namespace warpline::cli
