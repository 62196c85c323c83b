// The tables of memory traces: patterns, working sets, each thread's share, and what threads share.
#include "model/analysis/host/memory_use.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"
#include "model/core/units.h"
#include "model/memory/patterns.h"

#include <fmt/format.h>
#include <set>

namespace warpline {
namespace {

void noteIfPartial(Table& table, const Recording& recording)
{
    if (recording.database().integer(
            "SELECT 1 FROM memory_thread WHERE is_partial UNION ALL SELECT 1 FROM memory_trace WHERE "
            "kept < accesses")) {
        table.note =
            phrase("Some traces were stopped, only counted, or too large to follow, so sizes are lower bounds.");
    }
}

/// Adds the smallest level that would hold each row's working set.
void addFitsColumn(Table& table, const Recording& recording)
{
    const auto topology = recordedTopology(recording);
    const auto caches = topology ? topology->cacheBytes : std::vector<std::int64_t>();
    const std::size_t column = table.columnIndex("working_set_bytes");
    table.columns.push_back({"fits_in", phrase("Fits in"), Unit::Term});
    for (Row& row : table.rows) {
        const auto* bytes = std::get_if<std::int64_t>(&row.cells[column]);
        const auto level = std::ranges::lower_bound(caches, bytes != nullptr ? *bytes : 0);
        row.cells.push_back(caches.empty() || bytes == nullptr ? Cell()
                            : level != caches.end()            ? fmt::format("L{}", level - caches.begin() + 1)
                                                               : "memory");
    }
}

void addSharingRows(Table& table, const ThreadSharing& process, const char* level, std::span<const std::int64_t> groups)
{
    std::map<std::pair<std::int64_t, std::int64_t>, std::array<std::int64_t, 3>> sums;
    for (const auto& [loaders, storers, lines] : process.sharers) {
        std::map<std::int64_t, std::array<bool, 2>> uses; // Whether each group loads, and stores.
        for (const std::size_t thread : loaders) {
            uses[groups[thread]][0] = true;
        }
        for (const std::size_t thread : storers) {
            uses[groups[thread]][1] = true;
        }
        for (const auto& [one, first] : uses) {
            for (const auto& [other, second] : uses) {
                const std::array both{first[0] && second[0], first[1] && second[0], first[1] && second[1]};
                for (std::size_t kind = 0; kind < both.size() && one != other; ++kind) {
                    sums[{one, other}].at(kind) += both.at(kind) ? lines * static_cast<std::int64_t>(lineBytes) : 0;
                }
            }
        }
    }
    for (const auto& [pair, bytes] : sums) {
        table.rows.push_back({{level, process.pid, pair.first, pair.second, bytes[0], bytes[1], bytes[2]}});
    }
}

} // namespace

Table patternsTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"function", phrase("Function")}}};
    addSiteColumns(table.columns, phrase("Line"));
    table.columns.insert(table.columns.end(), {{"access", phrase("Access"), Unit::Term},
                                               {"bytes", phrase("Bytes"), Unit::Index},
                                               {"pattern", phrase("Pattern"), Unit::Term},
                                               {"trips_text", phrase("Trips"), Unit::Text, Audience::People},
                                               {"strides", "", Unit::Text, Audience::Programs},
                                               {"trips", "", Unit::Text, Audience::Programs},
                                               {"trips_vary", "", Unit::Flag, Audience::Programs},
                                               {"accesses", phrase("Accesses"), Unit::Count},
                                               {"hits", phrase("Hits"), Unit::Ratio},
                                               {"object", phrase("Object")},
                                               {"threads", "", Unit::Count, Audience::Programs},
                                               {"first_interval", "", Unit::Index, Audience::Programs},
                                               {"last_interval", "", Unit::Index, Audience::Programs},
                                               {"complete", "", Unit::Flag, Audience::Programs},
                                               {"address", "", Unit::Index, Audience::Programs}});
    for (const AccessPattern& one : accessPatterns(recording)) {
        const Cell line = one.line > 0 ? one.line : Cell();
        const bool isTraced = one.remark.empty() || one.remark == "stopped";
        for (const bool isStore : {false, true}) {
            if (isStore ? one.isStore : one.isLoad) {
                table.rows.push_back(
                    {{one.function, siteCell(one.path, line), one.path, line, isStore ? "store" : "load", one.bytes,
                      one.strides ? formatStrides(*one.strides)
                      : isTraced  ? "irregular"
                                  : one.remark,
                      fmt::format("{}{}", one.tripsVary && one.strides ? "≈ " : "", fmt::join(one.trips, " × ")),
                      one.strides ? *one.strides : Cell(), one.strides ? one.trips : Cell(),
                      std::int64_t{one.tripsVary ? 1 : 0}, one.accesses,
                      static_cast<double>(one.accesses) /
                          static_cast<double>(std::max<std::int64_t>(one.ofInstruction, 1)),
                      one.object, std::ssize(one.starts), isTraced ? one.firstInterval : Cell(),
                      isTraced ? one.lastInterval : Cell(), std::int64_t{one.remark.empty() ? 1 : 0}, one.address},
                     one.subject()});
            }
        }
        if (one.remark == "stopped") {
            table.note = phrase("Some traces stopped at their limit, so their hits add up to less than all.");
        }
    }
    keepTop(table, filter);
    addShortFunctions(table);
    return table;
}

