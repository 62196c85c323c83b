#include "views/timeline/timeline_content.h"

#include "model/core/function_name.h"
#include "model/core/terms.h"
#include "model/recording/schema.h"
#include "views/common/refresher.h"
#include "views/common/text.h"

namespace warpline {
namespace {

constexpr int pixelsPerPart = 3;
constexpr std::size_t mostArrows = 24;
constexpr std::size_t mostMessages = 400;
constexpr std::int64_t pixelsPerMessage = 4;
constexpr Nanoseconds narrowestNamedPixels = 8;

struct Request {
    std::vector<Lane> lanes;
    std::vector<std::pair<std::string, std::vector<RowId>>> devices;
    TimeWindow window;
    int pixels;
    bool forgetsRoots;
};

std::vector<TimelineItems::Arrow> arrowsOf(const Recording& recording, const Request& request,
                                           const TimelineItems& items)
{
    std::vector<TimelineItems::Arrow> arrows;
    std::size_t events = 0;
    for (const Lane& lane : request.lanes) {
        for (const Slice& item : isDeviceWork(lane.kind) ? items.byLane.at(lane.id) : std::span<const Slice>()) {
            events += item.count;
            if (events > mostArrows) {
                return {};
            }
            Query call =
                recording.database().query("SELECT c.lane, c.start_ns FROM " + std::string(tableOf(lane.kind)) +
                                               " e JOIN call c ON c.id = e.call WHERE e.id = ?",
                                           item.event);
            if (call.next()) {
                arrows.push_back({call.integer(0), call.integer(1), lane.id, item.startNs});
            }
        }
    }
    return arrows;
}

/// None where there would be too many to follow.
std::vector<TimelineItems::Arrow> messagesOf(const Recording& recording, const Request& request)
{
    Database& database = recording.database();
    std::vector<TimelineItems::Arrow> arrows;
    const bool isIndexed = database.integer("SELECT 1 FROM sqlite_schema WHERE name = 'message_by_time'").has_value();
    if (!isIndexed && database.integer("SELECT max(id) FROM message").value_or(0) > mostReadForAPane) {
        return arrows;
    }
    // Other tools' messages have no calls, and go from and to a thread's first row.
    Query rows = database.query(R"sql(
        SELECT coalesce((SELECT lane FROM call WHERE id = send_call), (SELECT min(l.id) FROM thread t JOIN lane l ON l.process = t.process AND l.thread = t.id WHERE t.id = m.thread)),
               sent_ns,
               coalesce((SELECT lane FROM call WHERE id = receive_call), (SELECT min(l.id) FROM thread t JOIN lane l ON l.process = t.process AND l.thread = t.id WHERE t.id = m.to_thread)),
               received_ns
        FROM message m WHERE sent_ns BETWEEN ?1 - (?2 - ?1) AND ?2 AND received_ns >= ?1 LIMIT ?3)sql",
                                request.window.fromNs, request.window.toNs, std::int64_t{mostMessages + 1});
    while (rows.next()) {
        arrows.push_back({rows.integer(0), rows.integer(1), rows.integer(2), rows.integer(3)});
    }
    if (arrows.size() > mostArrows) {
        const auto [first, last] = std::ranges::minmax(arrows, {}, &TimelineItems::Arrow::callNs);
        const Nanoseconds pixels =
            (last.callNs - first.callNs) / std::max<Nanoseconds>(request.window.lengthNs() / request.pixels, 1);
        arrows.resize(arrows.size() > mostMessages || pixels < pixelsPerMessage * std::ssize(arrows) ? 0
                                                                                                     : arrows.size());
    }
    return arrows;
}

TimelineItems itemsOf(LaneReader& reader, const Recording& recording, const Request& request)
{
    if (request.forgetsRoots) {
        reader.forgetRoots();
    }
    TimelineItems items;
    const Nanoseconds namedNs = request.window.lengthNs() / request.pixels * narrowestNamedPixels;
    for (const Lane& lane : request.lanes) {
        for (const Slice& item :
             items.byLane[lane.id] = reader.items(recording, lane.id, lane.kind, request.window, request.pixels)) {
            if (item.endNs - item.startNs >= namedNs && !items.names.contains(item.name)) {
                const std::string name = recording.name(item.name);
                const std::string shown = isDeviceWork(lane.kind) ? translatedTerm(name) : name;
                items.names[item.name] =
                    label(lane.kind == EventKind::Launch || lane.kind == EventKind::Sample ? shortName(name) : shown);
            }
        }
    }
    for (const auto& [key, lanes] : request.devices) {
        items.utilisation[key] =
            utilisationOf(reader, recording, lanes, request.window, request.pixels / pixelsPerPart);
    }
    items.arrows = arrowsOf(recording, request, items);
    items.messages = messagesOf(recording, request);
    return items;
}

Residency residencyIn(const Recording& recording, TimeWindow window)
{
    const Filter filter{.range = {window.fromNs, window.toNs}, .mostRead = mostReadForAPane / 2};
    for (const EventKind kind : {EventKind::Launch, EventKind::Transfer, EventKind::Operation}) {
        if (countIn(recording.database(), kind, filter.range) > *filter.mostRead) {
            return {};
        }
    }
    Residency residency{scopeOfStays(recording, filter)};
    forEachStay(recording, residency.scope, [&residency](const Stay& stay) {
        auto& stays = residency.byBuffer[stay.buffer];
        if (!stays.empty() && stays.back().location == stay.location) {
            stays.back().untilNs = stay.untilNs;
        } else {
            stays.push_back(stay);
        }
    });
    return residency;
}

} // namespace

