// Draws the timeline: the ruler, the rows, their events, and the arrows from a call to its work.
#pragma once

#include "views/common/document.h"
#include "views/timeline/timeline_geometry.h"

class QPainter;

namespace warpline {

/// What was last fetched. It is drawn at the current zoom until a newer one comes.
struct TimelineItems {
    std::unordered_map<RowId, std::vector<Slice>> byLane;
    std::unordered_map<RowId, QString> names;
};

void paintTimeline(QPainter& painter, const TimelineGeometry& geometry, const TimelineItems& items,
                   const Document& document, const Trace& selected);

} // namespace warpline