Table workingSetsTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"function", phrase("Function")}};
    addSiteColumns(columns, phrase("Loop"));
    columns.insert(columns.end(), {{"threads", phrase("Threads"), Unit::Count},
                                   {"accesses", phrase("Accesses"), Unit::Count},
                                   {"accessed_bytes", phrase("Accessed"), Unit::Bytes},
                                   {"working_set_bytes", phrase("Working set"), Unit::Bytes},
                                   {"reuse", phrase("Reuse"), Unit::Real}});
    Table table =
        tableFrom(recording.database(),
                  "SELECT n.text, f.path, l.line, threads, accesses, moved, largest, 1.0 * moved / whole, (l.file << "
                  "32) + l.line FROM "
                  "(SELECT module, loop, count(*) AS threads, max(working_set_bytes) AS largest, "
                  "sum(working_set_bytes) AS whole FROM "
                  "memory_loop GROUP BY 1, 2) m JOIN (SELECT module, loop, sum(accesses) AS accesses, sum(accesses * "
                  "bytes) AS moved FROM "
                  "memory_trace GROUP BY 1, 2) USING (module, loop) JOIN host_loop l ON l.module = m.module AND "
                  "l.address = m.loop "
                  "LEFT JOIN name n ON n.id = l.name LEFT JOIN source_file f ON f.id = l.file ORDER BY accesses DESC",
                  columns, filter, lineSubject);
    addShortFunctions(table);
    addFitsColumn(table, recording);
    noteIfPartial(table, recording);
    return table;
}

Table accessesTable(const Recording& recording, const Filter& filter)
{
    Table table = tableFrom(
        recording.database(),
        "SELECT p.rank, p.pid, t.tid, number, cpu, 1.0 * (loads + stores) / sum(loads + stores) OVER (), loads, "
        "stores, bytes, "
        "working_set_bytes, shared_bytes, 1.0 * bytes / working_set_bytes FROM memory_thread m JOIN thread t ON t.id = "
        "m.thread "
        "JOIN process p ON p.id = t.process JOIN (SELECT thread, sum(accesses * is_load) AS loads, sum(accesses * "
        "is_store) AS "
        "stores, sum(accesses * bytes) AS bytes FROM memory_trace GROUP BY 1) USING (thread) ORDER BY p.id, number",
        {{"rank", "", Unit::Index, Audience::Programs},
         {"pid", phrase("Process"), Unit::Index},
         {"tid", "", Unit::Index, Audience::Programs},
         {"thread", phrase("Thread"), Unit::Index},
         {"cpu", phrase("CPU"), Unit::Index},
         {"share", phrase("Share"), Unit::Share},
         {"loads", phrase("Loads"), Unit::Count},
         {"stores", phrase("Stores"), Unit::Count},
         {"accessed_bytes", "", Unit::Bytes, Audience::Programs},
         {"working_set_bytes", phrase("Working set"), Unit::Bytes},
         {"shared_bytes", phrase("Of that shared"), Unit::Bytes},
         {"reuse", phrase("Reuse"), Unit::Real}},
        filter);
    addFitsColumn(table, recording);
    noteIfPartial(table, recording);
    return table;
}

