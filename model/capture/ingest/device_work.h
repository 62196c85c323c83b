// Ties one spool's kernels, copies and other device work to their calls, and places them on lanes.
#pragma once

#include "collectors/wire/instructions.h"
#include "model/capture/ingest/call_index.h"
#include "model/capture/ingest/destination.h"

namespace warpline {

class DeviceWork {
public:
    DeviceWork(Destination& destination, Origin& origin, CallIndex& index)
        : destination_(destination), origin_(origin), index_(index)
    {}

    /// False for a launch outside the capture window.
    bool add(const wire::Launch& record, std::span<const std::byte> tail, bool isInstrumented = false);
    void add(const wire::CountedLaunch& record, std::span<const std::byte> tail);
    void add(const wire::MeasuredLaunch& record, std::span<const std::byte> tail);
    void add(const wire::Transfer& record);
    void add(const wire::Operation& record);
    void add(const wire::CopyNote& record);
    void add(const wire::FailedLaunch& record);

    [[nodiscard]] std::size_t pendingCount() const { return launches_.size() + transfers_.size() + operations_.size(); }
    void flush();

private:
    struct Row {
        RowId lane;
        Nanoseconds lastStartNs;
        Nanoseconds endNs;
    };
    struct Stream {
        bool inOrder = true;
        Nanoseconds reportedEndNs = unknown;
        Nanoseconds shiftedEndNs = unknown;
        std::array<std::vector<Row>, 5> rows; ///< By EventKind.
    };

    /// Nothing for work outside the capture window. Until flush(), the event's `lane` holds its stream.
    std::optional<DeviceEvent> eventFor(const wire::Work& work, bool followsStream);
    Stream& streamState(RowId stream);
    RowId laneFor(EventKind kind, const Event& event);
    RowId buffer(wire::BufferId id) { return origin_.bufferRow(destination_.database, id); }
    template <typename Kind>
    void append(std::vector<Kind>& events);

    Destination& destination_;
    Origin& origin_;
    CallIndex& index_;
    std::unordered_map<RowId, Stream> streams_;
    std::vector<LaunchArgument> arguments_;
    std::vector<LaunchEvent> launches_;
    std::vector<TransferEvent> transfers_;
    std::vector<OperationEvent> operations_;
};

} // namespace warpline
