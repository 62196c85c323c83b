// Takes staged events in order of time, and writes them with their lanes, their call stacks and their calls.
#pragma once

#include "model/formats/common/lane_stack.h"
#include "model/recording/event_writer.h"

namespace warpline::formats {

/// The rows that stand for the Staging's tracks and devices, by their places in its lists.
struct CatalogueRows {
    std::vector<LaneKey> tracks;
    std::vector<std::int64_t> devices;
};

class EventSweep {
public:
    EventSweep(const Staging& staging, const CatalogueRows& rows, Database& database, Catalogue& catalogue,
               ContextWriter& contexts, Nanoseconds runNs);

    void add(const StagedEvent& event);
    void finish();

private:
    struct Track {
        LaneStack nested;
        LaneStack detached;
        LaneStack calls;
        std::array<LaneStack, 3> work;
        RowId marks = 0;
        std::int64_t latestCall = 0; ///< Its key, of those that give a device work.
        std::int64_t nextLink = 0;
    };
    struct Cause {
        RowId call = 0;
        RowId stack = 0;
    };
    template <typename Kind>
    struct Waiting {
        std::vector<Kind> fresh; ///< Their `call` is still a key.
        std::vector<Kind> retried;
    };
    struct MessageEnd {
        bool isSend;
        Nanoseconds timeNs;
        RowId thread;
        RowId row = 0;
    };
    using Channel = std::tuple<std::int64_t, std::int64_t, std::int64_t>;

    Track& stateOf(Index track);
    RowId laneOf(LaneStack& stack, std::size_t row, EventKind kind, Index track, std::int64_t depth);
    [[nodiscard]] std::int64_t keyOf(Index track, std::int64_t link) const;
    void addRange(const StagedEvent& event);
    void addCall(const StagedEvent& event);
    void addWork(const StagedEvent& event);
    void addMessage(const StagedEvent& event);
    DeviceEvent workEvent(const StagedEvent& event, EventKind kind, RowId name);
    std::pair<RowId, RowId> shapeAndName(Index shape);
    [[nodiscard]] const Cause* causeOf(std::int64_t key) const;
    void flush(bool isLast);
    template <typename Kind>
    RowId appendHost(std::vector<Kind>& events);
    template <typename Kind>
    void appendWork(Waiting<Kind>& waiting, bool isLast);

    const Staging& staging_;
    const CatalogueRows& rows_;
    Database& database_;
    Catalogue& catalogue_;
    ContextWriter& contexts_;
    Nanoseconds runNs_;
    EventWriter writer_;
    std::vector<std::unique_ptr<Track>> tracks_;
    std::vector<std::string_view> categories_; ///< By name.
    std::vector<std::pair<RowId, RowId>> shapes_;
    std::unordered_map<RowId, std::pair<RowId, RowId>> kernels_;
    std::array<std::unordered_map<std::int64_t, Cause>, 2> causes_; ///< The recent ones, and those before.
    std::unordered_map<std::int64_t, std::int64_t> flows_;
    std::map<Channel, std::deque<MessageEnd>> unmatched_;
    std::vector<RangeEvent> ranges_;
    std::vector<CallEvent> calls_;
    Waiting<LaunchEvent> launches_;
    Waiting<TransferEvent> transfers_;
    Waiting<OperationEvent> operations_;
    std::int64_t added_ = 0;
};

} // namespace warpline::formats
