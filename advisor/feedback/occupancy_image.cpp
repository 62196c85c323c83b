#include "advisor/feedback/occupancy_image.h"

#include "model/core/markup.h"
#include "model/core/units.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {

std::string occupancySvg(const Device& device, const BlockResources& kernel, std::optional<std::int64_t> current,
                         std::optional<std::int64_t> suggested)
{
    constexpr double left = 48;
    constexpr double top = 52;
    constexpr double width = 390;
    constexpr double height = 150;
    const auto x = [&device](std::int64_t threads) {
        return left + (width * static_cast<double>(std::min(threads, device.threadsPerBlock)) /
                       static_cast<double>(device.threadsPerBlock));
    };
    const auto y = [](double ratio) { return top + (height * (1 - ratio)); };
    const auto label = [](double atX, double atY, const char* anchor, const std::string& text,
                          const char* colour = "#444") {
        return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}" fill="{}">{}</text>)", atX, atY, anchor,
                           colour, markupText(text));
    };
    std::string svg =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
                    R"(font-family="Inter, sans-serif" font-size="11"><rect width="{0}" height="{1}" fill="#fff"/>)",
                    occupancySvgWidth, occupancySvgHeight);
    svg +=
        label(left, 18, "start",
              "Occupancy on " + (device.name.empty() ? "compute capability " + device.computeCapability : device.name),
              "#000");
    svg += label(left + (width / 2), 234, "middle", "Threads a block");
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const std::int64_t threads = device.threadsPerBlock * quarter / 4;
        svg += fmt::format(R"(<path d="M{} {:.1f}h{}" stroke="#ddd"/>)", left, y(quarter / 4.0), width);
        svg += label(left - 6, y(quarter / 4.0) + 4, "end", fmt::format("{}%", 25 * quarter));
        svg += label(x(threads), y(0) + 16, "middle", std::to_string(threads));
    }
    svg += R"(<polyline fill="none" stroke="#2f6fde" stroke-width="2" points=")";
    for (const CurvePoint& point : occupancyCurve(device, kernel, &BlockResources::threads).points) {
        svg += fmt::format("{:.1f},{:.1f} ", x(point.value), y(point.ratio));
    }
    svg += R"("/>)";
    for (const auto& [threads, name, colour, column] :
         {std::tuple(current, "Now", "#c4372b", left), std::tuple(suggested, "Suggested", "#1a8a4a", left + 150)}) {
        if (threads) {
            BlockResources block = kernel;
            block.threads = *threads;
            const double ratio = occupancyOf(device, block).ratio;
            svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="5" fill="{}"/>)", x(*threads), y(ratio), colour);
            svg += label(column, 36, "start", fmt::format("{}: {}, {}", name, *threads, formatPercent(ratio)), colour);
        }
    }
    return svg + "</svg>";
}

} // namespace warpline
