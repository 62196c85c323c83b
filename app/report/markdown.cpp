// Writes a report as Markdown. A pull request shows no embedded picture, so the timeline is drawn in characters.
#include "app/report/content.h"
#include "model/core/markup.h"

#include <array>
#include <fmt/core.h>

namespace warpline::report {
namespace {

constexpr std::size_t longestCell = 80;

/// The fence is longer than any run of backticks within.
std::string fenced(const std::string& text)
{
    std::string fence = "```";
    while (text.find(fence) != std::string::npos) {
        fence += '`';
    }
    return fmt::format("{0}text\n{1}{0}\n\n", fence, text);
}

struct MarkdownWriter {
    std::string operator()(const Paragraph& paragraph) const
    {
        return (paragraph.tone == Paragraph::Tone::Warning ? "> ⚠ " : "") + markdownText(paragraph.text) + "\n\n";
    }

    std::string operator()(const Facts& facts) const
    {
        std::array<std::string, 3> figures{"|", "|", "|"};
        std::string list;
        for (const auto& [name, value] : facts.entries) {
            figures[0] += fmt::format(" {} |", markdownText(name));
            figures[1] += "---:|";
            figures[2] += fmt::format(" **{}** |", markdownText(value));
            list += fmt::format("- {}: {}\n", markdownText(name), markdownText(value));
        }
        return facts.areFigures ? fmt::format("{}\n{}\n{}\n\n", figures[0], figures[1], figures[2]) : list + '\n';
    }

    std::string operator()(const Card& card) const
    {
        std::string text = fmt::format("**{}**", markdownText(card.title));
        text += (card.remark.empty() ? "" : "\\\n" + markdownText(card.remark)) + "\n\n";
        for (const std::string& paragraph : card.paragraphs) {
            text += markdownText(paragraph) + "\n\n";
        }
        return text;
    }

    std::string operator()(const Table& table) const
    {
        std::vector<std::string> lines(table.rows.size() + 2, "|");
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            const Column& column = table.columns[index];
            if (column.audience == Audience::Programs) {
                continue;
            }
            lines[0] += fmt::format(" {} |", markdownText(column.title));
            lines[1] += isNumeric(column.unit) ? "---:|" : "---|";
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                const std::string text = formatCell(table.rows[row].cells[index], column.unit);
                const std::size_t indent =
                    column.key == "tree" ? std::min(text.find_first_not_of(' '), text.size()) : 0;
                lines[row + 2] += fmt::format(" {:\u2003<{}}{} |", "", indent / 2,
                                              markdownText(shortened(text.substr(indent), longestCell)));
            }
        }
        std::string text;
        for (const std::string& line : lines) {
            text += line + '\n';
        }
        return text + '\n';
    }

    std::string operator()(const Pictures& pictures) const
    {
        std::string text;
        for (const Picture& picture : pictures) {
            text += (picture.sketch.empty() ? "" : fenced(picture.sketch)) + markdownText(picture.caption) + "\n\n";
        }
        return text;
    }

    std::string operator()(const Listing& listing) const
    {
        std::string code;
        for (const Listing::Line& line : listing.lines) {
            code += fmt::format("{:>5}  {}{}\n", line.margin(), printable(line.text),
                                line.annotation.empty() ? "" : "   ◀ " + line.annotation);
        }
        return fmt::format("**{}**\n\n{}", markdownText(listing.title), fenced(code));
    }
};

} // namespace

std::string toMarkdown(const Content& content)
{
    std::string text = fmt::format("# {}\n\n{}\n\n", markdownText(content.title), markdownText(content.subtitle));
    for (const Paragraph& warning : content.warnings) {
        text += MarkdownWriter()(warning);
    }
    for (const Section& section : content.sections) {
        text += fmt::format("## {}\n\n", markdownText(section.title));
        for (const Block& block : section.blocks) {
            text += std::visit(MarkdownWriter(), block);
        }
    }
    text.pop_back();
    return text;
}

} // namespace warpline::report
