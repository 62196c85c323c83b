#include "views/timeline/timeline_geometry.h"

#include <algorithm>
#include <cmath>

namespace warpline {
namespace {

constexpr Nanoseconds shortestWindowNs = 20;
constexpr int gap = 3;

} // namespace

TimelineGeometry::TimelineGeometry(const TimelineLayout& layout, int lineHeight, int titleColumnWidth)
    : runNs_(std::max(layout.durationNs, shortestWindowNs)), rulerHeight_(lineHeight + 10),
      titleWidth_(titleColumnWidth), window_{0, runNs_}
{
    const auto add = [this](const std::string& title, RowId lane, EventKind kind, int height) {
        rows_.push_back({QString::fromStdString(title), lane, kind, contentHeight_, height});
        contentHeight_ += height;
    };
    for (const TrackGroup& group : layout.groups) {
        add(group.title, 0, EventKind::Range, lineHeight + 8);
        for (const Track& track : group.tracks) {
            contentHeight_ += gap;
            for (const RowId lane : track.lanes) {
                add(lane == track.lanes.front() ? track.title : "", lane, track.kind, lineHeight + 7);
            }
        }
        contentHeight_ += 2 * gap;
    }
}

void TimelineGeometry::setViewport(QSize size, int scroll)
{
    size_ = size;
    scroll_ = scroll;
}

void TimelineGeometry::setWindow(TimeWindow window)
{
    const Nanoseconds limitNs = runNs_ + (runNs_ / 100);
    const Nanoseconds lengthNs = std::clamp(window.lengthNs(), shortestWindowNs, limitNs);
    const Nanoseconds fromNs = std::clamp<Nanoseconds>(window.fromNs, 0, limitNs - lengthNs);
    window_ = {fromNs, fromNs + lengthNs};
}

void TimelineGeometry::zoom(double factor, double aroundX)
{
    const double share = std::clamp((aroundX - eventArea().left()) / eventArea().width(), 0.0, 1.0);
    const auto before = static_cast<double>(window_.lengthNs());
    const double after = std::clamp(before / factor, double{shortestWindowNs}, 2.0 * static_cast<double>(runNs_));
    const Nanoseconds fromNs = window_.fromNs + std::llround((before - after) * share);
    setWindow({fromNs, fromNs + std::llround(after)});
}

void TimelineGeometry::pan(double pixels)
{
    const Nanoseconds byNs = std::llround(pixels * nsPerPixel());
    setWindow({window_.fromNs + byNs, window_.toNs + byNs});
}

QRect TimelineGeometry::eventArea() const
{
    const int left = std::min(titleWidth_, size_.width() / 3);
    return {left, rulerHeight_, std::max(size_.width() - left, 1), size_.height() - rulerHeight_};
}

double TimelineGeometry::nsPerPixel() const
{
    return static_cast<double>(window_.lengthNs()) / eventArea().width();
}

double TimelineGeometry::xOf(Nanoseconds timeNs) const
{
    return eventArea().left() + (static_cast<double>(timeNs - window_.fromNs) / nsPerPixel());
}

QRectF TimelineGeometry::rectOf(const TimelineRow& row, Nanoseconds startNs, Nanoseconds endNs) const
{
    const auto pixelOf = [this](Nanoseconds timeNs) {
        return std::floor(std::clamp(xOf(timeNs), eventArea().left() - 8.0, size_.width() + 8.0));
    };
    const double left = pixelOf(startNs);
    return {left, yOf(row) + 1.0, std::max(pixelOf(endNs) - left, 1.0), row.height - 2.0};
}

std::span<const TimelineRow> TimelineGeometry::visibleRows() const
{
    const auto first = std::ranges::partition_point(
        rows_, [this](const TimelineRow& row) { return yOf(row) + row.height <= rulerHeight_; });
    return {first, std::partition_point(first, rows_.end(),
                                        [this](const TimelineRow& row) { return yOf(row) < size_.height(); })};
}

const TimelineRow* TimelineGeometry::rowAt(int y) const
{
    for (const TimelineRow& row : visibleRows()) {
        if (y >= std::max(yOf(row), rulerHeight_) && y < yOf(row) + row.height) {
            return &row;
        }
    }
    return nullptr;
}

const TimelineRow* TimelineGeometry::rowOfLane(RowId lane) const
{
    const auto found = std::ranges::find(rows_, lane, &TimelineRow::lane);
    return found != rows_.end() ? &*found : nullptr;
}

} // namespace warpline
