// `warpline tune` has measured that the program is faster with another number of OpenMP threads.
#include "advisor/rules/rules.h"
#include "model/recording/database.h"

namespace warpline::rules {
namespace {

constexpr std::int64_t fewestRuns = 3;
constexpr double leastGain = 0.03;

/// Other work may have slowed a run or two, so only the five fastest must beat all of the original. An equally good
/// count does so by chance once in a hundred times at seven rounds. The mean rules out a count that often stalls.
bool isClearlyFaster(Database& database, std::int64_t threads)
{
    const auto answer =
        database.integer("WITH tried AS (SELECT duration_ns AS ns FROM thread_trial WHERE threads = ?) "
                         "SELECT (SELECT max(ns) FROM (SELECT ns FROM tried ORDER BY ns LIMIT 5)) < min(duration_ns) "
                         "AND (SELECT avg(ns) FROM tried) < avg(duration_ns) FROM thread_trial WHERE is_recorded_count",
                         threads);
    return answer == 1;
}

} // namespace

std::vector<Advice> threadCount(const Evidence& evidence)
{
    const Table trials = threadTrialsTable(evidence.recording(), {});
    const auto number = [&trials](std::size_t row, const char* key) {
        const auto* value = std::get_if<std::int64_t>(&trials.at(row, key));
        return value != nullptr ? *value : 0;
    };
    std::optional<std::size_t> original;
    std::optional<std::size_t> best;
    for (std::size_t row = 0; row < trials.rows.size(); ++row) {
        if (number(row, "runs") >= fewestRuns && trials.at(row, "failure").index() == 0) {
            original = number(row, "is_original") != 0 ? row : original;
            best = !best || number(row, "median_ns") < number(*best, "median_ns") ? row : best;
        }
    }
    if (!original || !isClearlyFaster(evidence.recording().database(), number(*best, "threads")) ||
        number(*best, "median_ns") > scaled(number(*original, "median_ns"), 1 - leastGain)) {
        return {};
    }
    Advice advice{.subjectName = "OMP_NUM_THREADS",
                  .current = number(*original, "threads"),
                  .suggested = number(*best, "threads"),
                  .basis = Basis::Measured,
                  .gainNs = number(*original, "median_ns") - number(*best, "median_ns")};
    advice.change = {{"thread-count.set", "Set OMP_NUM_THREADS={0}.", {std::to_string(number(*best, "threads"))}}};
    advice.evidence = {{"thread-count.times",
                        "The whole program took {0} that way, and {1} with {2}, as medians of {3} runs.",
                        {formatDuration(number(*best, "median_ns")), formatDuration(number(*original, "median_ns")),
                         std::to_string(number(*original, "threads")), std::to_string(number(*best, "runs"))}}};
    return {advice};
}

} // namespace warpline::rules
