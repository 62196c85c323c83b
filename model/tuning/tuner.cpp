#include "model/tuning/tuner.h"

#include "collectors/wire/spool_layout.h"
#include "model/capture/collectors.h"
#include "model/tuning/output_keeper.h"
#include "model/tuning/thread_trials.h"
#include "model/tuning/trial_process.h"
#include "model/tuning/trial_store.h"

#include <algorithm>
#include <csignal>
#include <fmt/core.h>
#include <set>

namespace warpline {
namespace {

namespace fs = std::filesystem;
using wire::JournalEntry;
using wire::Verdict;
using Kind = JournalEntry::Kind;
using Report = std::function<void(const std::string&)>;

constexpr Nanoseconds second = 1'000'000'000;
constexpr Nanoseconds timeForSetUp = 120 * second; // Compiling, and copying all memory.
constexpr Nanoseconds timeForBlock = 15 * second;
constexpr int slowestCandidate = 300;
constexpr int mostProcessesPerKernel = 8;

/// A private folder for snapshots, plans and journals.
class Scratch {
public:
    explicit Scratch(const Path& output)
    {
        std::error_code error;
        std::string name = fs::absolute(output.empty() ? "x" : output, error).parent_path() / "warpline-tune-XXXXXX";
        path_ = mkdtemp(name.data()) != nullptr ? name : "";
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch()
    {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

struct Job {
    HotKernel kernel;
    std::string stem; ///< Of its files.

    [[nodiscard]] std::string plan() const { return stem + ".plan"; }
    [[nodiscard]] std::string blocks() const { return stem + ".journal"; }
    [[nodiscard]] std::string devices() const { return stem + ".devices"; }
};

Journal read(const std::string& journal)
{
    return wire::readEntries<JournalEntry>(journal);
}

bool isOver(const std::string& journal)
{
    return std::ranges::any_of(read(journal), &JournalEntry::ends);
}

void abandon(const std::string& journal, std::string_view reason)
{
    wire::appendEntry(journal, JournalEntry{.kind = Kind::Abandoned}.with(reason));
}

/// Tells when a process has written nothing for longer than what it last started can take.
class Watch {
public:
    Watch(std::vector<std::string> journals, Nanoseconds launchNs, Nanoseconds betweenLaunchesNs)
        : journals_(std::move(journals)), launchNs_(launchNs), betweenLaunchesNs_(betweenLaunchesNs)
    {}

    bool operator()()
    {
        std::size_t entries = 0;
        Nanoseconds allowedNs = betweenLaunchesNs_;
        bool allOver = true;
        for (const std::string& path : journals_) {
            const Journal journal = read(path);
            entries += journal.size();
            allOver = allOver && std::ranges::any_of(journal, &JournalEntry::ends);
            if (!journal.empty() && journal.back().kind == Kind::Started) {
                const bool setsUp = journal.back().isOriginal || journal.back().text[0] != '\0';
                allowedNs = (setsUp ? timeForSetUp : timeForBlock) + (slowestCandidate * launchNs_);
            }
        }
        if (std::exchange(entries_, entries) != entries) {
            changedNs_ = wire::nowNs();
        }
        return allOver || wire::nowNs() - changedNs_ > allowedNs;
    }

private:
    std::vector<std::string> journals_;
    Nanoseconds launchNs_;
    Nanoseconds betweenLaunchesNs_;
    std::size_t entries_ = 0;
    Nanoseconds changedNs_ = wire::nowNs();
};

/// Puts the end of a process down to what it had started. False when it had started nothing.
bool blameLastStart(const std::string& path, TrialEnd end, Kind resultKind)
{
    const Journal journal = read(path);
    if (journal.empty() || journal.back().kind != Kind::Started) {
        return false;
    }
    JournalEntry entry = journal.back();
    entry.kind = resultKind;
    entry.verdict = end == TrialEnd::Stopped ? Verdict::TimedOut : Verdict::Faulted;
    if (entry.isOriginal) {
        abandon(path, end == TrialEnd::Stopped ? "its own launch did not end when it was replayed"
                                               : "its own launch faulted when it was replayed");
    } else {
        wire::appendEntry(path, entry);
    }
    return true;
}

/// Begins a job again. False if there is no earlier launch to try.
bool aimAtFirstLaunch(const Job& job)
{
    std::vector<wire::TrialPlan> plan = wire::readEntries<wire::TrialPlan>(job.plan());
    if (plan.empty() || plan[0].skippedLaunches == 0) {
        return false;
    }
    const Journal journal = read(job.blocks());
    // The first few may be warm-ups, so the second check stays at the typical launch if the program gets there.
    plan[0].skippedUntilRecheck = journal.empty() ? 0 : plan[0].skippedLaunches - 1;
    plan[0].skippedLaunches = 0;
    fs::remove(job.blocks());
    for (const JournalEntry& entry : journal) {
        if (entry.kind == Kind::OpenFile) {
            wire::appendEntry(job.blocks(), entry);
        }
    }
    fs::remove(job.plan());
    return wire::appendEntry(job.plan(), plan[0]);
}

bool retryUnreached(const Job& job)
{
    return read(job.blocks()).empty() && aimAtFirstLaunch(job);
}

/// In a timing loop only the first launch changes memory, since the others write what is there already.
bool retryIdle(const Job& job)
{
    const Journal journal = read(job.blocks());
    return std::ranges::count(journal, Kind::Postponed, &JournalEntry::kind) > 0 &&
           std::ranges::count(journal, Kind::Screened, &JournalEntry::kind) == 0 && aimAtFirstLaunch(job);
}

class Tuner {
public:
    Tuner(const TuneOptions& options, const Path& scratch, const Report& report)
        : options_(options), scratch_(scratch), report_(report)
    {}

    void run(const Path& path, fs::file_time_type startedAt)
    {
        std::vector<Job> cudaJobs;
        for (const Job& job : plan(path)) {
            if (job.kernel.obstacle.empty() && !job.kernel.isOpenCl) {
                cudaJobs.push_back(job);
                continue;
            }
            if (job.kernel.obstacle.empty() && !interrupted_) {
                report_(fmt::format("{}: trying {} blocks…", job.kernel.name, job.kernel.plan.candidateCount));
                replayBlocks(job);
                replayOnOtherDevices(job);
            }
            store(path, job);
        }
        if (!cudaJobs.empty() && !interrupted_) {
            runAgain(cudaJobs, startedAt);
        }
        for (const Job& job : cudaJobs) {
            store(path, job);
        }
    }

private:
    std::vector<Job> plan(const Path& path)
    {
        const auto recording = Recording::open(path);
        if (!recording) {
            throw DatabaseError(recording.error().message);
        }
        runNs_ = recording->facts().durationNs;
        std::vector<Job> jobs;
        for (HotKernel& kernel : findHotKernels(*recording, options_.kernels, scratch_)) {
            kernel.plan.budgetNs = options_.budgetNs;
            const fs::path folder = scratch_ / (kernel.isOpenCl ? "opencl" : "cuda");
            fs::create_directories(folder);
            jobs.push_back({std::move(kernel), folder / std::to_string(jobs.size())});
            if (jobs.back().kernel.obstacle.empty() &&
                !wire::appendEntry(jobs.back().plan(), jobs.back().kernel.plan)) {
                jobs.back().kernel.obstacle = "the disk is full";
            }
        }
        if (jobs.empty()) {
            report_(
                options_.kernels.empty()
                    ? "there is no kernel to tune."
                    : fmt::format("no kernel matches \"{}\". `warpline show kernels` lists them.", options_.kernels));
        }
        return jobs;
    }

    TrialEnd launch(const std::vector<std::string>& command, const Environment& environment, const Watch& watch)
    {
        const TrialEnd end = runDisposable(command, environment, watch);
        interrupted_ = interrupted_ || end == TrialEnd::Interrupted;
        return end;
    }

    TrialEnd replay(const Job& job, const std::string& journal, std::vector<std::string> words)
    {
        words.insert(words.begin(), CollectorFolder::realPath() / "warpline-replay-opencl");
        return launch(words, Environment::ofThisProcess(), Watch({journal}, job.kernel.group.medianNs, timeForSetUp));
    }

    void replayBlocks(const Job& job)
    {
        std::vector<std::string> words{"blocks", job.blocks(), job.plan()};
        words.insert(words.end(), job.kernel.snapshots.begin(), job.kernel.snapshots.end());
        for (int process = 1; !isOver(job.blocks()); ++process) {
            const TrialEnd end = replay(job, job.blocks(), words);
            if (interrupted_ || isOver(job.blocks())) {
                return;
            }
            if (!blameLastStart(job.blocks(), end, Kind::Screened) || process == mostProcessesPerKernel) {
                abandon(job.blocks(),
                        "the process that replays it failed; it needs libOpenCL.so.1 on the library path");
            }
        }
    }

    void replayOnOtherDevices(const Job& job)
    {
        for (bool goesOn = true; goesOn && !interrupted_ && !isOver(job.devices());) {
            const auto tried = std::ranges::count(read(job.devices()), Kind::Started, &JournalEntry::kind);
            const TrialEnd end = replay(job, job.devices(),
                                        {"devices", job.devices(), std::to_string(tried + 1), job.kernel.snapshots[0]});
            goesOn = !interrupted_ && blameLastStart(job.devices(), end, Kind::OnDevice);
        }
    }

    void runAgain(const std::vector<Job>& jobs, fs::file_time_type startedAt)
    {
        OutputKeeper outputs(options_.record.command, startedAt, scratch_);
        Environment environment = Environment::ofThisProcess();
        environment.set("CUDA_INJECTION64_PATH", CollectorFolder::realPath() / "libwarpline-replay-cuda.so");
        environment.set(wire::plansVariable, scratch_ / "cuda");
        std::vector<std::string> journals;
        std::ranges::transform(jobs, std::back_inserter(journals), &Job::blocks);
        const Nanoseconds launchNs =
            std::ranges::max(jobs, {}, [](const Job& job) { return job.kernel.group.medianNs; }).kernel.group.medianNs;

        report_("running the program again, as far as its CUDA launches. Its side effects up to there happen again.");
        bool goesOn = true;
        for (std::size_t process = 0; goesOn && process < mostProcessesPerKernel * jobs.size(); ++process) {
            const TrialEnd end =
                launch(options_.record.command, environment, Watch(journals, launchNs, timeForSetUp + (3 * runNs_)));
            bool faulted = false;
            for (const std::string& journal : journals) {
                faulted = (!interrupted_ && blameLastStart(journal, end, Kind::Screened)) || faulted;
            }
            const bool fellShort = !faulted && !interrupted_ && std::ranges::count_if(jobs, retryUnreached) > 0;
            const bool wereIdle = !interrupted_ && std::ranges::count_if(jobs, retryIdle) > 0;
            goesOn = (faulted || fellShort || wereIdle) && !std::ranges::all_of(journals, isOver);
            if (goesOn && faulted) {
                report_("a trial ended the process, so the program runs once more.");
            } else if (goesOn) {
                report_(fellShort ? "the program made fewer launches this time, so it runs once more."
                                  : "later launches change no memory, so the program runs once more for the first.");
            }
        }
        conclude(journals, outputs);
    }

    void conclude(const std::vector<std::string>& journals, OutputKeeper& outputs)
    {
        std::set<std::string> files;
        for (const std::string& path : journals) {
            std::string reason = "the program did not come to that launch when it ran again";
            for (const JournalEntry& entry : read(path)) {
                reason = entry.kind == Kind::Postponed ? entry.text.data() : reason;
                if (entry.kind == Kind::OpenFile) {
                    files.insert(entry.text.data());
                }
            }
            if (!interrupted_ && !isOver(path)) {
                wire::appendEntry(path,
                                  JournalEntry{.kind = reason.empty() ? Kind::Done : Kind::Abandoned}.with(reason));
            }
        }
        for (std::error_code ignored; const std::string& file : files) {
            if (!fs::equivalent(file, scratch_ / "cuda" / wire::turnName, ignored) && !outputs.restore(file)) {
                report_(
                    fmt::format("warning: the program was stopped while it wrote {}, which may be unfinished.", file));
            }
        }
    }

    void store(const Path& path, const Job& job)
    {
        Database database(path, Database::Mode::Write);
        database.execute("BEGIN");
        const std::string outcome = storeTrials(database, job.kernel, read(job.blocks()), read(job.devices()));
        database.execute("COMMIT");
        report_(job.kernel.name + ": " + outcome);
    }

    const TuneOptions& options_;
    const Path& scratch_;
    const Report& report_;
    Nanoseconds runNs_ = 0;
    bool interrupted_ = false;
};

} // namespace

RecordOutcome tune(const TuneOptions& options, const Report& report)
{
    if (auto error = checkKernelPattern(options.kernels)) {
        return {exit_status::badInput, std::move(*error)};
    }
    const Scratch scratch(options.record.output);
    if (scratch.path().empty()) {
        return {exit_status::badInput,
                Error{fmt::format("cannot write {}: {}. Choose another place with -o.",
                                  options.record.output.empty() ? "in this folder" : options.record.output.string(),
                                  systemError())}};
    }
    RecordOptions recordOptions = options.record;
    recordOptions.variables = {{wire::snapshotsVariable, scratch.path()},
                               {wire::snapshotKernelsVariable, options.kernels}};
    // The file system's own clock, which may be another machine's.
    const auto startedAt = fs::last_write_time(scratch.path());
    RecordOutcome outcome = record(recordOptions, report);
    const int signal = outcome.exitStatus - 128;
    if (!outcome.recording || signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGKILL) {
        if (outcome.recording) {
            report("the program was stopped, so nothing is tuned.");
        }
        return outcome;
    }
    try {
        // Without a list, threads are tried only where there is no kernel.
        if (!tryThreadCounts(options, *outcome.recording, outcome.exitStatus, report) || !options.threads.empty()) {
            Tuner(options, scratch.path(), report).run(*outcome.recording, startedAt);
        }
    } catch (const std::exception& error) {
        return {exit_status::ownFailure, Error{fmt::format("the trials failed: {}. {} has the ordinary run.",
                                                           error.what(), outcome.recording->string())}};
    }
    return outcome;
}

} // namespace warpline
