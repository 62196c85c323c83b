#include "advisor/schedule.h"

#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

constexpr Nanoseconds longestStartNs = 200'000;
constexpr int commonColumns = 12;

struct Limit {
    RowId events;
    Nanoseconds untilNs;
};

Query select(Database& database, EventKind kind, std::string_view columns, std::string_view joins, Limit limit)
{
    return database.query(fmt::format(R"sql(
        SELECT e.id, e.name, l.process, l.stream, s.device, e.start_ns, e.duration_ns, c.id, c.lane, e.stack,
               coalesce(c.start_ns, e.start_ns), c.duration_ns, {}
        FROM {} e CROSS JOIN lane l ON l.id = e.lane LEFT JOIN stream s ON s.id = l.stream
        LEFT JOIN call c ON c.id = e.call {} WHERE e.id <= ? AND e.start_ns < ?)sql",
                                      columns, tableOf(kind), joins),
                          limit.events, limit.untilNs);
}

Work commonPart(EventKind kind, const Query& row)
{
    return {kind,
            row.integer(0),
            row.integer(1),
            row.integer(2),
            row.integer(3),
            row.integerOrUnknown(4),
            row.integer(5),
            row.integer(5) + row.integer(6),
            {row.integer(7), row.integer(8), row.integer(9), row.integer(10), row.integer(10) + row.integer(11)}};
}

std::vector<Work> readWork(Database& database, Limit limit)
{
    std::vector<Work> work;
    for (Query rows = select(database, EventKind::Launch,
                             "h.kernel, e.arguments, h.items_x, h.items_y * h.items_z, e.graph_node, h.instrumented",
                             "LEFT JOIN launch_shape h ON h.id = e.shape", limit);
         rows.next();) {
        Work& launch = work.emplace_back(commonPart(EventKind::Launch, rows));
        launch.kernel = rows.integer(commonColumns);
        launch.arguments = rows.integer(commonColumns + 1);
        launch.items =
            static_cast<double>(rows.integer(commonColumns + 2)) * static_cast<double>(rows.integer(commonColumns + 3));
        launch.inGraph = !rows.isNull(commonColumns + 4);
        launch.isInstrumented = rows.integer(commonColumns + 5) != 0;
    }
    for (Query rows =
             select(database, EventKind::Transfer,
                    "e.direction, n.content, m.text = 'pageable', e.bytes, e.source, e.target, n.offset, "
                    "n.host_address, n.spent_ns",
                    "LEFT JOIN copy_note n ON n.call = e.call LEFT JOIN name m ON m.id = e.host_memory", limit);
         rows.next();) {
        Work& copy = work.emplace_back(commonPart(EventKind::Transfer, rows));
        copy.direction = static_cast<Direction>(rows.integer(commonColumns));
        copy.content = static_cast<Content>(rows.integer(commonColumns + 1));
        copy.isPageable = rows.integer(commonColumns + 2) != 0;
        copy.bytes = rows.integer(commonColumns + 3);
        copy.source = rows.integer(commonColumns + 4);
        copy.target = rows.integer(commonColumns + 5);
        copy.offset = rows.integerOrUnknown(commonColumns + 6);
        copy.hostAddress = rows.integerOrUnknown(commonColumns + 7);
        copy.hashingNs = rows.integer(commonColumns + 8);
    }
    for (Query rows = select(database, EventKind::Operation, "e.kind, e.buffer", "", limit); rows.next();) {
        if (const auto kind = static_cast<OperationKind>(rows.integer(commonColumns));
            kind != OperationKind::Synchronisation) {
            Work& operation = work.emplace_back(commonPart(EventKind::Operation, rows));
            operation.operation = kind;
            operation.target = rows.integer(commonColumns + 1);
        }
    }
    std::ranges::stable_sort(work, {}, &Work::startNs);
    return work;
}

