#include "model/core/name_pattern.h"

#include <fmt/core.h>
#include <regex>

namespace warpline {

struct NamePattern::Compiled {
    std::regex regex;
};

Result<NamePattern> NamePattern::make(const std::string& text)
{
    constexpr std::size_t longestPattern = 4096;
    NamePattern pattern;
    if (text.size() > longestPattern) {
        return Error{fmt::format("the pattern is longer than {} bytes.", longestPattern)};
    }
    try {
        pattern.compiled_ = text.empty() ? nullptr : std::make_shared<Compiled>(std::regex(text));
    } catch (const std::regex_error& error) {
        return Error{fmt::format("\"{}\" is no regular expression: {}", text, error.what())};
    }
    return pattern;
}

bool NamePattern::operator()(const std::string& name) const
{
    // The matcher recurses once a character, and a template's name can be longer than the stack allows.
    constexpr std::ptrdiff_t longestName = 4096;
    return !compiled_ ||
           std::regex_search(name.begin(), name.begin() + std::min(std::ssize(name), longestName), compiled_->regex);
}

} // namespace warpline
