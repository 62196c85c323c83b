// Pairs the beginnings and ends of one spool's calls and ranges into events.
#pragma once

#include "model/capture/ingest/call_index.h"
#include "model/capture/ingest/destination.h"

namespace warpline {

class HostSpans {
public:
    /// A span that is in the recording without its end. Stored as these bytes, like an early end.
    struct Open {
        std::int64_t key;
        RowId id;
        RowId lane;
        RowId name;
        RowId stack;
        Nanoseconds startNs;
        std::int64_t isCall;
        RowId path;
    };
    struct Unpaired {
        std::vector<Open> open;
        std::vector<wire::SpanEnd> earlyEnds; ///< Ended by one thread, and read before another's beginning.
    };

    HostSpans(Destination& destination, RowId process, CallIndex& index, const Unpaired& unpaired);

    /// For the records that follow.
    void setThread(const wire::ChunkHeader& chunk);

    void begin(const wire::SpanBegin& record);
    void end(const wire::SpanEnd& record);
    void flush();

    /// Spans that never ended keep an unknown duration, and are drawn as far as their process is known to have run.
    void abandonOpenSpans(Nanoseconds lastSeenNs);

    [[nodiscard]] Unpaired unpaired() const;

private:
    RowId laneFor(const wire::SpanBegin& record);
    void close(const Open& span, Nanoseconds durationNs, Nanoseconds drawnEndNs);
    RowId pathOf(const wire::SpanBegin& record, RowId name);
    template <typename Kind>
    void remember(const std::vector<Kind>& events, RowId first);
    template <typename Kind>
    RowId append(std::vector<Kind>& events);

    Destination& destination_;
    RowId process_;
    CallIndex& index_;
    RowId thread_ = 0;
    RowId outerCallLane_ = 0;
    std::vector<CallEvent> calls_;
    std::vector<RangeEvent> ranges_;
    std::unordered_map<RowId, std::vector<RowId>> paths_; ///< Of each thread's latest range at each depth.
    std::unordered_map<std::int64_t, Open> open_;
    std::unordered_map<std::uint64_t, wire::SpanEnd> earlyEnds_;
};

} // namespace warpline
