#include "model/tuning/thread_trials.h"

#include "collectors/wire/spool_layout.h"
#include "model/recording/database.h"
#include "model/tuning/trial_process.h"

#include <fmt/format.h>
#include <map>
#include <sched.h>
#include <set>

namespace warpline {
namespace {

constexpr int leastRounds = 3;
constexpr int mostRounds = 7;
constexpr Nanoseconds timeToHang = 60'000'000'000;

/// The powers of two, the steps halfway between them, and all processors.
std::set<std::int64_t> usualCounts()
{
    cpu_set_t allowed;
    const std::int64_t cpus = sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    std::set<std::int64_t> counts{cpus};
    for (std::int64_t count = 1; count < cpus; count *= 2) {
        for (const std::int64_t one : {count, count + (count / 2)}) {
            if (one < cpus && (one == count || 4 * one > cpus)) {
                counts.insert(one);
            }
        }
    }
    return counts;
}

} // namespace

bool tryThreadCounts(const TuneOptions& options, const Path& recording, int exitStatus,
                     const std::function<void(const std::string&)>& report)
{
    Database database(recording, Database::Mode::Write);
    const auto recorded =
        database.integer("SELECT max(threads) FROM (SELECT count(DISTINCT tid) AS threads FROM regions WHERE kind = "
                         "'omp parallel' GROUP BY pid, host)");
    if (!recorded || (options.threads.empty() && database.integer("SELECT 1 FROM kernel"))) {
        if (!options.threads.empty()) {
            report("--threads: the program ran no OpenMP parallel region, so there is no number of threads to tune.");
        }
        return false;
    }
    std::set<std::int64_t> counts =
        options.threads.empty() ? usualCounts() : std::set(options.threads.begin(), options.threads.end());
    counts.erase(*recorded);
    std::vector<std::int64_t> order(counts.rbegin(), counts.rend());
    order.push_back(*recorded); // Last, so that the files that stay are those of the user's own setting.
    report(fmt::format("running the program again with {} threads, {} to {} times each. Its side effects happen again.",
                       fmt::join(order, ", "), leastRounds, mostRounds));
    const Nanoseconds runNs = database.integer("SELECT value FROM property WHERE key = 'duration_ns'").value_or(0);
    const std::int64_t startNs = wire::nowNs();
    for (int round = 0; round < leastRounds || (round < mostRounds && wire::nowNs() - startNs < options.budgetNs);
         ++round) {
        std::map<std::int64_t, Nanoseconds> times;
        for (const std::int64_t threads : order) {
            Environment environment = Environment::ofThisProcess();
            if (threads != *recorded) {
                environment.set("OMP_NUM_THREADS", std::to_string(threads));
            }
            const Nanoseconds allowedNs = timeToHang + (10 * runNs * std::max<std::int64_t>(*recorded / threads, 1));
            const std::int64_t fromNs = wire::nowNs();
            int status = 0;
            const TrialEnd end = runDisposable(
                options.record.command, environment, [&] { return wire::nowNs() - fromNs > allowedNs; }, &status);
            const bool isGood = end == TrialEnd::Exited && status == exitStatus;
            times[threads] = isGood ? wire::nowNs() - fromNs : INT64_MAX;
            if (end == TrialEnd::Interrupted) {
                report("warning: the program was stopped in a trial, so files that it writes may be unfinished.");
                return true;
            }
            database.run("INSERT INTO thread_trial VALUES(?, ?, ?, ?)", threads,
                         std::int64_t{threads == *recorded ? 1 : 0}, isGood ? times[threads] : unknown,
                         isGood ? std::nullopt
                                : std::optional<std::string_view>(end == TrialEnd::Stopped ? "timed-out" : "faulted"));
        }
        // A count that takes twice the original's time will not win by being tried again.
        std::erase_if(order, [&](std::int64_t threads) {
            return threads != *recorded && (times[threads] == INT64_MAX || times[threads] / 2 > times[*recorded]);
        });
    }
    return true;
}

} // namespace warpline
