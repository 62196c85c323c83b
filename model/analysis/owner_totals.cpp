#include "model/analysis/owner_totals.h"

#include "model/core/language.h"
#include "model/core/units.h"
#include "model/recording/events.h"
#include "model/recording/schema.h"
#include "model/symbols/call_site.h"

#include <fmt/core.h>

namespace warpline {

bool hasOwnerTotals(const Recording& recording)
{
    return recording.database().integer("SELECT 1 FROM lane_total").has_value();
}

std::vector<OwnerTotal> ownerTotalsOf(const Recording& recording, EventKind kind, const Filter& filter, bool& isCut)
{
    Database& database = recording.database();
    std::string source = "lane_total";
    if (filter.limitsTime() || !hasOwnerTotals(recording)) {
        const std::int64_t most = filter.mostRead.value_or(INT64_MAX);
        isCut = isCut || countIn(database, kind, filter.range) > most;
        source = fmt::format(
            "(SELECT lane, name, stack, 1 AS count, duration_ns AS total_ns, {} AS amount FROM {} e WHERE {} LIMIT {})",
            kind == EventKind::Construct  ? "wait_ns"
            : kind == EventKind::Transfer ? "bytes"
                                          : "0",
            tableOf(kind), rowsInSql(database, kind, filter.range, "e"), most);
    }
    std::vector<OwnerTotal> totals;
    Query rows = database.query(
        fmt::format("SELECT coalesce(l.thread, -l.stream), l.process, t.name, t.stack, sum(t.count), sum(t.total_ns), "
                    "sum(t.amount), sum(t.count * (l.depth >= {1})), sum(t.total_ns * (l.depth >= {1})) FROM {0} t "
                    "JOIN lane l ON l.id = t.lane WHERE l.kind = ? GROUP BY 1, 3, 4",
                    source, leadingDepth),
        kind);
    while (rows.next()) {
        totals.push_back({rows.integer(0), rows.integer(1), rows.integer(2), rows.integer(3), rows.integer(4),
                          rows.integer(5), rows.integer(6), rows.integer(7), rows.integer(8)});
    }
    return totals;
}

std::string noteOnMissingCalls(const Recording& recording)
{
    const bool lacksSome = recording.database()
                               .integer("SELECT 1 FROM property WHERE key = 'capture_range' AND value != '' UNION ALL "
                                        "SELECT 1 FROM pause UNION ALL "
                                        "SELECT 1 FROM event_total WHERE kind = 1 AND first_event = 0")
                               .has_value();
    return lacksSome && !recording.facts().isProfile
               ? phrase("A filter, a range or a pause left calls out. Their waits are missing here, and their time may "
                        "count as work.")
               : "";
}

std::string cutNote(const Filter& filter)
{
    return phrase("Only the first {0} events of each kind were read. Select a shorter range, or use `warpline show`.",
                  formatCount(filter.mostRead.value_or(0)));
}

const StackReader::Stack& StackReader::stack(RowId id)
{
    const auto [place, isNew] = stacks_.try_emplace(id);
    if (!isNew) {
        return place->second;
    }
    Stack& stack = place->second;
    Query rows = recording_.database().query(
        "SELECT r.id, r.function, r.module, r.address, r.file, r.line, r.inlined, s.position IS c.site FROM stack c "
        "CROSS JOIN "
        "stack_frame s ON s.stack = c.id CROSS JOIN frame r ON r.id = s.frame WHERE c.id = ? ORDER BY s.position",
        id);
    while (rows.next()) {
        stack.site = rows.integer(7) != 0 ? stack.frames.size() : stack.site;
        stack.frames.push_back({rows.integer(0), rows.integer(1), rows.integer(2), rows.integerOrUnknown(3),
                                rows.integer(4), rows.integer(5), rows.integer(6) != 0});
    }
    return stack;
}

const std::string& StackReader::name(RowId id)
{
    const auto [place, isNew] = names_.try_emplace(id);
    return isNew && id != 0 ? place->second = recording_.name(id) : place->second;
}

const std::string& StackReader::path(RowId file)
{
    const auto [place, isNew] = paths_.try_emplace(file);
    return isNew ? place->second =
                       recording_.database().text("SELECT path FROM source_file WHERE id = ?", file).value_or("")
                 : place->second;
}

std::string StackReader::titleOf(const StackFrame& frame)
{
    return frame.function != 0 ? name(frame.function) : namelessCodeIn(name(frame.module));
}

bool StackReader::isWarplines(const StackFrame& frame)
{
    return name(frame.module).find("/libwarpline-") != std::string::npos;
}

} // namespace warpline
