#include "model/clang/program_text.h"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <set>
#include <sstream>
#include <utility>

namespace warpline::clang {
namespace {

constexpr const char* spaces = " \t\r\n\f\v";

bool isInWord(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

} // namespace

ProgramText::ProgramText(const std::vector<wire::Expansion>& units)
{
    using Line = std::tuple<std::uint32_t, std::uint32_t, std::string>;
    std::set<Line> earlier;
    for (const wire::Expansion& unit : units) {
        std::vector<std::uint32_t> indices;
        for (const wire::NamedText& file : unit.files) {
            const auto known =
                std::ranges::find_if(files_, [&](auto& one) { return one.name == file.name && one.text == file.text; });
            indices.push_back(known - files_.begin());
            if (known == files_.end()) {
                files_.push_back(file);
            }
        }
        std::set<Line> own;
        wire::TwinPlan::Place place{indices.at(0), 1};
        std::string hints;
        std::istringstream lines(unit.text);
        for (std::string line; std::getline(lines, line);) {
            if (const auto marker = readMarker(line)) {
                place = {indices.at(std::stoul(marker->file)), marker->line};
                continue;
            }
            if (Line key{place.file, place.line, line}; !earlier.contains(key)) {
                own.insert(std::move(key));
                addLine(line, place, hints);
            }
            ++place.line;
        }
        earlier.merge(own);
    }
}

void ProgramText::addLine(std::string line, wire::TwinPlan::Place place, std::string& hints)
{
    const std::size_t start = line.find_first_not_of(spaces);
    if (start == std::string::npos) {
        return;
    }
    if (const auto words = line[start] == '#' ? identifiersOf(line) : std::vector<std::string>();
        words.size() > 1 &&
        (words[1].find("unroll") != std::string::npos || words[1] == "clang" || words[1] == "ivdep") &&
        (words[1] != "clang" || (words.size() > 2 && words[2] == "loop"))) {
        // The preprocessor leaves a macro in a pragma as it is, and its definition is gone.
        hints += words.size() == 2 ? '\n' + line + '\n' : "";
        return;
    }
    // A function that counts has effects.
    for (const std::string_view attribute : {"__attribute__((const))", "__attribute__((pure))"}) {
        for (std::size_t at = 0; (at = line.find(attribute, at)) != std::string::npos;) {
            line.replace(at, attribute.size(), attribute.size(), ' ');
        }
    }
    if (!hints.empty()) {
        hints_[text_.size() + start] = std::exchange(hints, {});
    }
    lines_[text_.size()] = place;
    text_.append(line) += '\n';
}

wire::TwinPlan::Place ProgramText::placeOf(Offset offset) const
{
    return lines_.empty() ? wire::TwinPlan::Place() : std::prev(lines_.upper_bound(offset))->second;
}

std::string ProgramText::describe(Offset offset) const
{
    const auto place = placeOf(offset);
    const std::string name = std::filesystem::path(files_.at(place.file).name).filename();
    return fmt::format("line {}{}{}", place.line, name.empty() ? "" : " of ", name);
}

std::string_view ProgramText::between(Offset from, Offset to) const
{
    from = std::min({text_.find_first_not_of(spaces, from), to, text_.size()});
    const std::string_view part = std::string_view(text_).substr(from, to - from);
    return part.substr(0, part.find_last_not_of(spaces) + 1);
}

Offset ProgramText::findOutsideBrackets(Offset from, std::string_view letters) const
{
    int depth = 0;
    for (Offset at = from; at < text_.size(); at = pastLiteral(text_, at)) {
        const char letter = text_[at];
        if (depth == 0 && letters.find(letter) != std::string_view::npos) {
            return at;
        }
        depth += letter == '(' || letter == '[' || letter == '{' ? 1 : 0;
        depth -= letter == ')' || letter == ']' || letter == '}' ? 1 : 0;
    }
    throw wire::NoTwin(fmt::format("The brackets from {} on do not close.", describe(from)));
}

std::string ProgramText::hintsOfLoop(Offset loop) const
{
    const auto found = hints_.find(loop);
    return found != hints_.end() ? found->second : "";
}

std::string ProgramText::changed() const
{
    auto changes = changes_;
    std::ranges::stable_sort(changes, {}, &Change::from);
    std::string result;
    Offset copied = 0;
    for (const Change& change : changes) {
        if (change.from >= copied) {
            result.append(text_, copied, change.from - copied).append(change.text);
            copied = change.to;
        }
    }
    return result.append(text_, copied);
}

std::optional<LineMarker> readMarker(const std::string& line)
{
    const std::size_t quote = line.starts_with("# ") && std::isdigit(line[2]) != 0 ? line.find('"') : std::string::npos;
    if (quote == std::string::npos) {
        return std::nullopt;
    }
    LineMarker marker{static_cast<std::uint32_t>(std::stoul(line.substr(2))), {}};
    for (std::size_t at = quote + 1; at < line.size() && line[at] != '"'; ++at) {
        if (line[at] == '\\' && std::isdigit(line[at + 1]) != 0) {
            marker.file += static_cast<char>(std::stoi(line.substr(at + 1, 3), nullptr, 8));
            at += 3;
        } else {
            marker.file += line[line[at] == '\\' ? ++at : at];
        }
    }
    return marker;
}

Offset pastLiteral(std::string_view text, Offset at)
{
    const char quote = text[at];
    if (quote == '"' || quote == '\'') {
        for (Offset inside = at + 1; inside < text.size() && text[inside] != '\n';
             inside += text[inside] == '\\' ? 2 : 1) {
            if (text[inside] == quote) {
                return inside + 1;
            }
        }
    }
    return at + 1;
}

std::vector<std::string> identifiersOf(std::string_view text)
{
    std::vector<std::string> words;
    for (Offset at = 0; at < text.size();) {
        const bool isNumber = std::isdigit(static_cast<unsigned char>(text[at])) != 0;
        Offset end = at;
        while (end < text.size() && (isInWord(text[end]) || (isNumber && text[end] == '.'))) {
            ++end;
        }
        if (end > at && !isNumber) {
            words.emplace_back(text.substr(at, end - at));
        }
        at = end > at ? end : pastLiteral(text, at);
    }
    return words;
}

} // namespace warpline::clang
