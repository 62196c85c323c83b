// The tables of ranks, of their messages and of their waits.
#include "model/analysis/ranks.h"

#include "model/analysis/owner_totals.h"
#include "model/analysis/sql_table.h"
#include "model/core/host_terms.h"
#include "model/core/language.h"

#include "model/recording/events.h"
#include <fmt/core.h>
#include <map>

namespace warpline {

std::vector<RankTime> rankTimesOf(const Recording& recording, const Filter& filter, bool& isCut)
{
    Database& database = recording.database();
    std::map<std::int64_t, RankTime> ranks;
    std::map<RowId, RankTime*> ofProcess;
    for (Query rows = database.query("SELECT id, rank, host FROM process WHERE rank IS NOT NULL"); rows.next();) {
        ofProcess[rows.integer(0)] =
            &ranks.try_emplace(rows.integer(1), RankTime{rows.integer(1), rows.text(2)}).first->second;
    }
    if (ranks.empty()) {
        return {};
    }
    StackReader texts(recording);
    const bool isNative = hasOwnerTotals(recording);
    std::map<RowId, Nanoseconds> inAnyMpiNs;
    for (const EventKind kind :
         {EventKind::Range, EventKind::Call, EventKind::Launch}) { // Other tools have MPI as ranges.
        for (const OwnerTotal& total : ownerTotalsOf(recording, kind, filter, isCut)) {
            RankTime* rank = ofProcess[total.process];
            const std::string& name = texts.name(total.name);
            if (rank != nullptr && kind == EventKind::Launch) {
                (isCommunicationKernel(name) ? rank->communicationKernelNs : rank->kernelNs) += total.totalNs;
            } else if (rank != nullptr && isMpiFunction(name) && (kind == EventKind::Call || !isNative)) {
                inAnyMpiNs[total.process] += total.totalNs;
                rank->mpiNs += name.starts_with("MPI_Init") ? 0 : total.totalNs;
                rank->sentBytes += total.amount;
                if (!name.starts_with("MPI_Init") && total.totalNs > rank->longestCallNs) {
                    std::tie(rank->longestCallName, rank->longestCallStack, rank->longestCallNs) =
                        std::tie(total.name, total.stack, total.totalNs);
                }
            }
        }
    }
    for (Query rows = database.query(
             "SELECT t.process, sum(c.total_ns) FROM call_total c JOIN call_path p ON p.id = c.path JOIN name n ON "
             "n.id = p.name JOIN thread t ON t.id = c.thread WHERE n.text GLOB 'MPI_*' AND n.text NOT GLOB 'MPI_Init*' "
             "GROUP BY 1");
         rows.next();) {
        if (RankTime* rank = ofProcess[rows.integer(0)]) {
            rank->mpiNs += rows.integer(1);
        }
    }
    for (Query rows = database.query("SELECT process, min(start_ns), max(end_ns) FROM lane l CROSS JOIN block b ON "
                                     "b.parent IS NULL AND b.lane = l.id "
                                     "WHERE l.kind = 1 AND l.depth = ? AND process IN (SELECT process FROM rank_end "
                                     "WHERE finalised) GROUP BY 1",
                                     runtimeDepth);
         rows.next();) {
        const Nanoseconds spanNs =
            std::min(rows.integer(2), filter.range.toNs) - std::max(rows.integer(1), filter.range.fromNs);
        if (RankTime* rank = ofProcess[rows.integer(0)]) {
            rank->workNs =
                std::max<Nanoseconds>(rank->workNs, 0) + std::max<Nanoseconds>(spanNs - inAnyMpiNs[rows.integer(0)], 0);
        }
    }
    for (Query rows =
             database.query("SELECT t.process, sum(wait_ns) FROM wait_state w JOIN thread t ON t.id = w.thread WHERE " +
                            inRangeSql("start_ns", filter) + " GROUP BY 1");
         rows.next();) {
        if (RankTime* rank = ofProcess[rows.integer(0)]) {
            rank->waitNs += rows.integer(1);
        }
    }
    std::vector<RankTime> times;
    times.reserve(ranks.size());
    for (auto& [number, rank] : ranks) {
        times.push_back(std::move(rank));
    }
    return times;
}

Table ranksTable(const Recording& recording, const Filter& filter)
{
    bool isCut = false;
    const auto ranks = rankTimesOf(recording, filter, isCut);
    const auto audienceOf = [&ranks](Nanoseconds RankTime::* part) {
        return std::ranges::any_of(ranks, [part](const RankTime& rank) { return rank.*part > 0; }) ? Audience::All
                                                                                                   : Audience::Programs;
    };
    Table table{.columns = {{"rank", phrase("Rank"), Unit::Index},
                            {"host", phrase("Machine")},
                            {"work_ns", phrase("Work"), Unit::Duration},
                            {"communication_ns", phrase("Communication"), Unit::Duration},
                            {"wait_ns", phrase("Waited"), Unit::Duration},
                            {"mpi_ns", "MPI", Unit::Duration, audienceOf(&RankTime::communicationKernelNs)},
                            {"nccl_ns", "NCCL", Unit::Duration, audienceOf(&RankTime::communicationKernelNs)},
                            {"kernel_ns", phrase("Kernels"), Unit::Duration, audienceOf(&RankTime::kernelNs)},
                            {"sent_bytes", phrase("Sent"), Unit::Bytes}},
                .note = isCut ? cutNote(filter) : noteOnMissingCalls(recording)};
    if (recording.database().integer("SELECT 1 FROM rank_end WHERE NOT finalised")) {
        table.note =
            phrase("Some ranks did not finish. The calls that never returned have no time, and are not in these sums.");
    }
    // Ranks may talk through a library that is not recorded.
    const bool isKnown = std::ranges::any_of(ranks, [](const RankTime& rank) { return rank.communicationNs() > 0; });
    const bool knowsCalls = hasOwnerTotals(recording) && recording.database().integer("SELECT 1 FROM rank_end");
    const bool knowsWaits = knowsCalls && !recording.facts().isProfile;
    for (const RankTime& rank : ranks) {
        table.rows.push_back({{rank.rank, rank.host, rank.workNs != unknown ? Cell(rank.workNs) : Cell(),
                               isKnown ? Cell(rank.communicationNs()) : Cell(), knowsWaits ? Cell(rank.waitNs) : Cell(),
                               rank.mpiNs, rank.communicationKernelNs, rank.kernelNs,
                               knowsCalls && !filter.limitsTime() ? Cell(rank.sentBytes) : Cell()}});
    }
    keepTop(table, filter);
    return table;
}

Table messagesTable(const Recording& recording, const Filter& filter)
{
    const bool hasTotals = !filter.limitsTime() && recording.database().integer("SELECT 1 FROM message_total");
    return tableFrom(recording.database(),
                     hasTotals ? "SELECT nullif(from_rank, -1), nullif(to_rank, -1), messages, bytes FROM message_total"
                               : "SELECT from_rank, to_rank, count(*), iif(count(bytes) = count(*), sum(bytes), NULL) "
                                 "FROM message WHERE " +
                                     inRangeSql("sent_ns", filter) + " GROUP BY 1, 2 ORDER BY 1, 2",
                     {{"from_rank", phrase("From rank"), Unit::Index},
                      {"to_rank", phrase("To rank"), Unit::Index},
                      {"messages", phrase("Messages"), Unit::Count},
                      {"bytes", phrase("Bytes"), Unit::Bytes}},
                     filter);
}

Table collectivesTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(recording.database(),
                     fmt::format(R"sql(
        SELECT n.text, m.text, count(DISTINCT key), count(DISTINCT thread), iif(count(bytes) = count(*), sum(bytes), NULL),
               sum(left_ns - entered_ns) AS total, min(call)
        FROM collective e LEFT JOIN name n ON n.id = e.name LEFT JOIN name m ON m.id = e.communicator WHERE {}
        GROUP BY e.name, e.communicator ORDER BY total DESC)sql",
                                 inRangeSql("entered_ns", filter)),
                     {{"name", phrase("Function")},
                      {"communicator", phrase("Communicator")},
                      {"operations", phrase("Calls"), Unit::Count},
                      {"ranks", phrase("Ranks"), Unit::Count},
                      {"bytes", phrase("Bytes"), Unit::Bytes},
                      {"total_ns", phrase("Total"), Unit::Duration}},
                     filter, [](RowId call) { return Subject::event(EventKind::Call, call); });
}

Table waitsTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"kind", phrase("Kind"), Unit::Term}, {"name", phrase("Function")}};
    addSiteColumns(columns, phrase("Called at"));
    columns.insert(columns.end(), {{"wait_ns", phrase("Waited"), Unit::Duration},
                                   {"waits", phrase("Calls"), Unit::Count},
                                   {"for_rank", phrase("Mostly for rank"), Unit::Index}});
    Table table =
        tableFrom(recording.database(),
                  fmt::format(R"sql(
        SELECT kind, name, file, line, sum(waited) AS total, sum(waits), for_rank, call, max(waited)
        FROM (SELECT kind, name, file, line, for_rank, sum(wait_ns) AS waited, count(*) AS waits, api_call_id AS call, max(wait_ns)
              FROM wait_states WHERE {} GROUP BY 1, 2, 3, 4, 5)
        GROUP BY 1, 2, 3, 4 ORDER BY total DESC)sql",
                              inRangeSql("start_ns", filter)),
                  std::move(columns), filter, [](RowId call) { return Subject::event(EventKind::Call, call); });
    table.note = noteOnMissingCalls(recording);
    return table;
}

} // namespace warpline
