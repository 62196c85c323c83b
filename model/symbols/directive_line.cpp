#include "model/symbols/directive_line.h"

#include <algorithm>
#include <regex>
#include <span>

namespace warpline {
namespace {

constexpr int farthest = 1000;
constexpr std::size_t longestRead = 200;

/// Whether the statement that starts in the first of these lines goes on into the last.
bool reachesLast(std::span<const std::string_view> lines)
{
    int depth = 0;
    for (const std::string_view line : lines.first(lines.size() - 1)) {
        for (const char letter : line.substr(0, std::min(line.find("//"), line.find('#')))) {
            depth += letter == '{' || letter == '(' ? 1 : letter == '}' || letter == ')' ? -1 : 0;
            if (depth <= 0 && (letter == '}' || letter == ';')) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

int lineOfDirective(std::string_view source, int line, std::string_view kind)
{
    static const std::regex loop(R"(^\s*(#\s*pragma\s+|[!c*]\$)omp\s+(parallel\s+)?(for|do)\b)", std::regex::icase);
    static const std::regex sections(R"(^\s*(#\s*pragma\s+|[!c*]\$)omp\s+(parallel\s+)?sections\b)", std::regex::icase);
    static const std::regex sharing(R"(^\s*#\s*pragma\s+omp\s+(for|sections|single|barrier)\b(?!.*nowait))");
    std::vector<std::string_view> lines(1);
    while (!source.empty() && std::ssize(lines) <= line + farthest) {
        lines.push_back(source.substr(0, source.find('\n')));
        source.remove_prefix(std::min(lines.back().size() + 1, source.size()));
    }
    const auto has = [&lines](int number, const std::regex& directive) {
        const std::string_view text = lines[number].substr(0, longestRead);
        return text.find_first_of("#$") != std::string_view::npos &&
               std::regex_search(text.begin(), text.end(), directive);
    };
    for (int number = std::max(line - 1, 1); kind != "barrier" && number < std::ssize(lines); ++number) {
        if (has(number, kind == "loop" ? loop : sections)) {
            return number;
        }
    }
    for (int number = line; kind == "barrier" && line < std::ssize(lines) && number > std::max(line - farthest, 0);
         --number) {
        if (has(number, sharing)) {
            return reachesLast(std::span(lines).subspan(number, line - number + 1)) ? number : 0;
        }
    }
    return 0;
}

} // namespace warpline
