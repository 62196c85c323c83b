// The collector's entry point, which the driver calls from cuInit, and its hand-over to a program that wants CUPTI.
#include "collectors/cuda/activity_buffers.h"
#include "collectors/cuda/activity_records.h"
#include "collectors/cuda/calls.h"
#include "collectors/cuda/counters/counting.h"
#include "collectors/cuda/counters/held_launches.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/import_watch.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/pytorch/autograd.h"
#include "collectors/runtime/spool.h"
#include "collectors/runtime/ticker.h"

#include <chrono>
#include <dlfcn.h>
#include <mutex>
#include <thread>

namespace warpline::collect::cuda {
namespace {

CUpti_SubscriberHandle subscriber;
std::atomic<bool> ownsCupti;
std::atomic<bool> flushing;
std::atomic<bool> handedOver;

std::uint64_t timestamp()
{
    if (!handedOver.load(std::memory_order_relaxed)) {
        return wire::nowNs();
    }
    // The callback cannot be removed, so the next user is given CUPTI's default clock.
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void reportConflict(const std::string& consequence)
{
    countLoss(wire::Loss::CuptiConflict);
    warn("The program uses CUPTI itself (as torch.profiler does), and CUPTI serves one tool at a time. " + consequence +
         " Turn the program's own profiler off to record all of it.");
}

void tick()
{
    flushing = true;
    if (ownsCupti) {
        flushBetweenMeasurements();
    }
    flushing = false;
}

void finish()
{
    if (!ownsCupti) {
        return;
    }
    flushEverything();
    releaseHeldLaunches();
    setMayHoldEvents(false);
    const bool explained = control().losses[static_cast<std::size_t>(wire::Loss::CuptiDropped)] > 0;
    if (missingKernels() > 0 && !explained) {
        warn("CUPTI gave no record of " + std::to_string(missingKernels()) +
             " launches. Another user of CUPTI in the program may have taken them, or the device may have faulted.");
    }
}

/// The program must run as it does alone, so its profiler wins.
void handOver()
{
    if (!ownsCupti.exchange(false)) {
        return;
    }
    while (flushing) {
        std::this_thread::yield();
    }
    stopActivity();
    cupti.cuptiUnsubscribe(subscriber);
    handedOver = true;
    setMayHoldEvents(false);
    reportConflict("Warpline recorded CUDA until that profiler started, and then gave way.");
}

// CUPTI_CB_DOMAIN_STATE and CUPTI_CBID_STATE_FATAL_ERROR, which the first headers of CUDA 12 lack.
constexpr auto stateDomain = static_cast<CUpti_CallbackDomain>(6);
constexpr CUpti_CallbackId fatalError = 1;

/// After a fatal error CUPTI detaches itself, and would otherwise just fall silent.
void dispatch(void* unused, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) noexcept
{
    if (domain != stateDomain) {
        onCallback(unused, domain, id, data);
    } else if (id == fatalError && ownsCupti.exchange(false)) {
        shielded([data] {
            countLoss(wire::Loss::CuptiUnavailable);
            warn("CUPTI stopped with " + describe(*static_cast<const CUptiResult*>(data)) +
                 ", so the rest of that process's CUDA activity is missing.");
            setMayHoldEvents(false);
        });
    }
}

constexpr std::array claimingFunctions{"cuptiSubscribe", "cuptiSubscribe_v2", "cuptiActivityRegisterCallbacks",
                                       "cuptiActivityRegisterTimestampCallback", "cuptiActivityEnable"};
std::array<void*, claimingFunctions.size()> originals;

/// None of these functions has more than four parameters, and each of those fits a register.
template <std::size_t index>
CUptiResult giveWay(void* first, void* second, void* third, void* fourth)
{
    shielded(handOver);
    return reinterpret_cast<decltype(&giveWay<index>)>(originals[index])(first, second, third, fourth);
}

template <std::size_t... index>
void watchForOtherUsers(std::index_sequence<index...> /*unused*/)
{
    originals = {dlsym(cupti.library, claimingFunctions[index])...};
    dlerror();
    const std::array imports{
        WatchedImport{claimingFunctions[index], originals[index], reinterpret_cast<void*>(&giveWay<index>)}...};
    watchImports(imports);
}

/// Returns why this copy of CUPTI cannot be used, or nothing when the search is over.
std::string tryCupti(const std::string& path)
{
    if (std::string problem = loadCupti(path); !problem.empty()) {
        return problem;
    }
    CUptiResult result = cupti.cuptiSubscribe(&subscriber, dispatch, nullptr);
    if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED || result == CUPTI_ERROR_MAX_LIMIT_REACHED) {
        reportConflict("It was there first, so no CUDA activity is recorded.");
        return {};
    }
    if (result != CUPTI_SUCCESS) {
        return path + ": " + describe(result);
    }
    result = cupti.cuptiActivityRegisterTimestampCallback(timestamp);
    result = result == CUPTI_SUCCESS ? startActivity() : result;
    if (result != CUPTI_SUCCESS) {
        cupti.cuptiUnsubscribe(subscriber);
        return path + ": " + describe(result) +
               (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES
                    ? " (see the nvidia module's NVreg_RestrictProfilingToAdminUsers)"
                    : "");
    }
    enableCallbacks(subscriber);
    cupti.cuptiEnableCallback(1, subscriber, stateDomain, fatalError);
    ownsCupti = true;
    watchForOtherUsers(std::make_index_sequence<claimingFunctions.size()>());
    startTicker(tick, finish);
    return {};
}

void start()
{
    std::string firstProblem;
    for (const std::string& path : cuptiCandidates()) {
        const std::string problem = tryCupti(path);
        if (problem.empty()) {
            return;
        }
        firstProblem = firstProblem.empty() ? problem : firstProblem;
    }
    countLoss(wire::Loss::CuptiUnavailable);
    warn("CUDA is not recorded, because no usable CUPTI was found (" + firstProblem +
         "). Install the CUDA toolkit's CUPTI for this driver, or set WARPLINE_CUPTI to the library's path.");
}

} // namespace
} // namespace warpline::collect::cuda

extern "C" [[gnu::visibility("default")]] int InitializeInjection() // NOLINT(readability-identifier-naming)
{
    using namespace warpline::collect;
    const KeepErrno keepErrno;
    static std::atomic<bool> entered{false};
    if (!entered.exchange(true) && attach("cuda")) {
        pytorch::claimForwardPasses();
        shielded(cuda::start);
    }
    return 1;
}

/// For `warpline doctor`: gives the first CUPTI that loads. Returns 0 when there is one.
extern "C" [[gnu::visibility("default")]] int warplineFindCupti(char* path, std::size_t capacity)
{
    using namespace warpline::collect::cuda;
    for (const std::string& candidate : cuptiCandidates()) {
        if (loadCupti(candidate).empty()) {
            std::snprintf(path, capacity, "%s", candidate.c_str());
            return 0;
        }
    }
    return 1;
}
