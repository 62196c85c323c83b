#include "app/report/prediction_report.h"

#include "model/core/markup.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace warpline::report {
namespace {

constexpr int width = 640;
constexpr int height = 260;
constexpr int margin = 36;
constexpr std::size_t mostPoints = 16;

/// The values are evenly spaced, since sweeps mostly double them.
Picture curveOf(const Table& table)
{
    const auto timeOf = [](const Row& row) { return static_cast<double>(std::get<std::int64_t>(row.cells[1])); };
    const double longestNs = std::max(timeOf(std::ranges::max(table.rows, {}, timeOf)), 1.0);
    std::string points;
    std::string marks;
    std::string bars;
    for (double place = 0; const Row& row : table.rows) {
        const double x = margin + (place++ * (width - (2 * margin)) / static_cast<double>(table.rows.size() - 1));
        const double y = height - margin - ((height - (2 * margin)) * timeOf(row) / longestNs);
        bars += fmt::format("{:>12} {}\n", formatCell(row.cells[0], table.columns[0].unit),
                            std::string(std::lround(50 * timeOf(row) / longestNs), '#'));
        points += fmt::format("{:.1f},{:.1f} ", x, y);
        marks += fmt::format(
            R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="3"/><text x="{0:.1f}" y="{2:.1f}">{3}</text><text x="{0:.1f}" y="{4}">{5}</text>)",
            x, y, y - 9, formatCell(row.cells[1], Unit::Duration), height - margin + 18,
            markupText(formatCell(row.cells[0], table.columns[0].unit)));
    }
    return {
        fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="11" text-anchor="middle" fill="#78828c">)"
            R"(<path d="M{2} {3}H{4}" stroke="#78828c"/><polyline points="{5}" fill="none" stroke="#0a78be" stroke-width="2"/>{6}</svg>)",
            width, height, margin, height - margin, width - margin, points, marks),
        width, height, "The predicted time over " + table.columns[0].title, bars};
}

} // namespace

Content contentOfPrediction(const std::string& title, const std::string& summary, const Table& table,
                            std::span<const std::string> warnings)
{
    Content content{title, summary, {}, {{"prediction", "Prediction", {table}}}};
    content.subtitle.replace(0, 1, 1, static_cast<char>(std::toupper(static_cast<unsigned char>(summary.front()))));
    for (const std::string& warning : warnings) {
        content.warnings.push_back({warning, Paragraph::Tone::Warning});
    }
    if (table.columns.size() == 2 && table.columns[1].key == "time_ns" && table.rows.size() > 1 &&
        table.rows.size() <= mostPoints) {
        content.sections.front().blocks.emplace_back(Pictures{curveOf(table)});
    }
    return content;
}

} // namespace warpline::report
