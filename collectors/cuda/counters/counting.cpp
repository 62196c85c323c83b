#include "collectors/cuda/counters/counting.h"

#include "collectors/cuda/activity_buffers.h"
#include "collectors/cuda/counters/gpu_lease.h"
#include "collectors/cuda/counters/held_launches.h"
#include "collectors/cuda/counters/instruments.h"
#include "collectors/cuda/counters/kernel_turns.h"
#include "collectors/cuda/counters/rehearsal.h"
#include "collectors/cuda/driver_calls.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <shared_mutex>
#include <thread>
#include <utility>

namespace warpline::collect::cuda {
namespace {

using namespace std::chrono_literals;

/// For work that may in turn be waiting for the host, which the collector holds up.
constexpr std::chrono::milliseconds patience = 5s;

constexpr std::chrono::milliseconds patienceWithOtherProcesses = 30s;
constexpr std::chrono::milliseconds glance = 30ms; // An event takes a moment even on an idle device.
constexpr std::int64_t onlookersNs = 30'000'000;   // For a low rate.

/// A launch under an instrument, from its call until its end.
struct Measurement {
    CUcontext context;
    std::uint32_t correlation;
    std::string kernel;
    Pass pass;
    std::unique_ptr<GpuLease> lease; ///< It outlasts the instruments.
    wire::Measurements found;
    std::unique_ptr<Instrument> instrument;

    /// Once a module has been patched for counting, CUPTI's sampler knows its functions only if it has seen one run. So
    /// where samples are still to come, one runs beside the first count, and what it finds is dropped.
    std::unique_ptr<Instrument> onlooker;

    std::vector<std::string> warnings;
    bool isSpoilt = false; ///< Other launches came while it still ran.
};

/// A call that gives the device work shares the gate, and one that measures has it alone.
struct Counting {
    std::shared_timed_mutex gate;
    std::optional<Measurement> open;
    std::atomic<bool> isOverdue; ///< The open one has outlasted its call.
    std::atomic<bool> sharesMemory;
    std::atomic<CUcontext> onlyContext;
    bool hasWaitedInVain = false;        ///< For another process, and has not had its turn since.
    std::array<std::string, 4> refusals; ///< By Pass. An instrument that has refused once is not asked again.

