// A machine's OpenMP threads, over all its ranks, outnumber its processors. Those that wait then hold up those that
// work.
#include "advisor/rules/rules.h"

namespace warpline::rules {
namespace {

constexpr double leastShareOfRun = 0.1;

// A region may be run by other threads each time, so only those with most of its visits count as one team.
constexpr const char* machinesSql = R"sql(
WITH member AS (SELECT *, max(visits) OVER (PARTITION BY host, pid, file, line) AS most FROM regions WHERE kind = 'omp parallel'),
team AS (SELECT host, rank, pid, sum(2 * visits > most) AS threads, sum(wait_ns) AS wait_ns FROM member GROUP BY host, pid, file, line),
program AS (SELECT host, rank, max(threads) AS threads, sum(wait_ns) AS wait_ns FROM team GROUP BY host, rank)
SELECT host, count(*), sum(threads), max(threads), sum(wait_ns), value FROM program JOIN property ON key = 'processors:' || host
WHERE value > 0 GROUP BY host HAVING sum(threads) > value AND max(threads) > 1 ORDER BY sum(wait_ns) / value DESC LIMIT 1)sql";

} // namespace

std::vector<Advice> oversubscription(const Evidence& evidence)
{
    Query machine = evidence.recording().database().query(machinesSql);
    if (!machine.next() || evidence.recording().database().integer("SELECT 1 FROM thread_trial")) {
        return {};
    }
    const std::int64_t processors = std::max<std::int64_t>(machine.integer(5), 1);
    const std::int64_t each = std::max<std::int64_t>(processors / machine.integer(1), 1);
    const Nanoseconds gainNs = machine.integer(4) / processors;
    const Nanoseconds runNs = evidence.recording().facts().durationNs;
    if (gainNs < scaled(runNs, leastShareOfRun)) {
        return {};
    }
    Advice advice{.subjectName = "OMP_NUM_THREADS",
                  .current = machine.integer(3),
                  .suggested = each,
                  .gainNs = std::min(gainNs, runNs)};
    advice.isUpperBound = true;
    advice.change = {{"thread-count.set", "Set OMP_NUM_THREADS={0}.", {std::to_string(each)}}};
    advice.evidence = {{"thread-count.crowded",
                        "On {0}, {1} threads took turns on {2} processors. They waited for each other for {3} in all, "
                        "and a thread that waits mostly keeps its processor.",
                        {machine.text(0), formatCount(machine.integer(2)), formatCount(processors),
                         formatDuration(machine.integer(4))}}};
    return {advice};
}

} // namespace warpline::rules
