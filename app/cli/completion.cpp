#include "app/cli/commands.h"

#include <algorithm>

namespace warpline::cli {
namespace {

bool takesValue(const Option& option)
{
    return !std::holds_alternative<bool*>(option.target) &&
           !std::holds_alternative<std::optional<std::string>*>(option.target);
}

std::vector<std::string> candidatesFor(Command& command, std::span<const std::string> before, bool isFlag)
{
    const std::vector<Option> options = command.options();
    const Option* awaited = nullptr;
    std::size_t positionals = 0;
    for (const std::string& word : before) {
        if (std::exchange(awaited, nullptr) != nullptr) {
            continue;
        }
        if (word == "--" || (!word.starts_with('-') && command.program() != nullptr)) {
            return {}; // The rest is another program's.
        }
        positionals += word.starts_with('-') ? 0 : 1;
        for (const Option& option : options) {
            awaited = word.starts_with('-') && takesValue(option) && std::ranges::count(option.spellings(), word) > 0
                          ? &option
                          : awaited;
        }
    }
    if (awaited != nullptr) {
        return awaited->choices;
    }
    std::vector<std::string> candidates(isFlag ? 1 : 0, "--help");
    for (std::size_t place = 0; const Option& option : options) {
        if (option.isPositional() && !isFlag && place++ == positionals) {
            return option.choices.empty() ? option.suggestions : option.choices;
        }
        if (!option.isPositional() && isFlag) {
            candidates.push_back(option.spellings().back());
        }
    }
    return candidates;
}

} // namespace

std::vector<std::string> completionsOf(const Commands& commands, std::span<const std::string> words)
{
    const std::string typed = words.empty() ? "" : words.back();
    std::vector<std::string> candidates;
    if (words.size() <= 1 && typed.starts_with('-')) {
        candidates = {"--help", "--version"};
    }
    for (const auto& command : commands) {
        if (words.size() <= 1) {
            candidates.push_back(command->name());
        } else if (command->name() == words.front()) {
            candidates = candidatesFor(*command, words.subspan(1, words.size() - 2), typed.starts_with('-'));
        }
    }
    std::erase_if(candidates, [&typed](const std::string& one) { return !one.starts_with(typed); });
    return candidates;
}

} // namespace warpline::cli
