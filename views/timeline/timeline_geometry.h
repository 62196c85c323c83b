// Where the timeline's rows are, and how time maps to pixels.
#pragma once

#include "model/timeline/lane_items.h"
#include "model/timeline/tracks.h"

#include <QRectF>
#include <QString>

namespace warpline {

struct TimelineRow {
    QString title; ///< Empty on the further rows of a track.
    RowId lane;    ///< 0 for a group's heading.
    EventKind kind;
    int top;
    int height;
};

class TimelineGeometry {
public:
    TimelineGeometry(const TimelineLayout& layout, int lineHeight, int titleColumnWidth);

    /// `scroll` is how far the rows have moved up under the ruler.
    void setViewport(QSize size, int scroll);

    /// Kept within the run, and at least a few nanoseconds long.
    void setWindow(TimeWindow window);
    void zoom(double factor, double aroundX);
    void pan(double pixels);

    [[nodiscard]] TimeWindow window() const { return window_; }
    [[nodiscard]] int rulerHeight() const { return rulerHeight_; }
    [[nodiscard]] int contentHeight() const { return contentHeight_; }
    [[nodiscard]] QSize viewportSize() const { return size_; }
    [[nodiscard]] QRect eventArea() const;

    [[nodiscard]] double xOf(Nanoseconds timeNs) const;
    [[nodiscard]] int yOf(const TimelineRow& row) const { return rulerHeight_ + row.top - scroll_; }

    /// At least a pixel wide, and cut off just outside the event area.
    [[nodiscard]] QRectF rectOf(const TimelineRow& row, Nanoseconds startNs, Nanoseconds endNs) const;

    [[nodiscard]] std::span<const TimelineRow> visibleRows() const;
    [[nodiscard]] const TimelineRow* rowAt(int y) const;
    [[nodiscard]] const TimelineRow* rowOfLane(RowId lane) const;

private:
    [[nodiscard]] double nsPerPixel() const;

    std::vector<TimelineRow> rows_;
    Nanoseconds runNs_;
    int rulerHeight_;
    int titleWidth_;
    int contentHeight_ = 0;
    QSize size_;
    int scroll_ = 0;
    TimeWindow window_;
};

} // namespace warpline
