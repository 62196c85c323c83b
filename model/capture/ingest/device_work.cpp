#include "model/capture/ingest/device_work.h"

#include "model/capture/counters/kernel_counts.h"
#include "model/capture/counters/machine_counts.h"

namespace warpline {
namespace {

constexpr std::size_t maxRowsPerStream = 1024;

static_assert(static_cast<int>(Direction::Peer) == static_cast<int>(wire::Direction::Peer));
static_assert(static_cast<int>(Content::Same) == static_cast<int>(wire::Content::Same));
static_assert(static_cast<int>(OperationKind::MoveToHost) == static_cast<int>(wire::OperationKind::MoveToHost));

std::int64_t unknownIfZero(std::uint64_t value)
{
    return value != 0 ? static_cast<std::int64_t>(value) : unknown;
}

std::int64_t unknownIfNegative(std::int64_t value)
{
    return value >= 0 ? value : unknown;
}

std::string labelOf(const wire::Movement& movement)
{
    constexpr std::array labels{"Copy",        "Host → device", "Device → host", "Device → device",
                                "Host → host", "Peer → peer"};
    const auto index = static_cast<std::size_t>(movement.direction);
    return labels.at(index < labels.size() ? index : 0) +
           std::string(movement.hostMemory == wire::Memory::Managed ? " (migration)" : "");
}

bool isLimited(const wire::Control& control)
{
    return control.captureFromNs > control.originNs || control.captureUntilNs != INT64_MAX ||
           control.rangeName[0] != '\0' || control.pauseSwitches > 0;
}

} // namespace

DeviceWork::Stream& DeviceWork::streamState(RowId stream)
{
    const auto [found, isNew] = streams_.try_emplace(stream);
    if (isNew) {
        found->second.inOrder =
            destination_.database.integer("SELECT out_of_order FROM stream WHERE id = ?", stream) != 1;
    }
    return found->second;
}

std::optional<DeviceEvent> DeviceWork::eventFor(const wire::Work& work, bool followsStream)
{
    const wire::Control& control = destination_.control;
    const auto call = work.callKey != 0 ? index_.find(static_cast<std::int64_t>(work.callKey)) : std::nullopt;
    // Work belongs to the capture window when its call does.
    const bool inWindow = work.callKey != 0
                              ? call.has_value()
                              : work.startNs >= control.captureFromNs && work.startNs < control.captureUntilNs;
    if (!inWindow && isLimited(control)) {
        return std::nullopt;
    }
    DeviceEvent event{{.lane = destination_.resolver.stream(work.stream, origin_.process),
                       .startNs = destination_.sinceOrigin(work.startNs),
                       .durationNs = work.endNs != 0 ? unknownIfNegative(work.endNs - work.startNs) : unknown,
                       .stack = call ? call->stack : 0,
                       .call = call ? call->id : 0},
                      work.queuedNs != 0 ? work.startNs - work.queuedNs : unknown,
                      work.submittedNs != 0 ? work.startNs - work.submittedNs : unknown};

    // CUPTI's conversion of device times can be a little early. Such work moves to its call, keeping its duration,
    // and pushes along what followed it in the stream.
    const Nanoseconds reportedStartNs = event.startNs;
    const Nanoseconds reportedEndNs = event.endNs();
    event.startNs = std::max(event.startNs, call ? call->startNs : 0);
    if (Stream& stream = streamState(event.lane); followsStream && reportedStartNs >= stream.reportedEndNs) {
        event.startNs = std::max(event.startNs, stream.shiftedEndNs);
        stream.reportedEndNs = reportedEndNs;
        stream.shiftedEndNs = event.endNs();
    }
    return event;
}

bool DeviceWork::add(const wire::Launch& record, std::span<const std::byte> tail, bool isInstrumented)
{
    const auto event = eventFor(record.work, true);
    if (!event) {
        return false;
    }
    arguments_.clear();
    tail = destination_.isProfile ? tail.first(0) : tail;
    for (wire::LaunchArgument argument{}; tail.size() >= sizeof(argument); tail = tail.subspan(sizeof(argument))) {
        std::memcpy(&argument, tail.data(), sizeof(argument));
        arguments_.push_back(
            {.position = argument.position, .buffer = buffer(argument.buffer), .readOnly = argument.readOnly});
    }
    LaunchShape shape{
        .kernel = destination_.resolver.kernel(record.work.name, origin_.process, destination_.control.originNs),
        .registers = unknownIfNegative(record.shape.registers),
        .sharedBytes = unknownIfNegative(record.shape.sharedBytes),
        .privateBytes = unknownIfNegative(record.shape.privateBytes),
        .instrumented = isInstrumented ? 1 : 0};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        shape.items[axis] = static_cast<std::int64_t>(record.shape.items[axis]);
        shape.block[axis] = unknownIfZero(record.shape.block[axis]);
    }
    launches_.push_back({*event, destination_.catalogue.shape(shape), destination_.catalogue.argumentList(arguments_),
                         unknownIfZero(record.graphNode), isInstrumented});
    launches_.back().name = destination_.resolver.kernelName(record.work.name);
    return true;
}

