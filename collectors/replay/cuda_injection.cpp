// Goes into a CUDA program that `warpline tune` runs again: gives its allocations guard bytes, stops it at each planned
// launch for the trials, and ends it after the last.
#include "collectors/cuda/allocations.h"
#include "collectors/cuda/driver_calls.h"
#include "collectors/replay/cuda_activity.h"
#include "collectors/replay/cuda_replay.h"
#include "collectors/replay/trial_runner.h"
#include "collectors/runtime/registry.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <unistd.h>
#include <utility>

namespace warpline::replay {
namespace {

namespace fs = std::filesystem;
using namespace collect::cuda;
using wire::JournalEntry;

constexpr CUpti_CallbackId maxCallbackId = 2048;
constexpr int mostIdleLaunches = 8;

struct Job {
    wire::TrialPlan plan;
    std::string journal;
    int idleLaunches = 0;
    bool isTimed = false;
};

struct State {
    std::mutex mutex; ///< Held through the trials, so that the program's other threads stop at their next call.
    std::array<CallKind, maxCallbackId> calls;
    std::vector<Job> jobs;
    CudaAllocations allocations;
    int activeCaptures = 0;
    bool hasSurfaces = false;
};

thread_local bool insideReplay = false;
thread_local std::uint64_t addedGuardBytes = 0;

bool isOver(const Job& job)
{
    return std::ranges::any_of(wire::readEntries<JournalEntry>(job.journal), &JournalEntry::ends);
}

bool takesGuard(Effect effect)
{
    return effect == Effect::AllocatesDevice || effect == Effect::AllocatesManaged || effect == Effect::AllocatesPinned;
}

/// The program is stopped before it has finished these files, so `tune` puts back those of the ordinary run.
void noteOpenFiles(const std::string& journal)
{
    std::error_code error;
    for (const auto& entry : fs::directory_iterator("/proc/self/fd", error)) {
        const int flags = fcntl(std::stoi(entry.path().filename()), F_GETFL);
        if (flags >= 0 && (flags & O_ACCMODE) != O_RDONLY && fs::is_regular_file(entry.path(), error)) {
            wire::appendEntry(journal, JournalEntry{.kind = JournalEntry::Kind::OpenFile}.with(
                                           fs::read_symlink(entry.path(), error).string()));
        }
    }
}

void perform(State& state, Job& job, const LaunchCall& launch)
{
    noteOpenFiles(job.journal);
    wire::appendEntry(job.journal, JournalEntry{.kind = JournalEntry::Kind::Started, .isOriginal = true});
    try {
        if (!launch.isPlain) {
            throw Obstacle("its launch is cooperative, or has attributes such as a cluster size");
        }
        if (state.hasSurfaces) {
            throw Obstacle("the program writes surfaces, which are not compared");
        }
        CudaReplay replay(launch, state.allocations);
        if (job.isTimed) {
            recheckTrials(replay, job.plan, job.journal);
        }
        const bool isRechecked = std::exchange(job.isTimed, job.isTimed || runTrials(replay, job.plan, job.journal));
        if (isRechecked || (job.isTimed && job.plan.hasLaterLaunch == 0)) {
            finishTrials(job.journal);
        } else if (!job.isTimed && ++job.idleLaunches == mostIdleLaunches) {
            throw Obstacle(idleLaunch);
        } else {
            job.plan.skippedLaunches = job.isTimed ? job.plan.skippedUntilRecheck : 0;
            wire::appendEntry(job.journal,
                              JournalEntry{.kind = JournalEntry::Kind::Postponed}.with(job.isTimed ? "" : idleLaunch));
        }
    } catch (const Fault&) {
        _exit(1);
    } catch (const std::exception& obstacle) {
        abandon(job.journal, obstacle.what());
    }
}

void onLaunch(State& state, const LaunchCall& launch, const char* name)
{
    const auto job = std::ranges::find_if(state.jobs, [&](const Job& candidate) {
        const wire::LaunchIdentity& wanted = candidate.plan.launch;
        return wanted.block == launch.block && wanted.items == launch.items() && name != nullptr &&
               wanted.kernel == wire::hashOfText(name);
    });
    if (job == state.jobs.end() || state.activeCaptures > 0) {
        return;
    }
    if (job->plan.skippedLaunches > 0) {
        --job->plan.skippedLaunches;
        return;
    }
    // Several ranks may come to the same launch, and trials side by side would slow each other.
    const wire::File turn(std::fopen((fs::path(job->journal).parent_path() / wire::turnName).c_str(), "ae"),
                          std::fclose);
    if (turn && flock(fileno(turn.get()), LOCK_EX) == 0 && !isOver(*job)) {
        perform(state, *job, launch);
    }
    std::erase_if(state.jobs, isOver);
    if (state.jobs.empty()) {
        _exit(0);
    }
}

void enter(State& state, const CallKind& kind, const CUpti_CallbackData& call)
{
    if (kind.effect == Effect::LaunchesKernel) {
        onLaunch(state, launchCallOf(kind, call), call.symbolName);
    } else if (takesGuard(kind.effect)) {
        auto& request = const_cast<cuMemAlloc_v2_params&>(parametersOf<cuMemAlloc_v2_params>(call));
        addedGuardBytes = request.bytesize > 0 ? guardBytesFor(request.bytesize) : 0;
        request.bytesize += addedGuardBytes;
    } else if (kind.effect == Effect::Frees) {
        state.allocations.erase(parametersOf<cuMemFree_v2_params>(call).dptr);
    }
    state.hasSurfaces = state.hasSurfaces || kind.name == "cuSurfObjectCreate";
}

/// That the driver heeds changed parameters is not documented, so the allocation's real size is asked for.
std::uint64_t confirmedGuardBytes(const Allocated& made)
{
    CUdeviceptr base = 0;
    std::size_t bytes = 0;
    const bool isConfirmed = callDriver("cuMemGetAddressRange_v2", &base, &bytes, CUdeviceptr{made.address}) &&
                             base + bytes >= made.address + made.bytes;
    return isConfirmed ? addedGuardBytes : 0;
}

void leave(State& state, const CallKind& kind, const CUpti_CallbackData& call)
{
    const bool succeeded = *static_cast<const CUresult*>(call.functionReturnValue) == CUDA_SUCCESS;
    if (kind.effect == Effect::EndsCapture || (kind.effect == Effect::BeginsCapture && succeeded)) {
        state.activeCaptures = std::max(state.activeCaptures + (kind.effect == Effect::EndsCapture ? -1 : 1), 0);
    } else if (succeeded && allocates(kind.effect) && state.activeCaptures == 0) {
        const Allocated made = allocatedBy(kind.effect, call);
        const bool guarded = takesGuard(kind.effect);
        if (made.address != 0 && made.memory != wire::Memory::Image) {
            state.allocations[made.address] = {
                {made.bytes - (guarded ? addedGuardBytes : 0), guarded ? confirmedGuardBytes(made) : 0},
                made.memory == wire::Memory::Pinned,
                call.context};
        }
    }
}

void onCallback(void* /*unused*/, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) noexcept
{
    if (insideReplay) {
        return;
    }
    insideReplay = true;
    try {
        auto& state = collect::immortal<State>();
        const std::lock_guard lock(state.mutex);
        if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
            CUcontext gone = static_cast<const CUpti_ResourceData*>(data)->context;
            std::erase_if(state.allocations, [gone](const auto& entry) { return entry.second.context == gone; });
        } else {
            const auto& call = *static_cast<const CUpti_CallbackData*>(data);
            (call.callbackSite == CUPTI_API_ENTER ? enter : leave)(state, state.calls.at(id), call);
        }
    } catch (...) {
        _exit(1);
    }
    insideReplay = false;
}

bool subscribe(State& state)
{
    CUpti_SubscriberHandle subscriber{};
    const bool subscribed = std::ranges::any_of(cuptiCandidates(), [&subscriber](const std::string& path) {
        return loadCupti(path).empty() && cupti.cuptiSubscribe(&subscriber, onCallback, nullptr) == CUPTI_SUCCESS;
    });
    for (CUpti_CallbackId id = 1; subscribed && id < maxCallbackId; ++id) {
        const char* name = nullptr;
        if (cupti.cuptiGetCallbackName(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) == CUPTI_SUCCESS && name != nullptr) {
            const CallKind& kind = state.calls[id] = classify(name);
            const bool wanted = kind.effect != Effect::None || kind.category == wire::CallCategory::Launch ||
                                kind.name == "cuSurfObjectCreate";
            cupti.cuptiEnableCallback(wanted ? 1 : 0, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id);
        }
    }
    return subscribed && startActivity() &&
           cupti.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                                     CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) == CUPTI_SUCCESS;
}

void begin(const char* folder)
{
    auto& state = collect::immortal<State>();
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".plan") {
            state.jobs.push_back({wire::readEntries<wire::TrialPlan>(entry.path()).at(0),
                                  fs::path(entry.path()).replace_extension(".journal")});
        }
    }
    std::erase_if(state.jobs, isOver);
    if (!subscribe(state)) {
        for (const Job& job : state.jobs) {
            abandon(job.journal, "CUPTI was not to be had when the program ran again");
        }
        _exit(1);
    }
}

} // namespace
} // namespace warpline::replay

extern "C" [[gnu::visibility("default")]] int InitializeInjection() // NOLINT(readability-identifier-naming)
{
    static std::once_flag once;
    try {
        if (const char* folder = secure_getenv(warpline::wire::plansVariable)) {
            std::call_once(once, warpline::replay::begin, folder);
        }
    } catch (...) {
        _exit(1);
    }
    return 1;
}
