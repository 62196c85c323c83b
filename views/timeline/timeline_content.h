// Fetches what the timeline's visible rows show. What came last is drawn at the current zoom until more comes.
#pragma once

#include "model/analysis/residency.h"
#include "model/timeline/counters.h"
#include "views/common/document.h"
#include "views/timeline/timeline_geometry.h"

namespace warpline {

struct TimelineItems {
    /// From a call to the work that it caused.
    struct Arrow {
        RowId callLane;
        Nanoseconds callNs;
        RowId workLane;
        Nanoseconds workNs;
    };

    std::unordered_map<RowId, std::vector<Slice>> byLane;
    std::map<std::string, Utilisation> utilisation; ///< By the track's key.
    std::unordered_map<RowId, QString> names;       ///< Of the items that may be wide enough for one.
    std::vector<Arrow> arrows;                      ///< None where there would be too many to follow.
    std::vector<Arrow> messages;                    ///< From the call that sends to the end of the one that receives.
};

struct Residency {
    TimeRange scope{0, 0};
    std::unordered_map<RowId, std::vector<Stay>> byBuffer;
};

class TimelineContent : public QObject {
    Q_OBJECT

public:
    TimelineContent(Document& document, const TimelineGeometry& geometry);

    /// A request is not cancelled by the next, or nothing would arrive during a drag.
    void fetch();

    /// For a recording that has grown.
    void forget();

    [[nodiscard]] bool isCurrent() const { return !itemJob_.isBusy(); }
    [[nodiscard]] const TimelineItems& items() const { return items_; }
    [[nodiscard]] const Residency& residency() const { return residency_; }

    /// Null until it has been read.
    [[nodiscard]] const MemoryCurve* memoryOf(const Track& track) const;

signals:
    void arrived();

private:
    void fetchResidency();

    const TimelineGeometry& geometry_;
    Job itemJob_;
    Job memoryJob_;
    Job residencyJob_;
    std::shared_ptr<LaneReader> reader_ = std::make_shared<LaneReader>(); ///< Only the worker touches it.
    TimelineItems items_;
    MemoryCurves memory_;
    Residency residency_;
    std::optional<TimeWindow> residencyWindow_;
    bool fetchAgain_ = false;
    bool rootsAreStale_ = false;
    bool memoryIsStale_ = true;
    bool residencyIsStale_ = true;
};

} // namespace warpline
