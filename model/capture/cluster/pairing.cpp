#include "model/capture/cluster/pairing.h"

#include "model/capture/verdict.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace warpline {
namespace {

constexpr const char* messagesFromEnds = R"sql(
INSERT INTO message
SELECT NULL, max(from_rank), max(to_rank), max(tag), coalesce(max(iif(is_receipt, NULL, bytes)), max(bytes)),
       max(iif(is_receipt, NULL, thread)), max(iif(is_receipt, NULL, time_ns)), max(iif(is_receipt, thread, NULL)),
       max(iif(is_receipt, time_ns, NULL)), max(communicator), key, max(iif(is_receipt, NULL, call)),
       max(iif(is_receipt, call, NULL)), max(posted_ns), max(blocks), max(probe_call)
FROM message_end GROUP BY key ORDER BY min(time_ns);
DELETE FROM message_end;
CREATE INDEX IF NOT EXISTS message_by_time ON message(sent_ns);
)sql";

// Each names a call, the kind of its wait, its thread, the time until which it could not end, and who it waited for.
constexpr std::array causes{
    "SELECT receive_call AS call, 0 AS kind, to_thread AS thread, sent_ns AS until_ns, thread AS cause FROM message",
    "SELECT probe_call AS call, 0 AS kind, to_thread AS thread, sent_ns AS until_ns, thread AS cause FROM message",
    // A small message is sent at once, however late its receiver is.
    "SELECT send_call AS call, 1 AS kind, thread, posted_ns AS until_ns, to_thread AS cause FROM message m CROSS JOIN "
    "call c "
    "ON c.id = send_call WHERE blocks AND posted_ns < c.start_ns + c.duration_ns",
    // In a query with one max(), SQLite takes the other columns from that row.
    "SELECT call, 2 AS kind, thread, until_ns, cause FROM collective e JOIN (SELECT key, max(entered_ns) AS until_ns, "
    "thread "
    "AS cause FROM collective WHERE pattern IN (0, 2) OR (pattern = 1 AND is_root) GROUP BY key) USING (key) "
    "WHERE pattern != 2 OR is_root"};

/// "3, 5–9 and 12", in part where that would be long.
std::string listOf(const std::set<std::int64_t>& ranks)
{
    constexpr std::size_t mostRuns = 16;
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;
    for (const std::int64_t rank : ranks) {
        if (runs.empty() || runs.back().second + 1 != rank) {
            runs.emplace_back(rank, rank);
        }
        runs.back().second = rank;
    }
    std::vector<std::string> parts;
    for (const auto& [first, last] : std::span(runs).first(std::min(runs.size(), mostRuns))) {
        parts.push_back(first == last ? std::to_string(first) : fmt::format("{}–{}", first, last));
    }
    return fmt::format("{}{}", fmt::join(parts, ", "), runs.size() > mostRuns ? ", …" : "");
}

} // namespace

void pairMessages(Database& database)
{
    if (database.integer("SELECT 1 FROM message_end")) {
        database.execute(messagesFromEnds);
    }
    for (const char* cause : causes) {
        database.execute(fmt::format(R"sql(
            INSERT INTO wait_state
            SELECT w.call, w.kind, w.thread, c.start_ns, min(w.until_ns - c.start_ns, coalesce(c.duration_ns, 0)) AS wait_ns, w.cause
            FROM ({}) w CROSS JOIN call c ON c.id = w.call WHERE wait_ns > 0 AND w.cause != w.thread ORDER BY w.call
            ON CONFLICT DO UPDATE SET kind = excluded.kind, wait_ns = excluded.wait_ns, cause = excluded.cause
            WHERE excluded.wait_ns > wait_ns)sql",
                                     cause));
    }
}

void judgeRanks(Database& database, Catalogue& catalogue)
{
    if (database.integer("SELECT 1 FROM rank_end")) {
        database.execute("INSERT OR REPLACE INTO property SELECT 'complete_but_for_ranks', value FROM property WHERE "
                         "key = 'complete' "
                         "UNION ALL SELECT 'warnings_but_for_ranks', coalesce(max(id), 0) FROM warning");
    }
    std::map<std::string, std::set<std::int64_t>> unfinished;
    std::set<std::int64_t> seen;
    for (Query ranks =
             database.query("SELECT p.rank, e.finalised, n.text FROM rank_end e JOIN process p ON p.id = e.process "
                            "LEFT JOIN name n ON n.id = e.in_call");
         ranks.next();) {
        seen.insert(ranks.integer(0));
        if (ranks.integer(1) == 0) {
            unfinished[ranks.text(2)].insert(ranks.integer(0));
        }
    }
    // The likely culprits come first: those that aborted, and those that the others were waiting for.
    if (const auto aborted = unfinished.extract("MPI_Abort")) {
        markIncomplete(catalogue, fmt::format("MPI_Abort was called by rank {}.", listOf(aborted.mapped())));
    }
    for (const auto& [call, ranks] : unfinished) {
        markIncomplete(
            catalogue,
            call.empty() ? fmt::format("MPI_Finalize was never reached by rank {}, which crashed, hung or was stopped "
                                       "outside MPI.",
                                       listOf(ranks))
                         : fmt::format("The run ended while rank {} waited in {}.", listOf(ranks), call));
    }
    std::set<std::int64_t> missing;
    const std::int64_t size =
        std::min<std::int64_t>(database.integer("SELECT max(world_size) FROM rank_end").value_or(0), 1 << 22);
    for (std::int64_t rank = 0; rank < size; ++rank) {
        if (!seen.contains(rank)) {
            missing.insert(rank);
        }
    }
    if (!missing.empty()) {
        markIncomplete(catalogue,
                       fmt::format("Nothing was recorded of rank {}. It failed at its start, or its machine cannot "
                                   "reach Warpline and the output's folder under the same paths.",
                                   listOf(missing)));
    }
}

} // namespace warpline
