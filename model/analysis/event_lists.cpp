#include "model/analysis/event_lists.h"

#include "devicedb/occupancy.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"
#include "model/core/progress.h"
#include "model/recording/integer_rows.h"
#include "model/timeline/search.h"

#include <fmt/core.h>

namespace warpline {
namespace {

constexpr std::int64_t rowsPerPage = 20'000;

struct ListSpec {
    const char* view;
    Column name;
    std::string nameValue;
    std::vector<Column> columns;
    std::string values;
};

ListSpec specOf(EventKind kind)
{
    const Column thread{"tid", phrase("Thread"), Unit::Index};
    const std::vector<Column> where{
        {"device", phrase("Device"), Unit::Index}, {"stream", phrase("Stream"), Unit::Index}, {"call", phrase("Call")}};
    const std::string whereValues =
        "v.device, v.stream, (SELECT n.text FROM call c JOIN name n ON n.id = c.name WHERE c.id = v.api_call_id), "
        "v.file, v.line";
    ListSpec spec;
    switch (kind) {
    case EventKind::Launch:
        spec = {"kernel_launches",
                {"name", phrase("Kernel"), Unit::Kernel},
                "v.name",
                {{"instrumented", phrase("Instrumented"), Unit::Flag, Audience::Programs},
                 {"grid", phrase("Grid")},
                 {"block", phrase("Block")},
                 {"threads", "", Unit::Count, Audience::Programs},
                 {"registers", "", Unit::Count, Audience::Programs},
                 {"shared_bytes", "", Unit::Bytes, Audience::Programs},
                 {"occupancy", "", Unit::Ratio, Audience::Programs}},
                fmt::format(
                    "v.instrumented, {}, {}, v.block_x * v.block_y * v.block_z, v.registers, v.shared_bytes, NULL, {}",
                    sizeSql("v.grid_"), sizeSql("v.block_"), whereValues)};
        break;
    case EventKind::Transfer:
        spec = {"transfers",
                {"name", phrase("Direction"), Unit::Term},
                "(SELECT n.text FROM transfer t JOIN name n ON n.id = t.name WHERE t.id = v.id)",
                {{"direction", "", Unit::Text, Audience::Programs},
                 {"bytes", phrase("Size"), Unit::Bytes},
                 {"bytes_per_second", phrase("Bandwidth"), Unit::BytesPerSecond}},
                "v.direction, v.bytes, CAST(1e9 * v.bytes / v.duration_ns AS INTEGER), " + whereValues};
        break;
    case EventKind::Call:
        spec = {"api_calls", {"name", phrase("Function")}, "v.name", {thread}, "v.tid, v.file, v.line"};
        break;
    default:
        return {"ranges", {"name", phrase("Range")}, "v.name", {thread}, "v.tid"};
    }
    if (kind != EventKind::Call) {
        spec.columns.insert(spec.columns.end(), where.begin(), where.end());
    }
    addSiteColumns(spec.columns, kind == EventKind::Launch ? phrase("Launched at") : phrase("Called at"));
    return spec;
}

void addOccupancies(Table& table, const Recording& recording)
{
    auto devices = recordedDevices(recording);
    const std::size_t threads = table.columnIndex("threads");
    const std::size_t device = table.columnIndex("device");
    for (Row& row : table.rows) {
        const auto number = [&row](std::size_t column) {
            const auto* value = std::get_if<std::int64_t>(&row.cells[column]);
            return value != nullptr ? std::min<std::int64_t>(*value, INT32_MAX) : -1;
        };
        const BlockResources block{number(threads), number(threads + 1),
                                   std::max<std::int64_t>(number(threads + 2), 0)};
        if (const Device& own = devices[number(device)];
            own.hasOccupancy() && block.threads > 0 && block.registers > 0) {
            row.cells[threads + 3] = occupancyOf(own, block).ratio;
        }
    }
}

Table tableOfRows(const Recording& recording, EventKind kind, std::span<const EventRow> rows)
{
    Database& database = recording.database();
    std::vector<std::int64_t> ids;
    std::ranges::transform(rows, std::back_inserter(ids), &EventRow::id);
    database.run("DELETE FROM chosen_event");
    database.run("INSERT INTO chosen_event SELECT NULL, c0 FROM integer_rows(?)", IntegerRows{ids, 1});
    const ListSpec spec = specOf(kind);
    std::vector<Column> columns{{"id", "", Unit::Index, Audience::Programs},
                                spec.name,
                                {"start_ns", phrase("Start"), Unit::Time},
                                {"duration_ns", phrase("Duration"), Unit::Duration}};
    columns.insert(columns.end(), spec.columns.begin(), spec.columns.end());
    Table table = tableFrom(database,
                            fmt::format("SELECT v.id, {}, v.start_ns, v.duration_ns, {}, v.id FROM chosen_event e "
                                        "CROSS JOIN {} v ON v.id = e.id ORDER BY e.position",
                                        spec.nameValue, spec.values, spec.view),
                            std::move(columns), {}, [kind](RowId id) { return Subject::event(kind, id); });
    if (kind == EventKind::Launch) {
        addOccupancies(table, recording);
        if (database.integer("SELECT 1 FROM counted_launch")) {
            table.columns[table.columnIndex("instrumented")].audience = Audience::All;
        }
    }
    return table;
}

RowSearch searchFor(const Recording& recording, const Filter& filter)
{
    RowSearch search{.range = filter.range, .order = filter.order};
    if (!filter.match.empty()) {
        search.names = namesContaining(recording, filter.match);
    }
    if (filter.kernel != 0) {
        const bool matches = !search.names || search.names->contains(filter.kernel);
        search.names = matches ? std::unordered_set{filter.kernel} : std::unordered_set<RowId>();
    }
    return search;
}

} // namespace

Table eventList(const Recording& recording, EventKind kind, const Filter& filter)
{
    RowSearch search = searchFor(recording, filter);
    search.most = filter.top ? *filter.top + 1 : SIZE_MAX;
    Table table = tableOfRows(recording, kind, firstRows(recording.database(), kind, search));
    keepTop(table, filter);
    return table;
}

void forEachPageOfEvents(const Recording& recording, EventKind kind, const Filter& filter,
                         const std::function<void(const Table&)>& use)
{
    Database& database = recording.database();
    RowSearch search = searchFor(recording, filter);
    const Totals totals = totalsIn(database, kind, filter.range);
    std::int64_t count = 0;
    for (const auto& [key, total] : totals.entries()) {
        count += !search.names || search.names->contains(key.name) ? total.count : 0;
    }
    count = std::min(count, filter.top.value_or(INT64_MAX));
    // In order of duration, each search may have to read every row, so it takes many pages at once.
    const bool byTime = filter.order == Order::Earliest || filter.order == Order::Latest;
    std::int64_t done = 0;
    do {
        search.most = std::min(count - done, byTime ? rowsPerPage : 100 * rowsPerPage);
        const std::vector<EventRow> rows = firstRows(database, kind, search);
        std::span left(rows);
        do {
            const auto page = left.first(std::min<std::size_t>(left.size(), rowsPerPage));
            use(tableOfRows(recording, kind, page));
            left = left.subspan(page.size());
            reportProgress(done += std::ssize(page), count);
        } while (!left.empty());
        search.after = rows.empty() ? std::nullopt : std::optional(rows.back());
    } while (search.after && done < count);
}

} // namespace warpline
