#include "app/cli/commands.h"
#include "model/analysis/device_lookup.h"

#include <algorithm>

namespace warpline::cli {
namespace {

bool takesValue(const Option& option)
{
    return !std::holds_alternative<bool*>(option.target) &&
           !std::holds_alternative<std::optional<std::string>*>(option.target);
}

std::vector<std::string> valuesOf(const Option& option)
{
    if (option.names != "--device" && option.names != "--as-device") {
        return option.choices.empty() ? option.suggestions : option.choices;
    }
    std::vector<std::string> names; // Not as suggestions, since every command would then read the database.
    std::ranges::transform(deviceDatabase().devices(), std::back_inserter(names), &Device::name);
    return names;
}

std::vector<std::string> candidatesFor(Command& command, std::span<const std::string> before, bool isFlag)
{
    const std::vector<Option> options = command.options();
    const Option* awaited = nullptr;
    std::size_t positionals = 0;
    for (const std::string& word : before) {
        if (word == "=" ||
            std::exchange(awaited, nullptr) != nullptr) { // Bash makes a word of the sign in --flag=value.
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
        return valuesOf(*awaited);
    }
    std::vector<std::string> candidates(isFlag ? 1 : 0, "--help");
    for (std::size_t place = 0; const Option& option : options) {
        if (option.isPositional() && !isFlag && place++ == positionals) {
            return valuesOf(option);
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
    std::string typed = words.empty() ? "" : words.back();
    std::erase(typed, '\\');
    std::vector<std::string> before(words.begin() + (words.size() > 1 ? 1 : 0), words.end() - (words.empty() ? 0 : 1));
    // What each candidate starts with: a flag and its sign, or the earlier items of a list.
    std::string kept;
    if (const std::size_t sign = typed.find('='); sign != std::string::npos && (sign == 0 || typed.starts_with("--"))) {
        before.push_back(sign == 0 ? "=" : typed.substr(0, sign));
        kept = typed.substr(0, sign == 0 ? 0 : sign + 1);
        typed.erase(0, sign + 1);
    }
    kept += typed.substr(0, typed.rfind(',') + 1);
    typed.erase(0, typed.rfind(',') + 1);
    std::vector<std::string> candidates;
    if (words.size() <= 1 && typed.starts_with('-')) {
        candidates = {"--help", "--version"};
    }
    for (const auto& command : commands) {
        if (words.size() <= 1) {
            candidates.push_back(command->name());
        } else if (command->name() == words.front()) {
            candidates = candidatesFor(*command, before, typed.starts_with('-'));
        }
    }
    std::erase_if(candidates, [&typed](const std::string& one) { return !one.starts_with(typed); });
    std::ranges::for_each(candidates, [&kept](std::string& one) { one.insert(0, kept); });
    return candidates;
}

} // namespace warpline::cli
