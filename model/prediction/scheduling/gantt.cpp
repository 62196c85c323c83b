// Gives each task its processors, and draws the result.
#include "model/core/markup.h"
#include "model/core/units.h"
#include "model/prediction/scheduling/tasks.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace warpline::scheduling {
namespace {

using Numbers = std::vector<std::int64_t>;

constexpr std::string_view marks = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The first and the last of each run of neighbours.
std::vector<std::pair<std::int64_t, std::int64_t>> runsOf(const Numbers& numbers)
{
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;
    for (const std::int64_t number : numbers) {
        (!runs.empty() && runs.back().second + 1 == number ? runs.back() : runs.emplace_back(number, 0)).second =
            number;
    }
    return runs;
}

/// Neighbours where there are enough in a row, and else the lowest.
Numbers takeFree(std::vector<Nanoseconds>& freeFromNs, Nanoseconds startNs, const Width& width)
{
    const auto isFree = [startNs](Nanoseconds fromNs, Nanoseconds) { return fromNs <= startNs; };
    const auto row = std::search_n(freeFromNs.begin(), freeFromNs.end(), width.processors, 0, isFree);
    Numbers taken;
    for (auto one = row != freeFromNs.end() ? row : freeFromNs.begin(); std::ssize(taken) < width.processors; ++one) {
        if (isFree(*one, 0)) {
            *one = startNs + width.durationNs;
            taken.push_back(one - freeFromNs.begin());
        }
    }
    return taken;
}

struct Bar {
    std::string name;
    double from; ///< Shares of the whole.
    double to;
    Numbers processors;
};

Nanoseconds barsOf(const Table& schedule, std::vector<Bar>& bars)
{
    const auto timeAt = [&schedule](std::size_t row, const char* key) {
        return std::get<std::int64_t>(schedule.at(row, key));
    };
    Nanoseconds endNs = 1;
    for (std::size_t row = 0; row < schedule.rows.size(); ++row) {
        endNs = std::max(endNs, timeAt(row, "end_ns"));
    }
    for (std::size_t row = 0; row < schedule.rows.size(); ++row) {
        bars.push_back({std::get<std::string>(schedule.at(row, "task")),
                        static_cast<double>(timeAt(row, "start_ns")) / static_cast<double>(endNs),
                        static_cast<double>(timeAt(row, "end_ns")) / static_cast<double>(endNs),
                        std::get<Numbers>(schedule.at(row, "processors"))});
    }
    return endNs;
}

} // namespace

Table scheduleTable(std::span<const Task> tasks, const Placements& placements, std::int64_t processors)
{
    Table table{.columns = {{"mark", "", Unit::Text, Audience::People},
                            {"task", "Task"},
                            {"start_ns", "Start", Unit::Duration},
                            {"end_ns", "End", Unit::Duration},
                            {"width", "Width", Unit::Count},
                            {"processors", "", Unit::Text, Audience::Programs},
                            {"ranges", "Processors", Unit::Text, Audience::People}}};
    std::vector<std::size_t> order(tasks.size());
    std::iota(order.begin(), order.end(), 0);
    const auto widthOf = [&](std::size_t task) { return tasks[task].widths[placements[task].width]; };
    std::ranges::stable_sort(
        order, {}, [&](std::size_t task) { return std::pair(placements[task].startNs, -widthOf(task).durationNs); });
    std::vector<Nanoseconds> freeFromNs(static_cast<std::size_t>(processors));
    for (const std::size_t task : order) {
        const Nanoseconds startNs = placements[task].startNs;
        const Numbers taken = takeFree(freeFromNs, startNs, widthOf(task));
        std::string ranges;
        for (const auto& [first, last] : runsOf(taken)) {
            ranges +=
                fmt::format("{}{}{}", ranges.empty() ? "" : ", ", first, last > first ? fmt::format("–{}", last) : "");
        }
        table.rows.push_back({{std::string(1, marks[table.rows.size() % marks.size()]), tasks[task].name, startNs,
                               startNs + widthOf(task).durationNs, widthOf(task).processors, taken, ranges}});
    }
    return table;
}

