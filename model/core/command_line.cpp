#include "model/core/command_line.h"

#include "model/core/language.h"

#include <algorithm>

namespace warpline {

std::string quoteArgument(std::string_view argument)
{
    const auto harmless = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_-+=/.,:@%").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!argument.empty() && std::ranges::all_of(argument, harmless)) {
        return std::string(argument);
    }
    std::string quoted = "'";
    for (const char letter : argument) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + '\'';
}

std::string programNameOf(std::string_view line)
{
    const auto words = splitArguments(line);
    const std::string program = words && !words->empty() ? words->front() : std::string(line);
    return program.substr(program.rfind('/') + 1);
}

std::string joinArguments(std::span<const std::string> arguments)
{
    std::string line;
    for (const std::string& argument : arguments) {
        line += (line.empty() ? "" : " ") + quoteArgument(argument);
    }
    return line;
}

Result<std::vector<std::string>> splitArguments(std::string_view line)
{
    std::vector<std::string> arguments;
    bool inArgument = false;
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
            inArgument = false;
            continue;
        }
        if (!std::exchange(inArgument, true)) {
            arguments.emplace_back();
        }
        const bool escapes =
            letter == '\\' && at + 1 < line.size() &&
            (quote == 0 || (quote == '"' && std::string_view("\"\\$`").find(line[at + 1]) != std::string_view::npos));
        if (escapes) {
            arguments.back() += line[++at];
        } else if (quote == 0 && (letter == '\'' || letter == '"')) {
            quote = letter;
        } else if (quote != 0 && letter == quote) {
            quote = 0;
        } else {
            arguments.back() += letter;
        }
    }
    if (quote != 0) {
        return Error{phrase("The arguments have a {0} that is never closed.", std::string(1, quote))};
    }
    return arguments;
}

} // namespace warpline
