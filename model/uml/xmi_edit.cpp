#include "model/uml/xmi_edit.h"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace warpline::uml {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// Takes one character off the front of UTF-8. What XML cannot hold becomes U+FFFD.
char32_t takeCharacter(std::string_view& text)
{
    const auto first = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    char32_t code = first & (0x7FU >> length);
    std::size_t taken = 1;
    for (; taken < std::min(length, text.size()) && (static_cast<unsigned char>(text[taken]) >> 6U) == 2; ++taken) {
        code = (code << 6U) | (static_cast<unsigned char>(text[taken]) & 0x3FU);
    }
    text.remove_prefix(taken);
    const bool isWhole = length == 0 || (length > 1 && taken == length);
    const bool isAllowed = code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
                           (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
    return isWhole && isAllowed ? code : 0xFFFD;
}

} // namespace

std::string escapedXml(std::string_view text)
{
    std::string escaped;
    while (!text.empty()) {
        const char32_t code = takeCharacter(text);
        if (code == '<' || code == '>' || code == '&') {
            escaped += code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;";
        } else if (code < ' ' || code > '~' || code == '"' || code == '\'') {
            escaped += fmt::format("&#{};", static_cast<std::uint32_t>(code));
        } else {
            escaped += static_cast<char>(code);
        }
    }
    return escaped;
}

std::size_t XmiEdit::endOfTag(std::size_t opening) const
{
    for (const auto& [start, end] :
         {std::pair<std::string_view, std::string_view>{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}) {
        if (text_.substr(opening).starts_with(start)) {
            return text_.find(end, opening + start.size()) + end.size();
        }
    }
    std::size_t at = text_.find_first_of("\"'>", opening);
    while (text_.at(at) != '>') {
        at = text_.find_first_of("\"'>", text_.find(text_[at], at + 1) + 1);
    }
    return at + 1;
}

std::size_t XmiEdit::endOf(const Node& node) const
{
    int depth = 0;
    for (std::size_t at = node.offset;; at = text_.find('<', at)) {
        const char kind = text_.substr(at).at(1);
        at = endOfTag(at);
        depth += kind == '/' ? -1 : kind == '!' || kind == '?' || text_[at - 2] == '/' ? 0 : 1;
        if (depth == 0) {
            return at;
        }
    }
}

std::size_t XmiEdit::startOfLine(std::size_t offset) const
{
    const std::size_t before = text_.find_last_not_of(" \t", offset - 1);
    if (text_[before] != '\n' && text_[before] != '\r') {
        return offset;
    }
    return text_.substr(before - 1, 2) == "\r\n" ? before - 1 : before;
}

void XmiEdit::set(const Node& node, std::string_view feature, std::string_view value)
{
    for (const Node* child : node.children) {
        if (child->tag == feature) {
            remove(*child);
        }
    }
    std::size_t at = node.offset + 1 + node.tag.size();
    for (std::size_t name = text_.find_first_not_of(spaces, at); text_.at(name) != '>' && text_[name] != '/';
         name = text_.find_first_not_of(spaces, at)) {
        const std::size_t quote = text_.find_first_of("\"'", name);
        at = text_.find(text_[quote], quote + 1) + 1;
        if (trimmed(text_.substr(name, text_.find('=', name) - name)) == feature) {
            changes_.push_back({quote + 1, at - 1, escapedXml(value)});
            return;
        }
    }
    changes_.push_back({at, at, fmt::format(" {}=\"{}\"", feature, escapedXml(value))});
}

void XmiEdit::remove(const Node& node)
{
    changes_.push_back({startOfLine(node.offset), endOf(node), ""});
}

void XmiEdit::append(const Node& parent, const std::vector<std::string>& lines)
{
    const Node& last = *parent.children.at(parent.children.size() - 1);
    const std::size_t start = startOfLine(last.offset);
    const std::size_t end = endOf(last);
    std::string added;
    for (const std::string& line : lines) {
        added.append(text_.substr(start, last.offset - start)).append(line);
    }
    changes_.push_back({end, end, std::move(added)});
}

std::string XmiEdit::result() const
{
    std::vector<Change> ordered = changes_;
    std::ranges::stable_sort(ordered, {}, [](const Change& one) { return std::pair(one.from, one.to); });
    std::string text;
    std::size_t done = 0;
    for (const Change& change : ordered) {
        if (change.from >= done) { // Else it lies in what was removed.
            text.append(text_.substr(done, change.from - done)).append(change.text);
            done = change.to;
        }
    }
    return text.append(text_.substr(done));
}

} // namespace warpline::uml
