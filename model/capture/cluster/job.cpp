#include "model/capture/cluster/job.h"

#include "collectors/wire/launcher.h"
#include "model/capture/cluster/merge.h"
#include "model/capture/cluster/parts_folder.h"
#include "model/capture/recovery.h"
#include "model/capture/run_folder.h"
#include "model/core/language.h"

#include <csignal>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>

namespace warpline {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Ranks that have not shown up by then may be writing to other outputs. One that is merely late adds itself later.
constexpr auto startingTime = 2s;
constexpr auto renewalInterval = 4s;

Path jobsPathFor(const Path& output)
{
    std::error_code ignored;
    return fs::absolute(output, ignored) += ".parts";
}

/// "name: 0 #part 1 #part ", for a recording that ranks have merged.
std::string jobOf(const Path& output)
{
    std::error_code ignored;
    const auto recording = fs::exists(output, ignored) ? Recording::open(output) : Error();
    return recording ? recording->database().text("SELECT value FROM property WHERE key = 'job'").value_or("") : "";
}

std::string markOf(const Path& part)
{
    return fmt::format("#{:x} ", std::hash<std::string>()(part.filename()));
}

/// What a merge that was killed has left: its draft, or parts that are in the output already.
void clearAfterKilledMerge(const PartsFolder& folder, const Path& output)
{
    std::error_code ignored;
    const std::string job = jobOf(output);
    for (const Path& part : folder.parts()) {
        if (job.find(markOf(part)) != std::string::npos) {
            fs::remove(Path(part).replace_extension(".awaited"), ignored);
            fs::remove(part, ignored);
        }
    }
    const std::string draft = output.filename().string() + ".merging-";
    for (const fs::directory_entry& entry : fs::directory_iterator(jobsPathFor(output).parent_path(), ignored)) {
        if (entry.path().filename().string().starts_with(draft)) {
            fs::remove(entry, ignored);
        }
    }
}

void removeIfDone(const PartsFolder& folder)
{
    if (std::error_code ignored;
        folder.awaited(false) == 0 && folder.parts().empty()) { // Else a late rank has just come.
        fs::remove_all(folder.path(), ignored);
        fs::remove(folder.path().parent_path(), ignored);
    }
}

/// The output's job, if it is this one and lacks all these ranks.
std::optional<std::string> earlierRanks(const Path& output, const std::string& job, const std::vector<int>& ranks)
{
    const std::string text = jobOf(output);
    const auto has = [&text](int rank) { return text.find(fmt::format(" {} ", rank)) != std::string::npos; };
    return text.starts_with(job + ':') && std::ranges::none_of(ranks, has) ? std::optional(text) : std::nullopt;
}

/// Returns the recording, or an empty path when the merging is another's.
Result<Path> mergeIfAllAreIn(const PartsFolder& folder, const Path& output, bool force)
{
    const Descriptor lock(open((folder.path() / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    flock(lock.get(), LOCK_EX);
    if (folder.awaited(false) > 0 || folder.parts().empty()) {
        return Path();
    }
    clearAfterKilledMerge(folder, output);
    const std::vector<Path> parts = folder.parts();
    if (parts.empty()) {
        removeIfDone(folder);
        return Path();
    }
    const std::string job = folder.path().filename();
    std::vector<int> ranks;
    std::ranges::transform(parts, std::back_inserter(ranks), PartsFolder::rankOf);
    const auto earlier = earlierRanks(output, job, ranks);
    MergeNotes notes{.job = earlier.value_or(job + ": "), .abandoned = folder.abandoned()};
    for (const Path& part : parts) {
        notes.job += fmt::format("{} {}", PartsFolder::rankOf(part), markOf(part));
    }
    std::vector<Path> inputs = parts;
    inputs.insert(inputs.begin(), earlier ? 1 : 0, output);
    std::error_code ignored;
    const Path target = earlier || force || !fs::exists(output, ignored) ? output : firstFreePath(output);
    if (const auto merged = mergeRecordings(inputs, target, notes); !merged) {
        return Error{
            fmt::format("{} The ranks' recordings stay in {}.", merged.error().message, folder.path().string())};
    }
    for (const Path& part : parts) {
        fs::remove(Path(part).replace_extension(".awaited"), ignored);
        fs::remove(part, ignored);
    }
    removeIfDone(folder);
    return target;
}

class Rank {
public:
    Rank(const RecordOptions& options, Path output, PlaceInJob place)
        : output_(std::move(output)), place_(place), force_(options.force), merges_(options.partsFolder.empty()),
          folder_(merges_ ? jobsPathFor(output_) / fmt::format("{:016x}", std::hash<std::string>()(wire::jobName()))
                          : options.partsFolder)
    {}

    Result<Path> announce()
    {
        std::error_code error;
        if (merges_ && !force_ && fs::exists(output_, error) &&
            !earlierRanks(output_, folder_.path().filename(), {place_.rank})) {
            return Error{fmt::format("{} already exists. Add --force to replace it, or choose another name with -o.",
                                     output_.string())};
        }
        std::string scratch = fs::temp_directory_path(error) / "warpline-rank-XXXXXX";
        if (error || mkdtemp(scratch.data()) == nullptr) {
            return Error{"cannot make a folder for this rank's spools. Set TMPDIR to one on this machine's own disk."};
        }
        local_ = Path(scratch) / "rank.warpline";
        for (int tries = 0; tries < 3 && !notice_; ++tries) { // A rank that merges early removes the folder.
            if (merges_ && (mkdir(folder_.path().parent_path().c_str(), 0700) == 0 || errno == EEXIST)) {
                mkdir(folder_.path().c_str(), 0700);
            }
            notice_ = folder_.announce(place_.rank, local_);
        }
        if (!notice_ && merges_) {
            const std::string cause = systemError();
            fs::remove(scratch, error);
            return Error{fmt::format("cannot write {}: {}. Choose with -o a place that all ranks see.",
                                     output_.string(), cause)};
        }
        return local_;
    }

    /// A launcher kills all ranks when one fails, recorders too. This process is outside its reach, and stands in.
    void startWatchdog()
    {
        std::array<int, 2> ends{};
        if (!notice_ || pipe2(ends.data(), O_CLOEXEC) != 0) {
            return;
        }
        if (const pid_t child = fork(); child != 0) {
            waitpid(child, nullptr, 0);
            close(ends[0]);
            lifeline_ = Descriptor(ends[1]);
            return;
        }
        if (setsid() < 0 || fork() != 0) {
            _exit(0);
        }
        dup2(ends[0], STDIN_FILENO);
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        closefrom(STDERR_FILENO + 1);
        watch();
    }

    Result<Path> handIn()
    {
        if (!notice_) {
            return Error{fmt::format("{} cannot be reached from this machine, so this rank's recording is {}. "
                                     "`warpline import` merges such files.",
                                     folder_.path().string(), local_.string())};
        }
        if (const auto delivered = PartsFolder::deliver(*notice_, local_); !delivered) {
            withdraw();
            return delivered.error();
        }
        while (merges_ && Clock::now() < startedAt_ + startingTime && folder_.awaited(false) == 0 &&
               !folder_.parts().empty() && std::ssize(folder_.parts()) < place_.size) {
            std::this_thread::sleep_for(20ms);
        }
        return merges_ ? mergeIfAllAreIn(folder_, output_, force_) : Path();
    }

    void withdraw()
    {
        std::error_code ignored;
        fs::remove(notice_.value_or(""), ignored);
        fs::remove(local_.parent_path(), ignored);
        if (merges_ && fs::remove(folder_.path(), ignored)) {
            fs::remove(folder_.path().parent_path(), ignored);
        }
    }

private:
    [[noreturn]] void watch()
    {
        const Path notice = notice_.value_or("");
        std::thread([notice] {
            for (;; std::this_thread::sleep_for(renewalInterval)) {
                PartsFolder::renew(notice);
            }
        }).detach();
        for (char byte = 0; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) {
        }
        try {
            for (int tries = 0; tries < 20 && !PartsFolder::isDelivered(notice); ++tries) {
                finishInterrupted(local_) ? static_cast<void>(handIn()) : std::this_thread::sleep_for(200ms);
            }
            std::error_code ignored;
            fs::remove(local_.parent_path(), ignored);            // Only if it is empty.
            if (merges_ && fs::exists(folder_.path(), ignored)) { // It may have died merging.
                static_cast<void>(mergeIfAllAreIn(folder_, output_, force_));
            }
        } catch (...) { // NOLINT(bugprone-empty-catch): there is nobody to tell, and the next open tries again
        }
        _exit(0);
    }

    Path output_;
    PlaceInJob place_;
    bool force_;
    bool merges_;
    PartsFolder folder_;
    Path local_;
    std::optional<Path> notice_;
    Descriptor lifeline_;
    Clock::time_point startedAt_ = Clock::now();
};

} // namespace

std::optional<PlaceInJob> placeInJob()
{
    for (const auto& [rank, size] : wire::rankVariables) {
        const PlaceInJob place{wire::countFrom(std::getenv(rank)), wire::countFrom(std::getenv(size))};
        if (place.rank >= 0 && place.size > 1 && place.rank < place.size) {
            return place;
        }
    }
    return std::nullopt;
}

RecordOutcome recordRank(const RecordOptions& options, const Path& output, PlaceInJob place,
                         const std::function<void(const std::string&)>& report)
{
    Rank rank(options, output, place);
    const auto local = rank.announce();
    if (!local) {
        return {exit_status::badInput, local.error()};
    }
    rank.startWatchdog();
    RecordOptions own = options;
    own.output = *local;
    own.live = false;
    own.isPart = true;
    RecordOutcome outcome = record(own, report);
    if (!outcome.recording) {
        if (outcome.exitStatus != exit_status::ownFailure) {
            rank.withdraw();
        }
        return outcome;
    }
    outcome.recording = rank.handIn();
    return outcome; // With the target's status in any case: a launcher would kill the other ranks for ours.
}

Result<bool> mergeInterruptedJobs(const Path& output)
{
    const Path jobs = jobsPathFor(output);
    if (struct stat status{};
        lstat(jobs.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
        return false;
    }
    std::error_code ignored;
    bool hasMerged = false;
    for (const fs::directory_entry& job :
         std::vector(fs::directory_iterator(jobs, ignored), fs::directory_iterator())) {
        const PartsFolder folder(job.path());
        for (const auto deadline = Clock::now() + 5s; folder.awaited(true) > 0; std::this_thread::sleep_for(50ms)) {
            if (Clock::now() > deadline) {
                return Error{phrase("{0} is still being recorded. Open it when `warpline record` has ended.", output)};
            }
        }
        const auto merged = mergeIfAllAreIn(folder, output, false);
        if (!merged) {
            return merged.error();
        }
        hasMerged = hasMerged || !merged->empty();
    }
    return hasMerged;
}

} // namespace warpline
