#include "model/capture/event_filter.h"

#include "model/core/table.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace warpline {
namespace {

constexpr std::size_t largestFile = std::size_t{1} << 20U;
constexpr std::string_view blanks = " \t";

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// `*` is any text and `?` any byte. Brackets stand for themselves, since C++ names are full of them.
bool matches(std::string_view pattern, std::string_view name)
{
    std::size_t at = 0;
    std::optional<std::pair<std::size_t, std::size_t>> retry;
    for (std::size_t position = 0; position < name.size();) {
        const std::size_t escape = at + 1 < pattern.size() && pattern[at] == '\\' ? 1 : 0;
        if (at < pattern.size() && pattern[at] == '*') {
            retry = {++at, position};
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at + escape] == name[position])) {
            at += 1 + escape;
            ++position;
        } else if (retry) {
            at = retry->first;
            position = ++retry->second;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

} // namespace

Result<EventFilter> EventFilter::parse(std::string_view text, const std::string& origin)
{
    if (text.find('\0') != std::string_view::npos) {
        return Error{fmt::format("{} is not text in UTF-8. Save it so.", origin)};
    }
    std::string plain(text);
    for (std::size_t at = 0;
         (at = plain.find("\xC2\xA0", at)) != std::string::npos;) { // Pasted text has no-break spaces.
        plain.replace(at, 2, " ");
    }
    text = plain;
    EventFilter filter;
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = trimmed(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
        text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        std::string verb(line.substr(0, line.find_first_of(blanks)));
        std::ranges::transform(verb, verb.begin(), [](unsigned char letter) { return std::tolower(letter); });
        const std::string_view pattern = trimmed(line.substr(verb.size()));
        if ((verb != "include" && verb != "exclude") || pattern.empty()) {
            return Error{fmt::format("{}:{}: \"{}\" is not a rule. Write `exclude NAME` or `include NAME`, where * "
                                     "stands for any text, or start the line with #.",
                                     origin, number, printable(line.substr(0, 60)))};
        }
        filter.rules_.push_back({verb == "include", std::string(pattern)});
    }
    return filter;
}

Result<EventFilter> EventFilter::read(const Path& file)
{
    if (const auto text = readFile(file, largestFile)) {
        return parse(*text, file.string());
    }
    std::error_code ignored;
    return Error{fmt::format("--filter: cannot read {}: {}.", file.string(),
                             std::filesystem::exists(file, ignored) ? "it is not a readable file of at most 1 MiB"
                                                                    : "there is no such file")};
}

std::string EventFilter::lineExcluding(std::string_view name)
{
    std::string line = "exclude ";
    for (const char& letter : name) {
        const bool wouldBeTrimmed = letter == ' ' && (&letter == &name.front() || &letter == &name.back());
        line += letter == '*' || letter == '?' || letter == '\\' ? "\\" : "";
        line += wouldBeTrimmed || static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    return line;
}

bool EventFilter::keeps(std::string_view name) const
{
    for (const Rule& rule : std::views::reverse(rules_)) {
        if (matches(rule.pattern, name)) {
            return rule.includes;
        }
    }
    return true;
}

std::string EventFilter::text() const
{
    std::string lines;
    for (const Rule& rule : rules_) {
        lines += (rule.includes ? "include " : "exclude ") + rule.pattern + '\n';
    }
    return lines;
}

} // namespace warpline