    std::string& refusalOf(Pass pass) { return refusals.at(static_cast<std::size_t>(pass)); }
};

/// It has no destructor, since exit handlers still call the driver.
struct Caller {
    int depth;
    bool sharesGate;
    bool ownsGate;
};
thread_local Caller caller;

enum class DeviceState : std::uint8_t { Idle, Busy, Faulted };

DeviceState waitForDevice(const Counting& state, CUcontext context, std::chrono::milliseconds longest)
{
    CUresult result = CUDA_SUCCESS;
    if (CUevent event = nullptr; state.sharesMemory && callDriver("cuEventCreate", &event, 0U)) {
        const auto deadline = std::chrono::steady_clock::now() + longest;
        const bool isRecorded = callDriver("cuCtxRecordEvent", context, event);
        while (isRecorded && (result = driverResult("cuEventQuery", event)) == CUDA_ERROR_NOT_READY &&
               std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(50us);
        }
        callDriver("cuEventDestroy_v2", event);
    }
    if (result == CUDA_ERROR_NOT_READY) {
        return DeviceState::Busy;
    }
    return callDriver("cuCtxSynchronize") ? DeviceState::Idle : DeviceState::Faulted;
}

template <typename Work>
bool unlessRefused(const Work& work)
{
    try {
        work();
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

void timeKernelsSerially(bool serially)
{
    cupti.cuptiActivityDisable(serially ? CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL : CUPTI_ACTIVITY_KIND_KERNEL);
    cupti.cuptiActivityEnable(serially ? CUPTI_ACTIVITY_KIND_KERNEL : CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
}

std::unique_ptr<Instrument> samplerFor(const Measurement& one, std::int64_t expectedNs)
{
    if (one.found.hardwareNs == 0) { // Else they were free a moment ago.
        requireFreeCounters(one.context);
    }
    return sampleInstructions(one.context, expectedNs);
}

/// Null where it refuses.
std::unique_ptr<Instrument> instrumentFor(Counting& state, Pass pass, const Measurement& one)
{
    try {
        return !state.refusalOf(pass).empty() ? nullptr
               : pass == Pass::Instructions   ? countInstructions(one.context)
               : pass == Pass::Hardware       ? countInHardware(one.context)
                                              : samplerFor(one, expectedNsOf(one.kernel));
    } catch (const Refusal& refusal) {
        state.refusalOf(pass) = refusal.what();
        return nullptr;
    }
}

void takeReadings(Counting& state, Pass pass, Instrument* instrument, Measurement& one)
{
    std::string problem = state.refusalOf(pass);
    try {
        if (instrument != nullptr) {
            instrument->finish(one.found);
        }
    } catch (const Refusal& refusal) {
        problem = refusal.what();
    }
    notePass(one.kernel, pass, one.found.hardwareNs);
    if (pass == Pass::Instructions && one.found.counts == 0) {
        giveUpOn(one.kernel, problem.empty() ? "CUPTI did not count its instructions." : problem);
        one.warnings.clear(); // They would only repeat the cause.
    } else if (!problem.empty()) {
        one.warnings.push_back((pass == Pass::Hardware
                                    ? "Achieved occupancy and DRAM traffic are unknown. "
                                    : "Time on lines is estimated, since the GPU took no samples. ") +
                               problem);
    }
}

void rehearse(Counting& state, Measurement& one, const LaunchCall& launch)
{
    Rehearsal rehearsal(one.context, launch, one.kernel);
    for (Pass pass{}; rehearsal && (pass = lackingPass(one.kernel)) != Pass::None; rehearsal.undo()) {
        const auto instrument = instrumentFor(state, pass, one);
        if (instrument && !rehearsal.run()) {
            return;
        }
        takeReadings(state, pass, instrument.get(), one);
    }
}

void close(Counting& state, bool hasRun)
{
    Measurement one = std::move(state.open.value());
    state.open.reset();
    state.isOverdue = false;
    if (one.isSpoilt) {
        giveUpOn(one.kernel, "It did not end within 5 seconds, and other kernels were launched meanwhile.");
    } else if (hasRun) {
        takeReadings(state, one.pass, one.instrument.get(), one);
    }
    std::ranges::for_each(one.warnings, warn);
    const bool wasMeasured = one.instrument != nullptr || one.found.hardwareNs > 0;
    one.instrument.reset();
    if (wire::Measurements dropped; one.onlooker) {
        unlessRefused([&] { one.onlooker->finish(dropped); });
        one.onlooker.reset();
    }
    if (one.pass == Pass::Instructions) {
        timeKernelsSerially(false);
    }
    deliverMeasurements(one.correlation, wasMeasured ? std::optional(one.found) : std::nullopt);
}

void closeIfOverdue(Counting& state, CUcontext context, std::chrono::milliseconds longest)
{
    const std::unique_lock alone(state.gate, longest);
    if (alone && state.open && state.open->context == context) {
        if (const DeviceState device =
                waitForDevice(state, context, state.open->isSpoilt ? std::min(longest, glance) : longest);
            device != DeviceState::Busy) {
            close(state, device == DeviceState::Idle);
        } else if (longest == patience) {
            state.open->isSpoilt = true;
        }
    }
}

/// False where the launch is to run as it is.
bool open(Counting& state, const LaunchCall& launch, const CUpti_CallbackData& call, const std::atomic<int>& captures)
{
    const std::string_view kernel = call.symbolName;
    const Pass pass = takeTurn(kernel);
    if (pass == Pass::None) {
        return false;
    }
    if (kernel.find("nccl") != std::string_view::npos) {
        giveUpOn(kernel, "It is NCCL's, and waits for other ranks.");
        return false;
    }
    std::unique_lock alone(state.gate, patience);
    if (!alone || state.open || captures > 0) {
        takeBackTurn(kernel);
        return false;
    }
    if (const std::string& refusal = state.refusalOf(Pass::Instructions); !refusal.empty()) {
        giveUpOn(kernel, refusal);
        return false;
    }
    if (const DeviceState device = waitForDevice(state, call.context, patience); device != DeviceState::Idle) {
        giveUpOn(kernel, device == DeviceState::Busy ? "The work before it did not end within 5 seconds." : "");
        return false;
    }
    flushEnded();
    auto lease = std::make_unique<GpuLease>(state.hasWaitedInVain ? 0ms : patienceWithOtherProcesses);
    state.hasWaitedInVain = !*lease;
    if (state.hasWaitedInVain) {
        giveUpOn(kernel, pass == Pass::Instructions ? "Another process kept the GPU's counters for 30 seconds." : "");
        return false;
    }
    caller.ownsGate = alone.release() != nullptr;
    Measurement& one =
        state.open.emplace(Measurement{call.context, call.correlationId, std::string(kernel), pass, std::move(lease)});
    holdLaunch(one.correlation, one.kernel, pass == Pass::Instructions);
    if (pass == Pass::Instructions) {
        if (!state.sharesMemory && lackingPass(kernel) != Pass::None) {
            shielded([&] { rehearse(state, one, launch); });
        }
        if (lackingPass(kernel) != Pass::None && state.refusalOf(Pass::Samples).empty()) {
            unlessRefused([&] { one.onlooker = samplerFor(one, onlookersNs); });
        }
        timeKernelsSerially(true);
    }
    one.instrument = instrumentFor(state, pass, one);
    return true;
}

bool givesWork(const CallKind& kind)
{
    return kind.sharesMemory || (kind.traced && kind.category != wire::CallCategory::Wait);
}

} // namespace

void beforeDriverCall(const CallKind& kind, const CUpti_CallbackData& call, const std::atomic<int>& captures)
{
    auto& state = immortal<Counting>();
    if (kind.sharesMemory) {
        state.sharesMemory = true;
    }
    if (caller.depth++ > 0 || !givesWork(kind)) {
        return;
    }
    const bool launches = kind.effect == Effect::LaunchesKernel && call.symbolName != nullptr && captures == 0;
    if (CUcontext first = nullptr;
        launches && !state.onlyContext.compare_exchange_strong(first, call.context) && first != call.context) {
        state.sharesMemory = true;
    }
    if (launches && state.isOverdue) {
        closeIfOverdue(state, call.context, patience);
    }
    if (launches && capturing() && open(state, launchCallOf(kind, call), call, captures)) {
        return;
    }
    state.gate.lock_shared();
    caller.sharesGate = true;
    if (launches && state.open) {
        holdLaunch(call.correlationId, call.symbolName, state.open->pass == Pass::Instructions);
        deliverMeasurements(call.correlationId, wire::Measurements());
    }
}

void flushBetweenMeasurements()
{
    if (const std::unique_lock alone(immortal<Counting>().gate, 20ms); alone) {
        flushEnded();
    }
}

void afterDriverCall(const CallKind& kind, const CUpti_CallbackData& call, const std::atomic<int>& captures)
{
    if (std::exchange(caller.depth, std::max(caller.depth - 1, 0)) != 1) {
        return;
    }
    auto& state = immortal<Counting>();
    if (std::exchange(caller.sharesGate, false)) {
        state.gate.unlock_shared();
    }
    if (std::exchange(caller.ownsGate, false)) {
        const std::lock_guard alone(state.gate, std::adopt_lock);
        const std::string& kernel = state.open.value().kernel;
        const bool isLaunched = *static_cast<const CUresult*>(call.functionReturnValue) == CUDA_SUCCESS;
        const DeviceState device = waitForDevice(state, call.context, patience);
        if (device == DeviceState::Busy) {
            giveUpOn(kernel, "");
            state.isOverdue = true;
            return;
        }
        if (device == DeviceState::Faulted) {
            giveUpOn(kernel, "It faulted.");
        } else if (!isLaunched) {
            takeBackTurn(kernel);
        }
        close(state, isLaunched && device == DeviceState::Idle);
    } else if (state.isOverdue && kind.traced && captures == 0) {
        closeIfOverdue(state, call.context, kind.category == wire::CallCategory::Wait ? glance : 0ms);
    }
}

} // namespace warpline::collect::cuda