std::vector<HostCall> readCalls(Database& database, std::string_view category, Limit limit)
{
    std::vector<HostCall> calls;
    Query rows = database.query(R"sql(
        SELECT id, lane, stack, start_ns, duration_ns FROM call
        WHERE id <= ? AND start_ns < ? AND name IN (SELECT g.name FROM call_category g JOIN name n ON n.id = g.name
                                                    WHERE g.category = ? AND n.text NOT LIKE '%StreamWaitEvent')
        ORDER BY start_ns)sql",
                                4 * limit.events, limit.untilNs, category);
    while (rows.next()) {
        calls.push_back(
            {rows.integer(0), rows.integer(1), rows.integer(2), rows.integer(3), rows.integer(3) + rows.integer(4)});
    }
    return calls;
}

Nanoseconds timeOfCallsStarting(const std::vector<HostCall>& calls, Nanoseconds fromNs, Nanoseconds toNs)
{
    Nanoseconds timeNs = 0;
    for (auto call = std::ranges::lower_bound(calls, fromNs, {}, &HostCall::startNs);
         call != calls.end() && call->startNs < toNs; ++call) {
        timeNs += std::min(call->endNs, toNs) - call->startNs;
    }
    return timeNs;
}

} // namespace

Schedule::Schedule(const Recording& recording, RowId mostEvents)
{
    Database& database = recording.database();
    cutAtNs = database.integer(R"sql(
        SELECT min(start_ns) FROM (SELECT start_ns FROM launch WHERE id = ?1 UNION ALL SELECT start_ns FROM transfer WHERE id = ?1
                                   UNION ALL SELECT start_ns FROM operation WHERE id = ?1))sql",
                               mostEvents + 1);
    const Limit limit{mostEvents, cutAtNs.value_or(INT64_MAX)};
    work = readWork(database, limit);
    waits = readCalls(database, "wait", limit);
    std::vector<HostCall> excused = readCalls(database, "build", limit);
    for (const Work& piece : work) {
        if (piece.hashingNs > 0) {
            excused.push_back({.startNs = piece.call.endNs, .endNs = piece.call.endNs + piece.hashingNs});
        }
    }
    std::ranges::sort(excused, {}, &HostCall::startNs);

    struct Progress {
        const Work* latest = nullptr;
        const Work* firstLaunch = nullptr;
        const Work* lastLaunch = nullptr;
        Nanoseconds idleNs = 0;
    };
    std::map<std::int64_t, Progress> devices;
    for (const Work& piece : work) {
        if (Progress& device = devices[piece.device]; piece.isLaunch()) {
            device.firstLaunch = device.firstLaunch != nullptr ? device.firstLaunch : &piece;
            device.lastLaunch = &piece;
        }
    }
    for (const Work& piece : work) {
        Progress& device = devices[piece.device];
        const Nanoseconds freeNs = device.latest != nullptr ? device.latest->endNs : piece.startNs;
        // Around a twin, the host prepares and reads its counters.
        if (device.firstLaunch != nullptr && &piece > device.firstLaunch && &piece <= device.lastLaunch &&
            piece.startNs > freeNs && !piece.isInstrumented && !device.latest->isInstrumented) {
            const Nanoseconds calledNs = std::clamp(piece.call.startNs, freeNs, piece.startNs);
            const Gap& gap = gaps.emplace_back(
                Gap{device.latest, &piece,
                    std::max<Nanoseconds>(calledNs - freeNs - timeOfCallsStarting(excused, freeNs, calledNs), 0),
                    std::min(piece.startNs - calledNs, longestStartNs)});
            device.idleNs += gap.hostNs + gap.startNs;
        }
        busyNs[piece.device] +=
            piece.isInstrumented ? 0 : std::max<Nanoseconds>(piece.endNs - std::max(piece.startNs, freeNs), 0);
        device.latest = piece.endNs >= freeNs ? &piece : device.latest;
        activeNs = std::max(activeNs, busyNs[piece.device] + device.idleNs);
    }
}

} // namespace warpline
