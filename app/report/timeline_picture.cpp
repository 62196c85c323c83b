// Draws the timeline as SVG, and sketches it in characters.
#include "app/report/parts.h"
#include "devicedb/occupancy.h"
#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/core/markup.h"
#include "model/core/terms.h"
#include "model/core/units.h"
#include "model/timeline/palette.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace warpline::report {
namespace {

constexpr int pictureWidth = 900;
constexpr int labelWidth = 190;
constexpr int plotWidth = pictureWidth - labelWidth - 10;
constexpr int rowHeight = 16;
constexpr int axisHeight = 22;
constexpr double letterWidth = 6.2;
constexpr int mostPictureRows = 44;
constexpr int sketchWidth = 64;
constexpr std::size_t sketchLabelWidth = 32;
constexpr std::size_t kernelsInLegend = 6;

class TimelineDrawing {
public:
    TimelineDrawing(const Recording& recording, TimeRange range) : recording_(recording), layout_(layoutOf(recording))
    {
        // A program's start-up is often longer than all of its work.
        const TimeWindow run{0, layout_.durationNs};
        const Nanoseconds marginNs = layout_.work.lengthNs() / 50;
        const TimeWindow wanted = range != TimeRange()
                                      ? TimeWindow{range.fromNs, range.toNs}
                                      : TimeWindow{layout_.work.fromNs - marginNs, layout_.work.toNs + marginNs};
        window_.fromNs = std::clamp(wanted.fromNs, run.fromNs, std::max(run.toNs, run.fromNs));
        window_.toNs = std::max(std::min(wanted.toNs, run.toNs), window_.fromNs + 1);
    }

