#include "model/capture/ingest/host_spans.h"

namespace warpline {
namespace {

// An end whose beginning was lost would otherwise wait for ever.
constexpr std::size_t maxEarlyEnds = 65536;

/// Ranges that do not nest go on the rows above a thread's nested ones, and marks on the row between.
std::int64_t depthOf(const wire::SpanBegin& record)
{
    if (record.kind == wire::SpanKind::ProcessRange) {
        return -2 - record.depth;
    }
    if (record.kind == wire::SpanKind::RuntimeCall) {
        return runtimeDepth + std::min<std::int64_t>(record.depth, -runtimeDepth - 1);
    }
    return record.kind == wire::SpanKind::Mark ? -1 : record.depth;
}

bool isCallKind(wire::SpanKind kind)
{
    return kind == wire::SpanKind::Call || kind == wire::SpanKind::RuntimeCall;
}

template <typename Kind>
Kind* closeAmong(std::vector<Kind>& events, std::int64_t key, Nanoseconds endNs)
{
    const auto found = std::find_if(events.rbegin(), events.rend(),
                                    [key](const Kind& event) { return event.key == key && event.open; });
    if (found == events.rend()) {
        return nullptr;
    }
    found->open = false;
    found->durationNs = std::max<Nanoseconds>(endNs - found->startNs, 0);
    return &*found;
}

} // namespace

HostSpans::HostSpans(Destination& destination, RowId process, CallIndex& index, const Unpaired& unpaired)
    : destination_(destination), process_(process), index_(index)
{
    for (const Open& span : unpaired.open) {
        open_[span.key] = span;
    }
    for (const wire::SpanEnd& early : unpaired.earlyEnds) {
        earlyEnds_[early.key] = early;
    }
}

HostSpans::Unpaired HostSpans::unpaired() const
{
    Unpaired state;
    for (const auto& [key, span] : open_) {
        state.open.push_back(span);
    }
    for (const auto& [key, early] : earlyEnds_) {
        state.earlyEnds.push_back(early);
    }
    return state;
}

void HostSpans::setThread(const wire::ChunkHeader& chunk)
{
    const std::string_view name(chunk.threadName.data(), strnlen(chunk.threadName.data(), chunk.threadName.size()));
    thread_ = destination_.catalogue.thread(process_, chunk.tid, name);
    outerCallLane_ = 0;
}

RowId HostSpans::laneFor(const wire::SpanBegin& record)
{
    const bool isOuterCall = record.kind == wire::SpanKind::Call && record.depth == 0;
    if (isOuterCall && outerCallLane_ != 0) {
        return outerCallLane_;
    }
    const RowId lane =
        destination_.catalogue.lane({.kind = isCallKind(record.kind) ? EventKind::Call : EventKind::Range,
                                     .process = process_,
                                     .thread = thread_,
                                     .depth = depthOf(record)});
    outerCallLane_ = isOuterCall ? lane : outerCallLane_;
    return lane;
}

RowId HostSpans::pathOf(const wire::SpanBegin& record, RowId name)
{
    if (record.kind != wire::SpanKind::ThreadRange) {
        return destination_.catalogue.callPath(0, name);
    }
    std::vector<RowId>& open = paths_[thread_];
    open.resize(record.depth);
    return open.emplace_back(destination_.catalogue.callPath(open.empty() ? 0 : open.back(), name));
}

void HostSpans::begin(const wire::SpanBegin& record)
{
    const bool isCall = isCallKind(record.kind);
    DefinitionResolver& resolver = destination_.resolver;
    const Event event{.lane = laneFor(record),
                      .startNs = destination_.sinceOrigin(record.timeNs),
                      .name = isCall ? resolver.callName(record.name, record.category) : resolver.name(record.name),
                      .stack = resolver.stack(record.stack),
                      .open = true};
    const auto key = static_cast<std::int64_t>(record.key);
    if (isCall) {
        calls_.push_back({event, key});
    } else {
        ranges_.push_back({event, key});
        ranges_.back().path = pathOf(record, event.name);
    }
    if (const auto early = earlyEnds_.empty() ? decltype(earlyEnds_)::node_type() : earlyEnds_.extract(record.key)) {
        end(early.mapped());
    }
}

void HostSpans::end(const wire::SpanEnd& record)
{
    const auto key = static_cast<std::int64_t>(record.key);
    const Nanoseconds endNs = destination_.sinceOrigin(record.timeNs);
    if (const auto node = open_.extract(key)) {
        const Open& span = node.mapped();
        close(span, std::max<Nanoseconds>(endNs - span.startNs, 0), endNs);
        if (span.isCall != 0) {
            destination_.database.run("UPDATE call SET status = ? WHERE id = ?", std::int64_t{record.status}, span.id);
        }
    } else if (CallEvent* call = closeAmong(calls_, key, endNs)) {
        call->status = record.status;
    } else if (closeAmong(ranges_, key, endNs) == nullptr && earlyEnds_.size() < maxEarlyEnds) {
        earlyEnds_[record.key] = record;
    }
}

void HostSpans::close(const Open& span, Nanoseconds durationNs, Nanoseconds drawnEndNs)
{
    destination_.events.close(span.isCall != 0 ? EventKind::Call : EventKind::Range, span.id,
                              {.lane = span.lane,
                               .startNs = span.startNs,
                               .durationNs = durationNs,
                               .name = span.name,
                               .stack = span.stack,
                               .path = span.path},
                              drawnEndNs);
}

template <typename Kind>
RowId HostSpans::append(std::vector<Kind>& events)
{
    if (events.empty()) {
        return 0;
    }
    const RowId first = destination_.events.append(events);
    remember(events, first);
    return first;
}

template <typename Kind>
void HostSpans::remember(const std::vector<Kind>& events, RowId first)
{
    RowId id = first;
    for (const Kind& event : events) {
        if (event.open) {
            // A key comes twice only when the first span's end was lost.
            if (const auto earlier = open_.extract(event.key)) {
                close(earlier.mapped(), unknown, earlier.mapped().startNs);
            }
            open_[event.key] = {event.key,
                                id,
                                event.lane,
                                event.name,
                                event.stack,
                                event.startNs,
                                Kind::kind == EventKind::Call ? 1 : 0,
                                event.path};
        }
        id += first != 0 ? 1 : 0;
    }
}

void HostSpans::flush()
{
    const auto countedCalls = destination_.takeCounted(calls_);
    remember(countedCalls, 0);
    index_.addCounted(countedCalls);
    remember(destination_.takeCounted(ranges_), 0);
    const RowId firstCall = append(calls_);
    index_.add(calls_, firstCall);
    append(ranges_);
    calls_.clear();
    ranges_.clear();
}

void HostSpans::abandonOpenSpans(Nanoseconds lastSeenNs)
{
    for (const auto& [key, span] : std::exchange(open_, {})) {
        close(span, unknown, lastSeenNs);
    }
}

} // namespace warpline
