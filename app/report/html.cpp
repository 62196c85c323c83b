// Writes a report as one HTML file that loads nothing and runs nothing.
#include "app/report/content.h"
#include "model/core/markup.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::report {
namespace {

// Qt's rich text follows these too.
constexpr std::string_view sharedStyle = R"css(
h1 { font-weight: 600; margin-top: 0; margin-bottom: 2px }
h2 { font-weight: 600; margin-top: 26px; margin-bottom: 8px }
p { margin-top: 6px; margin-bottom: 6px }
table { border-collapse: collapse; margin-top: 6px; margin-bottom: 6px }
th { color: #5b6470; font-weight: 600; border-bottom: 1px solid #aab1bb; padding: 3px 6px; white-space: nowrap }
td.cell { border-bottom: 1px solid #e3e6ea; padding: 3px 6px; white-space: nowrap }
td.fact { padding: 2px 18px 2px 0 }
td.figure { background-color: #f1f3f6; padding: 9px 12px; border: 3px solid #fff }
td.card { background-color: #f6f8fb; padding: 6px 12px; border-left: 3px solid #2f6fde }
td.warning { background-color: #fff4dc; padding: 8px 12px; border-left: 3px solid #d98a00 }
td.code { font-family: 'JetBrains Mono', ui-monospace, monospace; white-space: pre-wrap; padding: 0 6px }
td.mark { color: #8a4b00; white-space: nowrap; padding: 0 6px }
.aside { color: #5b6470 }
.value { font-weight: 600 }
)css";

constexpr std::string_view screenStyle = R"css(
:root { color-scheme: light }
body { font: 14px/1.5 Inter, system-ui, sans-serif; color: #1d2430; background: #fff; max-width: 960px; margin: 36px auto; padding: 0 20px }
body { font-variant-ligatures: none }
h1 { font-size: 28px; overflow-wrap: anywhere }
h2 { font-size: 19px; margin-top: 34px; break-after: avoid }
nav { border-bottom: 1px solid #e3e6ea; padding: 8px 0 }
nav a { color: #2f6fde; text-decoration: none; margin-right: 16px; white-space: nowrap }
section { overflow-x: auto }
td.cell, th { padding: 3px 8px; font-size: 13px; font-variant-numeric: tabular-nums }
td.name { width: 100%; min-width: 180px; max-width: 0; overflow: hidden; text-overflow: ellipsis }
td.fact, td.card, td.code, td.picture, p { overflow-wrap: anywhere }
td.picture p { margin-right: 16px }
td.fact.aside { white-space: nowrap; vertical-align: top }
td.code, td.mark { font-size: 12px; vertical-align: top }
td.code.aside { white-space: nowrap }
.value { font-size: 21px }
.bar { display: inline-block; height: 8px; margin-right: 6px; border-radius: 2px; background: #7ea8f0 }
svg { width: 100%; height: auto }
)css";

constexpr std::string_view printStyle = R"css(
body { font-family: Inter, sans-serif; font-size: 11px; color: #1d2430 }
td.cell, th { font-size: 10px }
td.picture p { margin-right: 14px }
td.code, td.mark { font-size: 9px }
.value { font-size: 17px }
)css";

constexpr int printWidth = 680;

std::string escaped(std::string_view text)
{
    return markupText(printable(text));
}

class HtmlWriter {
public:
    explicit HtmlWriter(bool forPrint) : forPrint_(forPrint) {}

    std::string operator()(const Paragraph& paragraph) const
    {
        if (paragraph.tone == Paragraph::Tone::Warning) {
            return wide(fmt::format(R"(<tr><td class="warning">{}</td></tr>)", escaped(paragraph.text)));
        }
        return fmt::format("<p{}>{}</p>\n", paragraph.tone == Paragraph::Tone::Aside ? R"( class="aside")" : "",
                           escaped(paragraph.text));
    }

    std::string operator()(const Facts& facts) const
    {
        std::string rows;
        for (const auto& [name, value] : facts.entries) {
            rows +=
                facts.areFigures
                    ? fmt::format(
                          R"(<td class="figure" width="{}%"><span class="value">{}</span><br><span class="aside">{}</span></td>)",
                          100 / facts.entries.size(), escaped(value), escaped(name))
                    : fmt::format(R"(<tr><td class="fact aside" width="26%">{}</td><td class="fact">{}</td></tr>)",
                                  escaped(name), escaped(value));
        }
        return wide(facts.areFigures ? "<tr>" + rows + "</tr>" : rows);
    }

    std::string operator()(const Card& card) const
    {
        std::string text = fmt::format("<b>{}</b>", escaped(card.title));
        text += card.remark.empty() ? "" : fmt::format(R"(<br><span class="aside">{}</span>)", escaped(card.remark));
        for (const std::string& paragraph : card.paragraphs) {
            text += (*this)(Paragraph{paragraph});
        }
        return wide(fmt::format(R"(<tr><td class="card">{}</td></tr>)", text));
    }

    std::string operator()(const Table& table) const
    {
        std::vector<std::size_t> shown;
        std::string rows = "<thead><tr>";
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            if (const Column& column = table.columns[index]; column.audience != Audience::Programs) {
                shown.push_back(index);
                rows += fmt::format(R"(<th align="{}">{}</th>)", isNumeric(column.unit) ? "right" : "left",
                                    escaped(column.title));
            }
        }
        rows += "</tr></thead>";
        for (const Row& row : table.rows) {
            rows += "\n<tr>";
            for (const std::size_t index : shown) {
                rows += cell(row.cells[index], table.columns[index], index == shown.front() ? shown.size() : 0);
            }
            rows += "</tr>";
        }
        return wide(rows);
    }

    std::string operator()(const Pictures& pictures) const
    {
        const std::size_t inARow = pictures.front().width > printWidth ? 1 : 2;
        std::string tables;
        for (std::size_t first = 0; first < pictures.size(); first += inARow) {
            std::string cells;
            for (std::size_t index = first; index < first + inARow; ++index) {
                cells += fmt::format(R"(<td class="picture" width="{}%" valign="top">{}</td>)", 100 / inARow,
                                     index < pictures.size() ? figure(pictures[index], inARow) : "");
            }
            tables += wide("<tr>" + cells + "</tr>");
        }
        return tables;
    }

    std::string operator()(const Listing& listing) const
    {
        std::string rows = fmt::format(R"(<thead><tr><th align="left" colspan="3">{}</th></tr></thead>)",
                                       escaped(forPrint_ ? shortened(listing.title, 110) : listing.title));
        for (const Listing::Line& line : listing.lines) {
            rows += fmt::format(
                "\n"
                R"(<tr{}><td class="code aside" align="right" width="6%">{}</td><td class="code">{}</td><td class="mark" align="right">{}</td></tr>)",
                line.annotation.empty() && line.number >= 0 ? "" : R"( bgcolor="#fff4dc")", line.margin(),
                escaped(line.text), escaped(line.annotation));
        }
        return wide(rows);
    }

private:
    static std::string wide(std::string_view rows)
    {
        return fmt::format(R"(<table width="100%" cellspacing="0">{}</table>)"
                           "\n",
                           rows);
    }

    /// A row's name gets the room that the other `columns` leave. They are 0 for any other cell.
    [[nodiscard]] std::string cell(const Cell& value, const Column& column, std::size_t columns) const
    {
        const std::string whole = formatCell(value, column.unit);
        if (const auto* share = std::get_if<double>(&value);
            share != nullptr && column.unit == Unit::Share && !forPrint_) {
            return fmt::format(
                R"(<td class="cell" align="right"><span class="bar" style="width:{:.0f}px"></span>{}</td>)",
                48 * std::clamp(*share, 0.0, 1.0), escaped(whole));
        }
        if (columns == 0 || isNumeric(column.unit)) {
            return fmt::format(R"(<td class="cell" align="{}">{}</td>)", isNumeric(column.unit) ? "right" : "left",
                               escaped(shortened(whole, forPrint_ ? 26 : 40)));
        }
        const std::string text = shortened(whole, forPrint_ ? 120 - std::min<std::size_t>(10 * columns, 90) : 400);
        const std::size_t indent = column.key == "tree" ? std::min(text.find_first_not_of(' '), text.size()) : 0;
        if (forPrint_) {
            return fmt::format("<td class=\"cell\">{:\u00a0<{}}{}</td>", "", indent, escaped(text.substr(indent)));
        }
        return fmt::format(R"(<td class="cell name" title="{0}" style="padding-left:{1}px">{0}</td>)",
                           escaped(text.substr(indent)), 6 + (7 * indent) + 2);
    }

    [[nodiscard]] std::string figure(const Picture& picture, std::size_t inARow) const
    {
        const int width = (printWidth / static_cast<int>(inARow)) - 6;
        std::string svg = picture.svg;
        // Within HTML it needs no namespace, and the file then has no address at all.
        const std::size_t space = svg.find(" xmlns=");
        svg.erase(space, forPrint_ ? 0 : svg.find(' ', space + 1) - space);
        return (forPrint_ ? fmt::format(R"(<img src="{}" width="{}" height="{}">)", markupText(svg), width,
                                        picture.height * width / picture.width)
                          : svg) +
               (*this)(Paragraph{picture.caption, Paragraph::Tone::Aside});
    }

    bool forPrint_;
};

} // namespace

std::string toHtml(const Content& content, bool forPrint)
{
    const HtmlWriter writer(forPrint);
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}{2}</style></head><body>
<h1>{0}</h1>
{3})",
                                   escaped(content.title), sharedStyle, forPrint ? printStyle : screenStyle,
                                   writer(Paragraph{content.subtitle, Paragraph::Tone::Aside}));
    std::string links;
    for (const Section& section : content.sections) {
        links += fmt::format(R"(<a href="#{}">{}</a> )", section.key, escaped(section.title));
    }
    html += forPrint || content.sections.size() < 2 ? "" : "<nav>" + links + "</nav>\n";
    for (const Paragraph& warning : content.warnings) {
        html += writer(warning);
    }
    for (const Section& section : content.sections) {
        html += fmt::format("{}<h2>{}</h2>\n", forPrint ? "" : "<section id=\"" + section.key + "\">",
                            escaped(section.title));
        for (const Block& block : section.blocks) {
            html += std::visit(writer, block);
        }
        // Rich text drops a heading's margin after a table.
        html += !forPrint ? "</section>\n"
                : html.ends_with("</table>\n") && &section != &content.sections.back()
                    ? "<p style=\"font-size:1px\">&nbsp;</p>"
                    : "";
    }
    return html + "</body></html>\n";
}

} // namespace warpline::report
