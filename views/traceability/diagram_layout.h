// Where the boxes and lines of a design's diagram go.
#pragma once

#include "views/traceability/shown_design.h"

#include <QFontMetricsF>
#include <QPainterPath>

namespace warpline {

struct Diagram {
    struct Box {
        enum class Kind : std::uint8_t { Task, Pill, Port, Allocation, Hardware, Bar };

        Kind kind;
        ElementIndex element;
        QRectF rect;
        QStringList lines;
    };
    struct Line {
        ElementIndex element;
        QPainterPath path;
        bool isAllocation = false;
        bool hasHead = true;
    };

    std::vector<Box> boxes; ///< The later lie on top.
    std::vector<Line> lines;
    QSizeF size;
};

/// The tasks in `scope` from left to right as their data flows, and below them their allocations and the hardware.
Diagram layOutTasks(const ShownDesign& shown, ElementIndex scope, const QFontMetricsF& metrics);

/// For a design with no tasks: each element below its parent, as wide as its time.
Diagram layOutBars(const ShownDesign& shown, ElementIndex scope, const QFontMetricsF& metrics, double width);

} // namespace warpline
