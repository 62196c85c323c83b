#include "model/capture/cluster/part_copier.h"

#include "collectors/wire/counters.h"
#include "model/core/progress.h"
#include "model/recording/schema.h"

#include <fmt/core.h>

namespace warpline {
namespace {

constexpr std::size_t eventsPerBatch = 8192;

/// Small letters stand for rows that get new ids in their old order. The capitals N, D, F, R, S, O and X stand for
/// names, devices, files, frames, stacks, scopes and kernels' sources, which are stored once. B is a blob.
constexpr std::array<std::pair<char, std::string_view>, 15> ownRows{{{'m', "max(id) FROM memory_stream"},
                                                                     {'r', "max(id) FROM memory_trace"},
                                                                     {'n', "max(id) FROM counted_launch"},
                                                                     {'p', "max(id) FROM process"},
                                                                     {'t', "max(id) FROM thread"},
                                                                     {'x', "max(id) FROM context"},
                                                                     {'q', "max(id) FROM stream"},
                                                                     {'l', "max(id) FROM lane"},
                                                                     {'u', "max(id) FROM build"},
                                                                     {'k', "max(id) FROM kernel"},
                                                                     {'h', "max(id) FROM launch_shape"},
                                                                     {'a', "max(list) FROM argument"},
                                                                     {'b', "max(id) FROM buffer"},
                                                                     {'c', "max(id) FROM call"},
                                                                     {'w', "max(id) FROM call_path"}}};

struct WholeTable {
    std::string_view name;
    std::string_view columns;
};

constexpr std::array wholeTables{WholeTable{"call_category", "N."},
                                 WholeTable{"process", "p....."},
                                 WholeTable{"thread", "tp.."},
                                 WholeTable{"device_feature", "D.."},
                                 WholeTable{"context", "xp."},
                                 WholeTable{"context_device", "xD"},
                                 WholeTable{"stream", "qpDx.."},
                                 WholeTable{"lane", "l.ptq."},
                                 WholeTable{"build", "upST..X.."},
                                 WholeTable{"kernel", "kNNu"},
                                 WholeTable{"launch_shape", "hk.........."},
                                 WholeTable{"argument", "a.b."},
                                 WholeTable{"buffer", "bp..DbTTNS"},
                                 WholeTable{"copy_note", "c...."},
                                 WholeTable{"failed_launch", "ckD........"},
                                 WholeTable{"pause", "TT"},
                                 WholeTable{"trace_map", "...."},
                                 WholeTable{"call_path", "wwNF."},
                                 WholeTable{"call_field", "cN."},
                                 WholeTable{"rank_end", "p..N"},
                                 WholeTable{"counted_launch", "nNhDT.F..."},
                                 WholeTable{"uncounted_kernel", "N."},
                                 WholeTable{"instruction_count", "nN..F......."},
                                 WholeTable{"instruction_sample", "nN.NF.."},
                                 WholeTable{"hardware_count", "n...."},
                                 WholeTable{"unmoved_function", "N.NF.."},
                                 WholeTable{"probe_total", "N..N.NF.t..."},
                                 WholeTable{"probe_text", "tT."},
                                 WholeTable{"memory_stream", "m.B"},
                                 WholeTable{"memory_trace", "rtN..NF.......mB."},
                                 WholeTable{"memory_pattern", "r.....N.."},
                                 WholeTable{"memory_loop", "N.t."},
                                 WholeTable{"memory_thread", "t....."},
                                 WholeTable{"memory_sharers", "p..."},
                                 WholeTable{"memory_contention", "p.N...NF.F."}};

void bindCell(Query& insertion, const Cell& cell)
{
    if (const auto* real = std::get_if<double>(&cell)) {
        insertion.bindReal(*real);
    } else if (const auto* text = std::get_if<std::string>(&cell)) {
        insertion.bind(std::string_view(*text));
    } else {
        insertion.bind(cell.index() == 0 ? unknown : std::get<std::int64_t>(cell));
    }
}

} // namespace

std::int64_t PartCopier::mapped(char column, std::int64_t value) const
{
    if (value == unknown || column == '.') {
        return value;
    }
    if (column == 'T') {
        return corrected_(value);
    }
    if (column >= 'a') {
        return value != 0 ? value + offsets_.at(column) : 0;
    }
    const auto found = maps_.at(column).find(value);
    return found != maps_.at(column).end() ? found->second : 0;
}

void PartCopier::copyRows(std::string_view select, std::string_view into, std::string_view columns,
                          std::string_view onConflict)
{
    std::string sql = fmt::format("INSERT {} INTO {} VALUES(?", onConflict.empty() ? "OR IGNORE" : "", into);
    for (std::size_t column = 1; column < columns.size(); ++column) {
        sql += ", ?";
    }
    sql += onConflict.empty() ? ")" : ") ON CONFLICT DO UPDATE SET " + std::string(onConflict);
    for (Query rows = part_->query(select); rows.next();) {
        Query insertion = whole_.query(sql);
        for (int column = 0; const char letter : columns) {
            if (letter == '.' || rows.isNull(column)) {
                bindCell(insertion, rows.cell(column));
            } else {
                letter == 'B' ? insertion.bind(blobOf(rows.bytes(column)))
                              : insertion.bind(mapped(letter, rows.integer(column)));
            }
            ++column;
        }
        insertion.next();
    }
}

void PartCopier::mapSharedRows()
{
    const auto map = [this](char letter, std::string_view select, const auto& rowFor) {
        maps_.at(letter).clear();
        for (Query row = part_->query(select); row.next();) {
            const RowId own = rowFor(row);
            maps_.at(letter)[row.integer(0)] = own;
        }
    };
    const auto textOf = [](const Query& row, int column) {
        return row.isNull(column) ? std::nullopt : std::optional(row.text(column));
    };
    map('N', "SELECT id, text FROM name", [this](const Query& row) { return catalogue_.name(row.text(1)); });
    map('X', "SELECT id, text FROM kernel_source",
        [this](const Query& row) { return catalogue_.kernelSource(row.text(1)); });
    map('F', "SELECT id, path, newer_than_program, text FROM source_file", [&](const Query& row) {
        const auto known = whole_.integer("SELECT id FROM source_file WHERE path = ?", row.text(1));
        return known ? *known
                     : whole_.insert("INSERT INTO source_file VALUES(NULL, ?, ?, ?)", row.text(1), row.integer(2),
                                     textOf(row, 3));
    });
    // Two machines may each have a first device of the same name.
    map('D',
        "SELECT id, iif(identity LIKE '@%', '', '@' || (SELECT host FROM process) || '/') || identity, api, name FROM "
        "device",
        [&](const Query& row) {
            const auto known = whole_.integer("SELECT id FROM device WHERE identity = ?", row.text(1));
            return known ? *known
                         : whole_.insert("INSERT INTO device VALUES((SELECT count(*) FROM device), ?, ?, ?)",
                                         row.text(1), textOf(row, 2), textOf(row, 3));
        });
    map('O', "SELECT id, parent, type, name, detail FROM scope ORDER BY id", [this](const Query& row) {
        return whole_
            .integer(
                "INSERT INTO scope VALUES(NULL, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET parent = parent RETURNING id",
                mapped('O', row.integer(1)), row.text(2), row.text(3), row.text(4))
            .value_or(0);
    });
    map('R', "SELECT id, function, module, address, file, line, inlined FROM frame", [this](const Query& row) {
        std::array<std::int64_t, 6> values{};
        for (int column = 0; column < 6; ++column) {
            values.at(column) = mapped("NN.F.."[column], row.integerOrUnknown(column + 1));
        }
        return frames_.get(std::string(reinterpret_cast<const char*>(values.data()), sizeof(values)), [&] {
            return std::apply(
                [this](auto... each) {
                    return whole_.insert("INSERT INTO frame VALUES(NULL, ?, ?, ?, ?, ?, ?)", each...);
                },
                values);
        });
    });
}

void PartCopier::mapStacks()
{
    constexpr std::string_view heads = ".F.ON.";
    maps_.at('S').clear();
    std::vector<std::int64_t> values;
    for (Query row = part_->query(
             "SELECT site, file, line, scope, operator, backward, id FROM stack LEFT JOIN stack_scope ON stack = id");
         row.next();) {
        values.clear();
        for (int column = 0; const char letter : heads) {
            values.push_back(mapped(letter, row.integerOrUnknown(column++)));
        }
        for (Query frames =
                 part_->query("SELECT frame FROM stack_frame WHERE stack = ? ORDER BY position", row.integer(6));
             frames.next();) {
            values.push_back(mapped('R', frames.integer(0)));
        }
        maps_.at('S')[row.integer(6)] =
            stacks_.get(std::string(reinterpret_cast<const char*>(values.data()), blobOf(values).size()), [&] {
                const RowId stack =
                    whole_.insert("INSERT INTO stack VALUES(NULL, ?, ?, ?)", values[0], values[1], values[2]);
                if (values[5] != unknown) {
                    whole_.run("INSERT INTO stack_scope VALUES(?, ?, ?, ?)", stack, values[3], values[4], values[5]);
                }
                for (std::int64_t position = 0; const RowId frame : std::span(values).subspan(heads.size())) {
                    whole_.run("INSERT INTO stack_frame VALUES(?, ?, ?)", stack, position++, frame);
                }
                return stack;
            });
    }
}

void PartCopier::copyCatalogue()
{
    for (const auto& [table, columns] : wholeTables) {
        copyRows(fmt::format("SELECT * FROM {}", table), table, columns);
    }
    copyRows("SELECT * FROM line_count", "line_count", "nF..." + std::string(wire::counterNames.size(), '.'));
    copyRows("SELECT NULL, key, name, pattern, is_root, bytes, communicator, thread, call, entered_ns, left_ns FROM "
             "collective",
             "collective", "..N...NtcTT");
    copyRows(
        "SELECT key, 0, sent_ns, from_rank, to_rank, tag, bytes, communicator, thread, send_call, NULL, blocks, NULL "
        "FROM "
        "message "
        "WHERE sent_ns IS NOT NULL UNION ALL SELECT key, 1, received_ns, from_rank, to_rank, tag, bytes, communicator, "
        "to_thread, receive_call, posted_ns, 0, probe_call FROM message WHERE received_ns IS NOT NULL",
        "message_end", "..T....NtcT.c");
}

/// Batches are already in the writer's order, so the events keep theirs, and a call's id only moves by an offset.
template <typename Kind, typename Complete>
void PartCopier::copyEvents(const Complete& complete)
{
    const Nanoseconds endNs =
        corrected_(part_->integer("SELECT value FROM property WHERE key = 'duration_ns'").value_or(0));
    std::vector<Kind> batch;
    const auto flush = [&] {
        for (RowId id = batch.empty() ? 0 : events_.append(batch); const Kind& event : batch) {
            if (event.open) {
                events_.close(Kind::kind, id, event, endNs);
            }
            ++id;
        }
        batch.clear();
        throwIfCancelled();
    };
    for (Query row = part_->query(fmt::format("SELECT * FROM {}", tableOf(Kind::kind))); row.next();) {
        Kind event;
        event.lane = mapped('l', row.integer(1));
        event.startNs = corrected_(row.integer(2));
        event.durationNs = row.isNull(3) ? unknown : corrected_(row.integer(2) + row.integer(3)) - event.startNs;
        event.name = mapped('N', row.integer(4));
        event.stack = mapped('S', row.integer(5));
        event.open = !isDeviceWork(Kind::kind) && event.durationNs == unknown;
        if constexpr (isDeviceWork(Kind::kind)) {
            event.call = mapped('c', row.integer(6));
            event.sinceQueuedNs = row.integerOrUnknown(7);
            event.sinceSubmittedNs = row.integerOrUnknown(8);
        }
        complete(event, row);
        if (batch.size() == eventsPerBatch ||
            (!batch.empty() &&
             std::pair(event.lane, event.startNs) < std::pair(batch.back().lane, batch.back().startNs))) {
            flush();
        }
        batch.push_back(event);
    }
    flush();
}

void PartCopier::copyEvents()
{
    copyEvents<RangeEvent>([](RangeEvent&, const Query&) {});
    copyEvents<SampleEvent>([](SampleEvent&, const Query&) {});
    copyEvents<ConstructEvent>([](ConstructEvent& event, const Query& row) {
        event.waitNs = row.integer(6) == row.integer(3) ? event.durationNs : std::min(row.integer(6), event.durationNs);
    });
    copyEvents<CallEvent>([](CallEvent& event, const Query& row) {
        event.key = row.integerOrUnknown(6);
        event.status = row.integerOrUnknown(7);
    });
    const auto instrumented = instrumentedShapes(*part_);
    copyEvents<LaunchEvent>([&](LaunchEvent& event, const Query& row) {
        event.shape = mapped('h', row.integer(9));
        event.arguments = mapped('a', row.integer(10));
        event.graphNode = row.integerOrUnknown(11);
        event.isInstrumented = instrumented.contains(row.integer(9));
    });
    copyEvents<TransferEvent>([this](TransferEvent& event, const Query& row) {
        event.bytes = row.integerOrUnknown(9);
        event.direction = static_cast<Direction>(row.integer(10));
        event.hostMemory = mapped('N', row.integer(11));
        event.source = mapped('b', row.integer(12));
        event.target = mapped('b', row.integer(13));
        event.toDevice = mapped('D', row.integerOrUnknown(14));
    });
    copyEvents<OperationEvent>([this](OperationEvent& event, const Query& row) {
        event.bytes = row.integerOrUnknown(9);
        event.operation = static_cast<OperationKind>(row.integer(10));
        event.buffer = mapped('b', row.integer(11));
    });
    events_.saveTotals();
}

void PartCopier::copyTotals()
{
    const std::string sums =
        "count = count + excluded.count, timed = timed + excluded.timed, total_ns = total_ns + excluded.total_ns, "
        "min_ns = coalesce(min(min_ns, excluded.min_ns), min_ns, excluded.min_ns), "
        "max_ns = coalesce(max(max_ns, excluded.max_ns), max_ns, excluded.max_ns), ";
    for (const auto& [kinds, columns] :
         {std::pair{"= 0", "lNSw......."}, {"= 2", "lNSh......."}, {"NOT IN (0, 2)", "lNS........"}}) {
        copyRows(fmt::format("SELECT t.* FROM lane_total t JOIN lane l ON l.id = t.lane WHERE l.kind {}", kinds),
                 "lane_total", columns, sums + "amount = amount + excluded.amount");
    }
    copyRows("SELECT kind, name, stack, count, timed, total_ns, min_ns, max_ns, iif(kind = 1, 0, amount), 0 FROM "
             "lane_total t "
             "JOIN lane l ON l.id = t.lane WHERE NOT kept",
             "event_total", ".NS.......", sums + "bytes = bytes + excluded.bytes");
    copyRows("SELECT * FROM counter_total", "counter_total", ".tS.", "value = value + excluded.value");
    copyRows("SELECT * FROM message_total", "message_total", "....",
             "messages = messages + excluded.messages, bytes = bytes + excluded.bytes");
    copyRows("SELECT * FROM host_loop", "host_loop", "N..NNF..............",
             "entries = entries + excluded.entries, iterations = iterations + excluded.iterations");
    copyRows("SELECT * FROM host_instruction", "host_instruction", "N....F..",
             "executions = executions + excluded.executions");
    copyRows("SELECT * FROM loss", "loss", "..", "count = count + excluded.count");
}

void PartCopier::copy(Database& part, const Correction& corrected)
{
    part_ = &part;
    corrected_ = corrected;
    for (const auto& [letter, highest] : ownRows) {
        offsets_.at(letter) = whole_.integer(fmt::format("SELECT {}", highest)).value_or(0);
    }
    mapSharedRows();
    mapStacks();
    copyCatalogue();
    copyEvents();
    copyTotals();
}

} // namespace warpline