TimelineContent::TimelineContent(Document& document, const TimelineGeometry& geometry)
    : geometry_(geometry), itemJob_(document.pointerWorker(), tr("Reading the timeline")),
      memoryJob_(document.curveWorker(), tr("Adding up device memory")),
      residencyJob_(document.curveWorker(), tr("Following buffers"))
{
    itemJob_.whenAborted = [this] { rootsAreStale_ = true; };
    itemJob_.whenEnded = [this] {
        if (std::exchange(fetchAgain_, false)) {
            fetch();
        }
        emit arrived();
    };
}

void TimelineContent::forget()
{
    rootsAreStale_ = memoryIsStale_ = residencyIsStale_ = true;
}

const MemoryCurve* TimelineContent::memoryOf(const Track& track) const
{
    const auto found = memory_.find({track.process, track.device});
    return found != memory_.end() ? &found->second : nullptr;
}

void TimelineContent::fetch()
{
    if (itemJob_.isBusy()) {
        fetchAgain_ = true;
        return;
    }
    Request request{.window = geometry_.window(),
                    .pixels = geometry_.eventArea().width(),
                    .forgetsRoots = std::exchange(rootsAreStale_, false)};
    std::set<Track::Type> shown;
    for (const bool pinned : {true, false}) {
        for (const TimelineRow& row : geometry_.visibleRows(pinned)) {
            request.lanes.insert(request.lanes.end(), row.lanes.begin(), row.lanes.end());
            shown.insert(row.track != nullptr ? row.track->type : Track::Type::Events);
            if (row.track != nullptr && row.track->type == Track::Type::Utilisation) {
                request.devices.emplace_back(row.track->key, row.track->lanes);
            }
        }
    }
    itemJob_.run(
        [reader = reader_, request](const Recording& recording) { return itemsOf(*reader, recording, request); },
        [this](TimelineItems items) { items_ = std::move(items); });
    if (shown.contains(Track::Type::Memory) && !memoryJob_.isBusy() && std::exchange(memoryIsStale_, false)) {
        memoryJob_.run(deviceMemoryOf, [this](MemoryCurves curves) {
            memory_ = std::move(curves);
            emit arrived();
            fetch();
        });
    }
    if (shown.contains(Track::Type::Residency) && !residencyJob_.isBusy()) {
        fetchResidency();
    }
}

void TimelineContent::fetchResidency()
{
    const TimeWindow window = geometry_.window();
    const TimeRange scope = residency_.scope;
    const bool isCovered = scope.fromNs <= window.fromNs && scope.toNs >= window.toNs;
    if (std::exchange(residencyIsStale_, false) || (!isCovered && residencyWindow_ != window)) {
        residencyWindow_ = window;
        residencyJob_.run([window](const Recording& recording) { return residencyIn(recording, window); },
                          [this](Residency residency) {
                              residency_ = std::move(residency);
                              fetch();
                          });
    }
}

} // namespace warpline
