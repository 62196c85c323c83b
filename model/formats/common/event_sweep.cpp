#include "model/formats/common/event_sweep.h"

#include "model/core/progress.h"
#include "model/core/text_file.h"
#include "model/formats/common/vocabulary.h"
#include "model/symbols/demangle.h"

#include <numeric>

namespace warpline::formats {
namespace {

constexpr std::int64_t eventsPerFlush = 1 << 16;
constexpr std::size_t recentCalls = std::size_t{1} << 20U;

/// Sorting by lane alone keeps the order of time, and needs no comparisons.
template <typename Kind>
void groupByLane(std::vector<Kind>& events)
{
    const auto [lowest, highest] = std::ranges::minmax(events, {}, &Event::lane);
    std::vector<std::size_t> places(static_cast<std::size_t>(highest.lane - lowest.lane) + 2);
    for (const Kind& event : events) {
        ++places[event.lane - lowest.lane + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<Kind> grouped(events.size());
    for (const Kind& event : events) {
        grouped[places[event.lane - lowest.lane]++] = event;
    }
    events.swap(grouped);
}

Nanoseconds drawnEndOf(const StagedEvent& event)
{
    return event.durationNs != unknown ? event.startNs + event.durationNs : INT64_MAX;
}

} // namespace

EventSweep::EventSweep(const Staging& staging, const CatalogueRows& rows, Database& database, Catalogue& catalogue,
                       ContextWriter& contexts, Nanoseconds runNs)
    : staging_(staging), rows_(rows), database_(database), catalogue_(catalogue), contexts_(contexts), runNs_(runNs),
      writer_(database), tracks_(staging.tracks.size()), categories_(staging.names.size()),
      shapes_(staging.shapes.size())
{}

EventSweep::Track& EventSweep::stateOf(Index track)
{
    if (!tracks_[track]) {
        tracks_[track] = std::make_unique<Track>();
    }
    return *tracks_[track];
}

RowId EventSweep::laneOf(LaneStack& stack, std::size_t row, EventKind kind, Index track, std::int64_t depth)
{
    RowId& lane = stack.lane(row);
    if (lane == 0) {
        const LaneKey& owner = rows_.tracks[track];
        lane = catalogue_.lane({kind, owner.process, owner.thread, owner.stream, depth});
    }
    return lane;
}

std::int64_t EventSweep::keyOf(Index track, std::int64_t link) const
{
    constexpr unsigned linkBits = 42;
    const auto own = static_cast<std::uint64_t>(link) & ((std::uint64_t{1} << linkBits) - 1);
    return link == 0 ? 0 : static_cast<std::int64_t>((std::uint64_t{staging_.tracks[track].process} << linkBits) | own);
}

void EventSweep::add(const StagedEvent& event)
{
    if (event.role <= Role::Mark) {
        addRange(event);
    } else if (event.role == Role::Call) {
        addCall(event);
    } else if (event.role <= Role::Operation) {
        addWork(event);
    } else if (event.role <= Role::Receipt) {
        addMessage(event);
    } else if (event.role == Role::FlowStart) {
        flows_[keyOf(event.track, event.link)] = stateOf(event.track).latestCall;
    } else {
        stateOf(event.track).nextLink = event.link;
    }
    if (++added_ % eventsPerFlush == 0) {
        throwIfCancelled();
        flush(false);
    }
}

void EventSweep::addRange(const StagedEvent& event)
{
    Track& track = stateOf(event.track);
    RowId lane = 0;
    if (event.role == Role::Mark) {
        const LaneKey& owner = rows_.tracks[event.track];
        track.marks =
            track.marks != 0 ? track.marks : catalogue_.lane({EventKind::Range, owner.process, owner.thread, 0, -1});
        lane = track.marks;
    } else {
        const bool nests = event.role != Role::Detached;
        LaneStack& stack = nests ? track.nested : track.detached;
        LaneStack::Open& open = stack.place(event.startNs, drawnEndOf(event));
        open.context = contexts_.enter(open.context, event, staging_.tracks[event.track].process);
        const auto row = static_cast<std::int64_t>(open.row);
        lane = laneOf(stack, open.row, EventKind::Range, event.track, nests ? row : -2 - row);
    }
    ranges_.push_back({{.lane = lane,
                        .startNs = event.startNs,
                        .durationNs = event.durationNs,
                        .name = contexts_.nameOf(event.name),
                        .stack = contexts_.stackOf(event.stack),
                        .open = event.durationNs == unknown}});
}

void EventSweep::addCall(const StagedEvent& event)
{
    Track& track = stateOf(event.track);
    const RowId name = contexts_.nameOf(event.name);
    std::string_view& category = categories_[event.name];
    if (category.empty()) {
        category = categoryOfCall(staging_.names[event.name]);
        database_.run("INSERT OR IGNORE INTO call_category VALUES(?, ?)", name, category);
    }
    const bool givesWork = category != "other" && category != "wait";
    const std::int64_t key = event.link != 0 ? keyOf(event.track, event.link) : givesWork ? -1 - added_ : 0;
    track.latestCall = givesWork ? key : track.latestCall;
    const std::size_t row = track.calls.place(event.startNs, drawnEndOf(event)).row;
    const RowId stack =
        event.stack != 0 ? contexts_.stackOf(event.stack) : contexts_.stackOf(track.nested.contextAt(event.startNs));
    calls_.push_back({{.lane = laneOf(track.calls, row, EventKind::Call, event.track, static_cast<std::int64_t>(row)),
                       .startNs = event.startNs,
                       .durationNs = event.durationNs,
                       .name = name,
                       .stack = stack,
                       .open = event.durationNs == unknown},
                      orNull(key),
                      event.amount});
}

std::pair<RowId, RowId> EventSweep::shapeAndName(Index shape)
{
    if (shapes_[shape].first == 0) {
        LaunchShape row = staging_.shapes[shape];
        const auto [kernel, isNew] = kernels_.try_emplace(row.kernel);
        if (const auto raw = static_cast<Index>(row.kernel); isNew) {
            // AMD's tools name a kernel by its descriptor.
            const std::string text = asUtf8(staging_.names[raw]);
            const bool isDescriptor = text.starts_with("_Z") && text.ends_with(".kd");
            const RowId name = catalogue_.name(demangle(text.substr(0, text.size() - (isDescriptor ? 3 : 0))));
            kernel->second = {
                database_.insert("INSERT INTO kernel VALUES(NULL, ?, ?, NULL)", name, catalogue_.name(text)), name};
        }
        row.kernel = kernel->second.first;
        shapes_[shape] = {catalogue_.shape(row), kernel->second.second};
    }
    return shapes_[shape];
}

DeviceEvent EventSweep::workEvent(const StagedEvent& event, EventKind kind, RowId name)
{
    Track& track = stateOf(event.track);
    LaneStack& stack = track.work.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(EventKind::Launch));
    const std::size_t row = stack.place(event.startNs, event.startNs + std::max<Nanoseconds>(event.durationNs, 0)).row;
    return {{.lane = laneOf(stack, row, kind, event.track, static_cast<std::int64_t>(row)),
             .startNs = event.startNs,
             .durationNs = event.durationNs,
             .name = name,
             .stack = contexts_.stackOf(event.stack),
             .call = keyOf(event.track, event.link != 0 ? event.link : std::exchange(track.nextLink, 0))}};
}

void EventSweep::addWork(const StagedEvent& event)
{
    constexpr std::array labels{"Copy",        "Host → device", "Device → host", "Device → device",
                                "Host → host", "Peer → peer"};
    constexpr std::array memories{"", "pageable", "pinned", "managed"};
    if (event.role == Role::Launch) {
        const auto [shape, name] = shapeAndName(event.detail);
        launches_.fresh.push_back({workEvent(event, EventKind::Launch, name), shape, 0,
                                   event.amount > 0 ? event.amount : unknown,
                                   staging_.shapes[event.detail].instrumented != 0});
        if (const LaunchEvent& launch = launches_.fresh.back(); launch.isInstrumented) {
            database_.run("INSERT INTO counted_launch(name, shape, start_ns, duration_ns, remark, has_counts) "
                          "VALUES(?, ?, ?, ?, 'Its counts are not in the imported file.', 0)",
                          name, shape, launch.startNs, launch.durationNs);
        }
    } else if (event.role == Role::Transfer) {
        const RowId name = catalogue_.name(labels.at(static_cast<std::size_t>(event.direction)) +
                                           std::string(event.hostMemory == HostMemory::Managed ? " (migration)" : ""));
        const RowId memory = event.hostMemory != HostMemory::Unknown
                                 ? catalogue_.name(memories.at(static_cast<std::size_t>(event.hostMemory)))
                                 : 0;
        transfers_.fresh.push_back({workEvent(event, EventKind::Transfer, name), event.amount, event.direction, memory,
                                    0, 0, rows_.devices[event.detail]});
    } else {
        operations_.fresh.push_back(
            {workEvent(event, EventKind::Operation, contexts_.nameOf(event.name)), event.amount, event.operation});
    }
}

/// Messages with one tag between two ranks arrive in order. A skewed clock can put a receipt before its sending.
void EventSweep::addMessage(const StagedEvent& event)
{
    const std::int64_t own = staging_.processes[staging_.tracks[event.track].process].rank;
    const bool isSend = event.role == Role::Send;
    const Channel channel{isSend ? own : event.detail, isSend ? event.detail : own, event.link};
    MessageEnd end{.isSend = isSend, .timeNs = event.startNs, .thread = orNull(rows_.tracks[event.track].thread)};
    if (isSend) {
        end.row = database_.insert(
            "INSERT INTO message(from_rank, to_rank, tag, bytes, thread, sent_ns) VALUES(?, ?, ?, ?, ?, ?)", own,
            std::int64_t{event.detail}, event.link & UINT32_MAX, event.amount, end.thread, end.timeNs);
    }
    std::deque<MessageEnd>& waiting = unmatched_[channel];
    if (waiting.empty() || waiting.front().isSend == isSend) {
        waiting.push_back(end);
        return;
    }
    const MessageEnd& receipt = isSend ? waiting.front() : end;
    database_.run("UPDATE message SET to_thread = ?, received_ns = ? WHERE id = ?", receipt.thread, receipt.timeNs,
                  std::max(end.row, waiting.front().row));
    waiting.pop_front();
    if (waiting.empty()) {
        unmatched_.erase(channel);
    }
}

const EventSweep::Cause* EventSweep::causeOf(std::int64_t key) const
{
    const auto flow = flows_.find(key);
    for (const auto& causes : causes_) {
        if (const auto found = causes.find(flow != flows_.end() ? flow->second : key); found != causes.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

template <typename Kind>
RowId EventSweep::appendHost(std::vector<Kind>& events)
{
    if (events.empty()) {
        return 0;
    }
    groupByLane(events);
    const RowId first = writer_.append(events);
    for (RowId id = first; const Kind& event : events) {
        if (event.open) {
            writer_.close(Kind::kind, id, event, runNs_);
        }
        ++id;
    }
    return first;
}

/// Where a device's clock is ahead, work comes before its call. So what finds no call waits for one more flush.
template <typename Kind>
void EventSweep::appendWork(Waiting<Kind>& waiting, bool isLast)
{
    std::vector<Kind> ready = std::exchange(waiting.retried, {});
    for (const Kind& event : waiting.fresh) {
        (isLast || event.call == 0 || causeOf(event.call) != nullptr ? ready : waiting.retried).push_back(event);
    }
    waiting.fresh.clear();
    for (Kind& event : ready) {
        const Cause* cause = causeOf(event.call);
        event.call = cause != nullptr ? cause->call : 0;
        event.stack = cause != nullptr && event.stack == 0 ? cause->stack : event.stack;
    }
    if (!ready.empty()) {
        writer_.append(ready);
    }
}

void EventSweep::flush(bool isLast)
{
    if (causes_[0].size() > recentCalls) {
        causes_[1] = std::exchange(causes_[0], {});
    }
    RowId id = appendHost(calls_);
    for (const CallEvent& call : calls_) {
        if (call.key != unknown) {
            causes_[0].try_emplace(call.key, Cause{id, call.stack}); // A driver's call may share its runtime call's.
        }
        ++id;
    }
    appendHost(ranges_);
    calls_.clear();
    ranges_.clear();
    appendWork(launches_, isLast);
    appendWork(transfers_, isLast);
    appendWork(operations_, isLast);
}

void EventSweep::finish()
{
    flush(true);
    writer_.saveTotals();
}

} // namespace warpline::formats