std::string ganttText(const Table& schedule, std::int64_t processors, Nanoseconds boundNs)
{
    constexpr std::size_t columns = 72;
    const std::int64_t each = (processors + 31) / 32;
    std::vector<std::string> rows(static_cast<std::size_t>((processors + each - 1) / each), std::string(columns, '.'));
    std::vector<Bar> bars;
    const Nanoseconds endNs = barsOf(schedule, bars);
    const auto columnOf = [](double share) { return static_cast<std::size_t>(std::lround(share * columns)); };
    for (std::size_t index = 0; const Bar& bar : bars) {
        const std::size_t count = columnOf(bar.to) - columnOf(bar.from);
        for (const std::int64_t processor : bar.processors) {
            if (processor % each == 0) {
                rows[static_cast<std::size_t>(processor / each)].replace(columnOf(bar.from), count, count,
                                                                         marks[index % marks.size()]);
            }
        }
        ++index;
    }
    std::string text;
    for (std::int64_t row = 0; const std::string& line : rows) {
        text += fmt::format("{:>6} {}\n", each * row++, line);
    }
    return text +
           fmt::format("       {:>{}}\n", "lower bound ^",
                       std::max<std::size_t>(columnOf(static_cast<double>(boundNs) / static_cast<double>(endNs)), 1));
}

std::string ganttSvg(const Table& schedule, std::int64_t processors, Nanoseconds boundNs)
{
    constexpr double left = 48;
    constexpr double top = 28;
    constexpr double width = 880;
    const double row = std::min(28.0, 640.0 / static_cast<double>(processors));
    const double bottom = top + (row * static_cast<double>(processors));
    std::vector<Bar> bars;
    const Nanoseconds endNs = barsOf(schedule, bars);
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" font-family="sans-serif" font-size="12">)"
        R"(<rect width="100%" height="100%" fill="white"/>)",
        left + width + 40, bottom + 28);
    const auto write = [&svg](double x, double y, const char* anchor, const std::string& text) {
        svg += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                           markupText(text));
    };
    constexpr std::array colours{"#9ecae1", "#fdae6b", "#a1d99b", "#bcbddc", "#fcbba1",
                                 "#e7cb94", "#9edae5", "#f7b6d2", "#dbdb8d", "#c7c7c7"};
    for (std::size_t index = 0; const Bar& bar : bars) {
        const double barWidth = width * (bar.to - bar.from);
        for (const auto& [first, last] : runsOf(bar.processors)) {
            const double y = top + (row * static_cast<double>(first));
            const double height = row * static_cast<double>(last - first + 1);
            svg += fmt::format(
                R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="white"><title>{}</title></rect>)",
                left + (width * bar.from), y, barWidth, height, colours.at(index % colours.size()),
                markupText(bar.name));
            if (height >= 13 && barWidth >= 7.5 * static_cast<double>(bar.name.size())) {
                write(left + (width * bar.from) + (barWidth / 2), y + (height / 2) + 4, "middle", bar.name);
            }
        }
        ++index;
    }
    for (std::int64_t processor = 0; processor < processors; processor += (processors + 31) / 32) {
        write(left - 8, top + (row * (static_cast<double>(processor) + 0.5)) + 4, "end", std::to_string(processor));
    }
    for (std::int64_t quarter = 0; quarter <= 4; ++quarter) {
        write(left + (width * static_cast<double>(quarter) / 4), bottom + 18, "middle",
              quarter > 0 ? formatDuration(endNs / 4 * quarter) : "0");
    }
    const double bound = left + (width * static_cast<double>(boundNs) / static_cast<double>(endNs));
    write(bound - 6, top - 10, "end", "lower bound " + formatDuration(boundNs));
    return svg + fmt::format(R"(<path d="M{:.1f} 6V{:.1f}" stroke="#b2182b" stroke-dasharray="4 3"/></svg>)"
                             "\n",
                             bound, bottom);
}

} // namespace warpline::scheduling