void DeviceWork::add(const wire::CountedLaunch& record, std::span<const std::byte> tail)
{
    if (add(wire::Launch{.work = record.work, .shape = record.shape}, tail, true)) {
        storeCounts(destination_, record, launches_.back());
    }
}

void DeviceWork::add(const wire::MeasuredLaunch& record, std::span<const std::byte> tail)
{
    if (add(wire::Launch{.work = record.work, .shape = record.shape}, tail, true)) {
        storeMeasurements(destination_, record.found, launches_.back());
    }
}

void DeviceWork::add(const wire::Transfer& record)
{
    if (const auto event = eventFor(record.work, true)) {
        const wire::Movement& movement = record.movement;
        const std::string hostMemory(nameOf(movement.hostMemory));
        transfers_.push_back({*event, static_cast<std::int64_t>(movement.bytes),
                              static_cast<Direction>(movement.direction),
                              hostMemory.empty() ? 0 : destination_.catalogue.name(hostMemory), buffer(movement.source),
                              buffer(movement.target), destination_.resolver.device(movement.toDevice)});
        transfers_.back().name = destination_.catalogue.name(labelOf(movement));
    }
}

void DeviceWork::add(const wire::Operation& record)
{
    if (const auto event = eventFor(record.work, record.kind != wire::OperationKind::Synchronisation)) {
        operations_.push_back(
            {*event, unknownIfZero(record.bytes), static_cast<OperationKind>(record.kind), buffer(record.buffer)});
        operations_.back().name = destination_.resolver.name(record.work.name);
    }
}

void DeviceWork::add(const wire::CopyNote& record)
{
    if (const auto call = index_.find(static_cast<std::int64_t>(record.callKey)); call && call->id != 0) {
        destination_.database.run("INSERT OR REPLACE INTO copy_note VALUES(?, ?, ?, ?, ?)", call->id,
                                  static_cast<std::int64_t>(record.hostAddress),
                                  static_cast<std::int64_t>(record.offset), record.content,
                                  std::clamp<std::int64_t>(record.spentNs, 0, INT64_MAX / 4));
    }
}

void DeviceWork::add(const wire::FailedLaunch& record)
{
    if (const auto call = index_.find(static_cast<std::int64_t>(record.callKey)); call && call->id != 0) {
        const wire::LaunchShape& shape = record.shape;
        destination_.database.run(
            "INSERT OR REPLACE INTO failed_launch VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", call->id,
            destination_.resolver.kernel(record.kernel, origin_.process, destination_.control.originNs),
            destination_.resolver.device(record.device), unknownIfZero(shape.items[0]), unknownIfZero(shape.items[1]),
            unknownIfZero(shape.items[2]), unknownIfZero(shape.block[0]), unknownIfZero(shape.block[1]),
            unknownIfZero(shape.block[2]), unknownIfNegative(shape.registers), unknownIfNegative(shape.sharedBytes));
    }
}

/// Work that overlaps on one stream goes on further rows, so that none hides another.
RowId DeviceWork::laneFor(EventKind kind, const Event& event)
{
    Stream& stream = streamState(event.lane);
    auto& rows = stream.rows.at(static_cast<std::size_t>(kind));
    auto row = std::ranges::find_if(rows, [&](const Row& candidate) {
        const bool reportedLate = stream.inOrder && event.endNs() <= candidate.lastStartNs;
        return event.startNs >= candidate.endNs || reportedLate;
    });
    if (row == rows.end() && rows.size() == maxRowsPerStream) {
        row = std::ranges::min_element(rows, {}, &Row::endNs);
    } else if (row == rows.end()) {
        const LaneKey key{.kind = kind, .process = origin_.process, .stream = event.lane, .depth = std::ssize(rows)};
        row = rows.insert(row, {.lane = destination_.catalogue.lane(key), .lastStartNs = unknown, .endNs = unknown});
    }
    row->lastStartNs = std::max(row->lastStartNs, event.startNs);
    row->endNs = std::max(row->endNs, event.endNs());
    return row->lane;
}

template <typename Kind>
void DeviceWork::append(std::vector<Kind>& events)
{
    if (events.empty()) {
        return;
    }
    if (!std::ranges::is_sorted(events, {}, &Event::startNs)) {
        std::ranges::stable_sort(events, {}, &Event::startNs);
    }
    for (Kind& event : events) {
        event.lane = laneFor(Kind::kind, event);
    }
    destination_.store(events);
}

void DeviceWork::flush()
{
    append(launches_);
    append(transfers_);
    append(operations_);
}

} // namespace warpline
