#include "model/symbols/directive_line.h"

#include <algorithm>
#include <regex>
#include <string>

namespace warpline {

int lineOfDirective(std::string_view source, int line, std::string_view words)
{
    constexpr int farthest = 200;
    constexpr std::size_t longestRead = 200;
    if (words.find_first_not_of("abcdefghijklmnopqrstuvwxyz|") != std::string_view::npos) {
        return 0;
    }
    const std::regex directive(R"(^\s*(#\s*pragma\s+|[!c*]\$)omp\s+(parallel\s+)?()" + std::string(words) + R"()\b)", std::regex::icase);
    for (int number = 1; !source.empty() && number <= line + farthest; ++number) {
        const std::string_view text = source.substr(0, source.find('\n'));
        source.remove_prefix(std::min(text.size() + 1, source.size()));
        if (number >= line - 1 && std::regex_search(text.begin(), text.begin() + std::min(text.size(), longestRead), directive)) {
            return number;
        }
    }
    return 0;
}

} // namespace warpline