Table sharingTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"kind", phrase("Kind"), Unit::Term},
                                {"object", phrase("Object")},
                                {"threads", phrase("Threads"), Unit::Count},
                                {"thread_numbers", "", Unit::Text, Audience::Programs}};
    addSiteColumns(columns, phrase("Store"));
    addSiteColumns(columns, phrase("Other access"), "other_");
    columns.insert(columns.end(), {{"lines", phrase("Cache lines"), Unit::Count},
                                   {"accesses", phrase("Contended ≈"), Unit::Count},
                                   {"function", "", Unit::Text, Audience::Programs},
                                   {"pid", "", Unit::Index, Audience::Programs}});
    Table table = tableFrom(recording.database(),
                            "SELECT iif(is_false, 'false-sharing', 'true-sharing'), o.text, 0, group_concat(threads, "
                            "''), f.path, line, g.path, other_line, "
                            "max(lines), sum(accesses), n.text, p.pid, (file << 32) + line FROM memory_contention c "
                            "JOIN process p ON p.id = c.process "
                            "LEFT JOIN name o ON o.id = object LEFT JOIN name n ON n.id = function LEFT JOIN "
                            "source_file f ON f.id = file LEFT JOIN "
                            "source_file g ON g.id = other_file GROUP BY p.id, is_false, object, function, file, line "
                            "ORDER BY is_false DESC, 10 DESC",
                            columns, filter, lineSubject);
    if (recording.database().integer("SELECT 1 FROM property WHERE key = 'sharing_is_partial'")) {
        table.note = phrase(
            "Threads share so many lines that only the instructions that return to them most often were searched.");
    }
    for (Row& row : table.rows) {
        const auto* list = std::get_if<std::string>(&row.cells[3]);
        const std::vector<std::int64_t> all = numbersIn(list != nullptr ? *list : "");
        const std::set<std::int64_t> numbers(all.begin(), all.end());
        row.cells[2] = std::ssize(numbers);
        row.cells[3] = std::vector(numbers.begin(), numbers.end());
    }
    return table;
}

Table sharingMatrixTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"level", phrase("Between"), Unit::Term},
                            {"pid", phrase("Process"), Unit::Index},
                            {"from", phrase("One"), Unit::Index},
                            {"to", phrase("Other"), Unit::Index},
                            {"load_load_bytes", phrase("Both load"), Unit::Bytes},
                            {"store_load_bytes", phrase("One stores, other loads"), Unit::Bytes},
                            {"store_store_bytes", phrase("Both store"), Unit::Bytes}}};
    const auto topology = filter.topology ? std::optional(*filter.topology) : recordedTopology(recording);
    for (const ThreadSharing& process : threadSharing(recording)) {
        addSharingRows(table, process, "threads", process.numbers);
        const auto places =
            topology ? process.placesOn(*topology, !filter.topology) : std::vector<const Topology::Cpu*>();
        for (const auto& [level, member] :
             {std::pair("sockets", &Topology::Cpu::socket), {"numa-nodes", &Topology::Cpu::node}}) {
            std::vector<std::int64_t> groups;
            std::ranges::transform(places, std::back_inserter(groups), member);
            places.empty() ? void() : addSharingRows(table, process, level, groups);
        }
    }
    noteIfPartial(table, recording);
    keepTop(table, filter);
    return table;
}

} // namespace warpline
