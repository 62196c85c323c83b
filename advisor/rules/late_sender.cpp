// A rank waits in a receive for a message that has not been sent yet.
#include "advisor/rules/rules.h"
#include "model/analysis/sql_table.h"

#include <algorithm>

namespace warpline::rules {
namespace {

constexpr Nanoseconds leastWaitNs = 10'000'000;

// For each line that receives, the rank that waits longest there, and its longest wait.
constexpr std::string_view waitsByLine = R"sql(
SELECT max(waited), rank, waits, call, cause, stack, name
FROM (SELECT sum(w.wait_ns) AS waited, p.rank, count(*) AS waits, w.call, w.cause, c.stack, c.name, max(w.wait_ns),
             coalesce(s.file, -c.stack) AS file, s.line
      FROM wait_state w CROSS JOIN call c ON c.id = w.call LEFT JOIN stack s ON s.id = c.stack JOIN thread t ON t.id = w.thread
      JOIN process p ON p.id = t.process WHERE w.kind = 0 GROUP BY 9, s.line, c.name, p.id)
GROUP BY file, line, name
)sql";

} // namespace

std::vector<Advice> lateSender(const Evidence& evidence)
{
    const Recording& recording = evidence.recording();
    Database& database = recording.database();
    const Nanoseconds leastNs = std::max(leastWaitNs, scaled(recording.facts().durationNs, worthwhileShare));
    std::vector<Advice> found;
    for (Query line = database.query(waitsByLine); line.next();) {
        if (line.integer(0) < leastNs) {
            continue;
        }
        Advice& advice = found.emplace_back(Advice{
            .subjectName = recording.name(line.integer(6)),
            .subject = Subject::event(EventKind::Call, line.integer(3)),
            .stack = line.integer(5),
            .change = {{"late-sender.earlier", "Send this message earlier, or do other work before waiting for it."},
                       {"late-sender.how",
                        "Compute what goes to other ranks first, and send it with MPI_Isend before the rest."}},
            .evidence = {{"late-sender.waits",
                          "Calls in which rank {0} waited for a message that was not sent yet: {1}, for {2} in all.",
                          {line.text(1), formatCount(line.integer(2)), formatDuration(line.integer(0))}}},
            .gainNs = line.integer(0),
            .isUpperBound = true});
        Query sender = database.query(
            "SELECT from_rank, c.file, c.line FROM message m CROSS JOIN api_calls c ON c.id = m.send_call WHERE "
            "receive_call = ? AND c.file IS NOT NULL ORDER BY sent_ns DESC",
            line.integer(3));
        if (sender.next()) {
            advice.evidence.push_back(
                {"late-sender.sender",
                 "The longest wait was for rank {0}, which sends at {1}.",
                 {sender.text(0), formatCell(siteCell(sender.cell(1), sender.cell(2)), Unit::Site)}});
        }
    }
    return found;
}

} // namespace warpline::rules