    std::optional<Picture> draw()
    {
        // With many lanes, the nested ones give way first.
        for (const std::size_t lanesOfATrack : {6, 3, 1}) {
            body_.clear();
            sketch_.clear();
            rows_ = leftOut_ = 0;
            isFlattened_ = false;
            lanesOfATrack_ = lanesOfATrack;
            std::ranges::for_each(layout_.roots, [this](const TrackNode& root) { drawNode(root); });
            if (leftOut_ == 0) {
                break;
            }
        }
        if (sketch_.empty()) {
            return std::nullopt;
        }
        const int bottom = axisHeight + (rows_ * rowHeight);
        const int height = drawLegend(bottom + 8);
        const auto time = [this](Nanoseconds timeNs) {
            return formatTime(timeNs, std::max<Nanoseconds>(window_.lengthNs() / 100, 1));
        };
        std::string caption = recording_.facts().isUntimed
                                  ? phrase("The file has no start times, so its events are laid end to end.")
                                  : phrase("From {0} to {1} of a run of {2}.", time(window_.fromNs), time(window_.toNs),
                                           formatDuration(layout_.durationNs));
        caption +=
            isFlattened_ || leftOut_ > 0 ? ' ' + phrase("Some rows are left out. The window shows them all.") : "";
        return Picture{
            fmt::format(
                R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="Inter, sans-serif" font-size="11">{2}{3}</svg>)",
                pictureWidth, height, axis(bottom), body_),
            pictureWidth, height, caption, sketch_};
    }

private:
    static std::string text(double x, double y, std::string_view words, std::string_view attributes)
    {
        return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", x, y, attributes,
                           markupText(printable(words)));
    }

    [[nodiscard]] double shareAt(Nanoseconds timeNs) const
    {
        return std::clamp(static_cast<double>(timeNs - window_.fromNs) / static_cast<double>(window_.lengthNs()), 0.0,
                          1.0);
    }

    [[nodiscard]] std::string axis(int bottom) const
    {
        Nanoseconds stepNs = 1;
        for (int turn = 0; window_.lengthNs() / stepNs > 8; ++turn) {
            stepNs = turn % 3 == 1 ? stepNs / 2 * 5 : stepNs * 2;
        }
        std::string svg;
        for (Nanoseconds timeNs = divideUp(window_.fromNs, stepNs) * stepNs; timeNs <= window_.toNs; timeNs += stepNs) {
            const double x = labelWidth + (plotWidth * shareAt(timeNs));
            svg += fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#e3e6ea"/>)", x, axisHeight - 4, bottom);
            svg += text(x, 12, formatTime(timeNs, stepNs),
                        x > pictureWidth - 40 ? R"(fill="#5b6470" text-anchor="end")"
                                              : R"(fill="#5b6470" text-anchor="middle")");
        }
        return svg;
    }

    void drawNode(const TrackNode& node)
    {
        const auto before = std::tuple(body_.size(), sketch_.size(), rows_);
        const int heading = node.isHeading && rows_ + 1 < mostPictureRows ? 1 : 0;
        if (heading != 0) {
            body_ += fmt::format(R"(<rect y="{}" width="{}" height="{}" fill="#f1f3f6"/>)", top(), pictureWidth,
                                 rowHeight - 1);
            body_ += text(4, top() + 12, shortened(node.title, 120), R"(font-weight="bold" fill="#1d2430")");
            sketch_ += shortened(node.title, sketchWidth + sketchLabelWidth) + '\n';
            ++rows_;
        }
        std::ranges::for_each(node.children, [this](const TrackNode& child) { drawNode(child); });
        for (const Track& track : node.tracks) {
            if (track.type == Track::Type::Events) {
                drawTrack(track, shortened(node.title, sketchLabelWidth - 11) + ' ' + track.title);
            }
        }
        if (const auto [bodySize, sketchSize, rows] = before; rows_ == rows + heading) {
            body_.resize(bodySize);
            sketch_.resize(sketchSize);
            rows_ = rows;
        }
    }

    void drawTrack(const Track& track, const std::string& label)
    {
        std::vector<double> busy(sketchWidth);
        std::size_t drawn = 0;
        for (const RowId lane : track.lanes) {
            const std::vector<Slice> items = reader_.items(recording_, lane, track.kind, window_, plotWidth);
            if (items.empty()) {
                continue;
            }
            if (drawn == lanesOfATrack_ || rows_ >= mostPictureRows) {
                leftOut_ += drawn == 0 ? 1 : 0;
                isFlattened_ = true;
                break;
            }
            body_ += drawn++ == 0 ? text(12, top() + 12, label, R"(fill="#3a4350")") : "";
            for (const Slice& item : items) {
                drawItem(item, track.kind);
                addBusy(busy, item);
            }
            ++rows_;
        }
        if (drawn > 0) {
            constexpr std::array bars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
            sketch_ += fmt::format("  {:<{}}", printable(shortened(label, sketchLabelWidth - 1)), sketchLabelWidth);
            for (const double share : busy) {
                sketch_ += bars.at(static_cast<std::size_t>(std::ceil(8 * std::clamp(share, 0.0, 1.0))));
            }
            sketch_.erase(sketch_.find_last_not_of(' ') + 1).push_back('\n');
        }
    }

    static double densityOf(const Slice& item)
    {
        return item.endNs > item.startNs
                   ? std::min(static_cast<double>(item.busyNs) / static_cast<double>(item.endNs - item.startNs), 1.0)
                   : 1;
    }

    void addBusy(std::vector<double>& busy, const Slice& item) const
    {
        const double from = sketchWidth * shareAt(item.startNs);
        const double to = std::max(sketchWidth * shareAt(item.endNs), from + 1e-6);
        for (auto column = static_cast<int>(from); column < to && column < sketchWidth; ++column) {
            busy[column] += densityOf(item) * (std::min<double>(to, column + 1) - std::max<double>(from, column));
        }
    }

    void drawItem(const Slice& item, EventKind kind)
    {
        const double x = labelWidth + (plotWidth * shareAt(item.startNs));
        const double width = labelWidth + (plotWidth * shareAt(item.endNs)) - x;
        const auto rank = std::ranges::find(layout_.kernelsByTime, item.name) - layout_.kernelsByTime.begin();
        body_ += fmt::format(
            R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="#{:06x}"{}/>)", x, top() + 1,
            std::max(width > 4 ? width - 0.6 : width, 1.0), rowHeight - 2,
            kind == EventKind::Launch ? colourOfKernel(rank) : colourOfOther(layout_, kind, item.name),
            densityOf(item) < 0.95 ? fmt::format(R"( fill-opacity="{:.2f}")", 0.45 + (0.55 * densityOf(item))) : "");
        if (const auto letters = static_cast<std::size_t>(width / letterWidth); item.count == 1 && letters >= 6) {
            const std::string name = recording_.name(item.name);
            body_ += text(
                x + 3, top() + 12,
                shortened(kind == EventKind::Launch ? std::string(shortName(name)) : translatedTerm(name), letters - 1),
                R"(fill="#111" font-size="10")");
        }
    }

    /// Returns where it ends.
    int drawLegend(int y)
    {
        const std::size_t kernels = std::min(layout_.kernelsByTime.size(), kernelsInLegend);
        for (int rank = 0; std::cmp_less(rank, kernels); ++rank) {
            const int x = labelWidth + (rank % 3 * (plotWidth / 3));
            const int line = y + (rank / 3 * rowHeight);
            body_ += fmt::format(R"(<rect x="{}" y="{}" width="10" height="10" fill="#{:06x}"/>)", x, line,
                                 colourOfKernel(rank));
            body_ += text(x + 14, line + 9, shortened(shortName(recording_.name(layout_.kernelsByTime[rank])), 32),
                          R"(fill="#3a4350")");
        }
        return y + (static_cast<int>((kernels + 2) / 3) * rowHeight);
    }

    [[nodiscard]] int top() const { return axisHeight + (rows_ * rowHeight); }

    const Recording& recording_;
    TimelineLayout layout_;
    TimeWindow window_;
    LaneReader reader_;
    std::size_t lanesOfATrack_ = 0;
    std::string body_;
    std::string sketch_;
    int rows_ = 0;
    int leftOut_ = 0;
    bool isFlattened_ = false;
};

} // namespace

std::optional<Picture> timelinePicture(const Recording& recording, TimeRange range)
{
    return TimelineDrawing(recording, range).draw();
}

} // namespace warpline::report
