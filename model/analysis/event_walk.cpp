#include "model/analysis/event_walk.h"

#include "model/core/command_line.h"
#include "model/core/progress.h"
#include "model/recording/range_query.h"
#include "model/recording/schema.h"

#include <fmt/core.h>

namespace warpline {
namespace {

std::string walkSql(Database& database, TimeRange range, std::span<const EventKind> kinds)
{
    constexpr std::array columns{"NULL, NULL, NULL, NULL, NULL",
                                 "e.id, e.status, NULL, NULL, NULL",
                                 "e.call, e.graph_node, e.shape, NULL, NULL",
                                 "e.call, e.bytes, e.direction, e.host_memory, e.to_device",
                                 "e.call, e.bytes, e.kind, NULL, NULL",
                                 "NULL, NULL, NULL, NULL, NULL"};
    std::string sql = "SELECT * FROM (";
    for (const EventKind kind : kinds) {
        const auto number = static_cast<std::size_t>(kind);
        sql += fmt::format(
            "SELECT * FROM (SELECT {} AS kind, e.id, coalesce(l.thread, -l.stream) AS owner, e.start_ns, "
            "e.duration_ns, "
            "e.name, e.stack, l.depth, {} FROM {} e CROSS JOIN lane l ON l.id = e.lane WHERE {} LIMIT ?1) UNION ALL ",
            kind == EventKind::Construct ? 0 : number, columns.at(number), tableOf(kind),
            rowsInSql(database, kind, range, "e"));
    }
    return sql + "SELECT 5, id, thread, sent_ns, 0, 0, 0, 0, tag, bytes, to_rank, NULL, NULL FROM message WHERE thread "
                 "IS NOT NULL UNION ALL "
                 "SELECT 6, id, to_thread, received_ns, 0, 0, 0, 0, tag, bytes, from_rank, NULL, NULL FROM message "
                 "WHERE to_thread IS NOT NULL) "
                 "ORDER BY owner, start_ns, duration_ns DESC NULLS FIRST, kind, abs(depth), id";
}

/// The layers of one owner. Detached ranges have their own, so that nothing else nests in them.
class Layers {
public:
    /// Within what began last of all that hold it, or else on the first free layer.
    void place(WalkedEvent& event)
    {
        std::vector<Layer>& layers = kinds_.at(event.kind == WalkedKind::Detached ? 1 : 0);
        Layer* holder = nullptr;
        Layer* free = nullptr;
        for (Layer& layer : layers) {
            while (!layer.open.empty() && layer.open.back().toNs <= event.startNs) {
                layer.open.pop_back();
            }
            const bool holds = !layer.open.empty() && !event.isWork() && event.endNs <= layer.open.back().toNs;
            holder =
                holds && (holder == nullptr || layer.open.back().fromNs > holder->open.back().fromNs) ? &layer : holder;
            free = free == nullptr && layer.open.empty() ? &layer : free;
        }
        Layer& own = holder != nullptr ? *holder : free != nullptr ? *free : layers.emplace_back(Layer{count_++});
        event.layer = own.number;
        event.depth = own.open.size();
        own.open.push_back({event.startNs, event.endNs});
    }

private:
    struct Layer {
        std::size_t number;
        std::vector<TimeRange> open;
    };

    std::array<std::vector<Layer>, 2> kinds_{std::vector{Layer{0}}};
    std::size_t count_ = 1;
};

} // namespace

std::string EventOwner::title() const
{
    const std::string own = number != unknown ? ' ' + std::to_string(number) : "";
    if (isStream()) {
        return (device != unknown ? fmt::format("Device {}, stream", device) : "Stream") + own;
    }
    return number == unknown && !name.empty() ? name : "Thread" + own;
}

std::string EventOwner::processTitle() const
{
    return programNameOf(command) + (rank != unknown ? fmt::format(", rank {}", rank) : "");
}

std::vector<EventOwner> ownersOf(const Recording& recording)
{
    std::vector<EventOwner> owners;
    Query rows = recording.database().query(R"sql(
        SELECT o.key, p.id, p.pid, p.rank, o.number, o.device, p.host, p.command, o.name
        FROM (SELECT id AS key, process, tid AS number, NULL AS device, name FROM thread
              UNION ALL SELECT -id, process, number, device, '' FROM stream) o JOIN process p ON p.id = o.process
        ORDER BY p.rank, p.id, o.key < 0, o.device, o.number, o.key)sql");
    while (rows.next()) {
        owners.push_back({rows.integer(0), rows.integer(1), rows.integerOrUnknown(2), rows.integerOrUnknown(3),
                          rows.integerOrUnknown(4), rows.integerOrUnknown(5), rows.text(6), rows.text(7),
                          rows.text(8)});
    }
    return owners;
}

bool walkEvents(const Recording& recording, const std::function<void(const WalkedEvent&)>& use, TimeRange range,
                std::int64_t mostRead, std::span<const EventKind> kinds)
{
    Database& database = recording.database();
    const Nanoseconds runNs = recording.facts().durationNs;
    std::int64_t total = 0;
    bool isCut = false;
    for (const EventKind kind : kinds) {
        const std::int64_t count = countIn(database, kind, range);
        total += std::min(count, mostRead);
        isCut = isCut || count > mostRead;
    }
    Layers layers;
    RowId owner = 0;
    std::int64_t done = 0;
    for (Query row = database.query(walkSql(database, range, kinds), mostRead); row.next();
         reportProgress(++done, total)) {
        WalkedEvent event{static_cast<WalkedKind>(row.integer(0)),
                          row.integer(1),
                          row.integer(2),
                          row.integer(3),
                          row.integerOrUnknown(4),
                          0,
                          row.integer(5),
                          row.integer(6),
                          row.integer(8),
                          row.integerOrUnknown(9),
                          row.integer(10),
                          row.integer(11),
                          row.integerOrUnknown(12)};
        if (event.kind == WalkedKind::Range && row.integer(7) < 0) {
            event.kind = row.integer(7) == -1 ? WalkedKind::Mark : WalkedKind::Detached;
        }
        const Nanoseconds unendedNs = event.isWork() ? event.startNs : std::max(runNs, event.startNs);
        event.endNs = event.durationNs != unknown ? event.startNs + event.durationNs : unendedNs;
        if (std::exchange(owner, event.owner) != event.owner) {
            layers = {};
        }
        layers.place(event);
        use(event);
    }
    return isCut;
}

} // namespace warpline
