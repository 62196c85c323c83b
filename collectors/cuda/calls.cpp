#include "collectors/cuda/calls.h"

#include "collectors/cuda/activity_buffers.h"
#include "collectors/cuda/activity_records.h"
#include "collectors/cuda/counters/cold_cache.h"
#include "collectors/cuda/counters/counting.h"
#include "collectors/cuda/counters/cubins.h"
#include "collectors/cuda/devices.h"
#include "collectors/cuda/launches.h"
#include "collectors/cuda/memory_calls.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/counted_launches.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/span.h"

#include <utility>

namespace warpline::collect::cuda {
namespace {

constexpr CUpti_CallbackId maxCallbackId = 2048;

struct KnownCall {
    CallKind kind;
    wire::Id nameHash = 0;

    [[nodiscard]] wire::Id nameId() const { return define(nameHash, std::as_bytes(std::span(kind.name))); }
};
std::array<KnownCall, maxCallbackId> runtimeCalls;
std::array<KnownCall, maxCallbackId> driverCalls;

std::atomic<int> activeCaptures;

/// A runtime call makes driver calls, which share its correlation id. Only the outermost is the program's own.
struct ThreadState {
    const KnownCall* outermost;
    OpenSpan span;
    int depth;
    bool muted; ///< The collector itself is calling the driver.
};
thread_local ThreadState thread;

/// For work in which the collector itself calls the driver.
template <typename Work>
void muted(const Work& work)
{
    const bool before = std::exchange(thread.muted, true);
    shielded(work);
    thread.muted = before;
}

void enter(const KnownCall& known, const CUpti_CallbackData& call)
{
    if (thread.depth++ == 0) {
        thread.outermost = &known;
        if (!capturing()) {
            thread.span = {.startNs = wire::nowNs()};
        } else {
            thread.span = beginSpan({.key = keyOfCorrelation(call.correlationId),
                                     .name = known.nameId(),
                                     .stack = known.kind.traced ? captureStack() : 0,
                                     .category = known.kind.category});
        }
    }
    // Not from the start: NVIDIA's OpenCL driver loads this collector too, into programs that never use CUDA.
    if (known.kind.category == wire::CallCategory::Launch || known.kind.category == wire::CallCategory::Transfer ||
        known.kind.effect == Effect::Fills) {
        setMayHoldEvents(true);
    }
    if (known.kind.effect >= Effect::Frees) {
        beforeMemoryCall(known.kind.effect, call);
    } else if (known.kind.effect == Effect::LaunchesKernel) {
        muted([&] { rememberArguments(launchCallOf(known.kind, call), call.correlationId); });
    }
}

/// Waits for a whole device or for an event have no stream, and are in the recording only as calls.
void recordStreamWait(const CallKind& kind, const CUpti_CallbackData& call)
{
    std::uint32_t device = 0;
    std::uint32_t context = 0;
    std::uint32_t stream = 0;
    if (cupti.cuptiGetDeviceId(call.context, &device) == CUPTI_SUCCESS &&
        cupti.cuptiGetContextId(call.context, &context) == CUPTI_SUCCESS &&
        cupti.cuptiGetStreamIdEx(call.context, parametersOf<cuStreamSynchronize_params>(call).hStream,
                                 kind.perThreadStream ? 1 : 0, &stream) == CUPTI_SUCCESS) {
        const Literal name = kind.effect == Effect::WaitsForStream ? Literal("Host waits") : Literal("Wait for event");
        write(wire::Operation{.work = {.stream = streamId(device, context, stream),
                                       .name = name.id(),
                                       .callKey = thread.span.key,
                                       .startNs = thread.span.startNs,
                                       .endNs = wire::nowNs()},
                              .kind = wire::OperationKind::Synchronisation});
    }
}

void applyEffect(const CallKind& kind, const CUpti_CallbackData& call, bool succeeded)
{
    const Effect effect = kind.effect;
    if (effect == Effect::EndsCapture && activeCaptures > 0) {
        --activeCaptures; // A capture that was invalidated ends too, with an error.
    } else if (!succeeded) {
        if (effect == Effect::LaunchesKernel && thread.span.key != 0) {
            muted([&] { recordFailedLaunch(launchCallOf(kind, call), call, thread.span.key); });
        }
    } else if (effect == Effect::Copies && activeCaptures.load(std::memory_order_relaxed) == 0) {
        afterCopy(kind, call, thread.span.key);
    } else if ((effect == Effect::WaitsForStream || effect == Effect::MakesStreamWait) && thread.span.key != 0) {
        muted([&] { recordStreamWait(kind, call); });
    } else if (effect == Effect::BeginsCapture) {
        ++activeCaptures;
    } else if (effect == Effect::LaunchesKernel && activeCaptures.load(std::memory_order_relaxed) == 0) {
        expectKernel();
    } else if (allocates(effect)) {
        afterMemoryCall(effect, call,
                        {.timeNs = thread.span.startNs,
                         .callName = thread.outermost->nameId(),
                         .stack = thread.span.key != 0 ? thread.span.stack : captureStack()});
        if (effect == Effect::AllocatesManaged) {
            noteManagedMemory();
        }
    }
}

void leave(const KnownCall& known, const CUpti_CallbackData& call)
{
    if (thread.depth == 0) {
        return; // The call that loaded the collector.
    }
    const bool hasStatus = known.kind.traced && call.functionReturnValue != nullptr;
    const int status = hasStatus ? *static_cast<const int*>(call.functionReturnValue) : 0;
    if (--thread.depth == 0) {
        endSpan(thread.span, wire::nowNs(), status);
    }
    if (known.kind.effect != Effect::None) {
        applyEffect(known.kind, call, status == 0);
    }
}

void warnOfDeviceLaunches(const CUpti_ModuleResourceData& module)
{
    constexpr std::string_view symbol = "cnpv2LaunchDevice"; // The linker keeps it only where a kernel calls it.
    static std::atomic<bool> hasWarned{false};
    if (module.pCubin != nullptr && memmem(module.pCubin, module.cubinSize, symbol.data(), symbol.size()) != nullptr &&
        !hasWarned.exchange(true)) {
        warn("The program has kernels that launch kernels (dynamic parallelism). CUPTI does not report such launches, "
             "so only the host's are recorded.");
    }
}

void onResource(CUpti_CallbackId id, const CUpti_ResourceData& resource)
{
    if (isEmptyingTheCache()) {
        return;
    }
    if (const bool loads = id == CUPTI_CBID_RESOURCE_MODULE_LOADED;
        countsKernels() && (loads || id == CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING)) {
        (loads ? keepCubin : dropCubin)(*static_cast<const CUpti_ModuleResourceData*>(resource.resourceDescriptor));
    }
    if (id == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
        warnOfDeviceLaunches(*static_cast<const CUpti_ModuleResourceData*>(resource.resourceDescriptor));
    }
    if (id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
        muted(registerDevices);
        enableMigrations();
    } else if (id == CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING || id == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
        forgetKernels();
    } else if (id == CUPTI_CBID_RESOURCE_MODULE_LOADED && capturing()) {
        // Most modules load lazily, inside the first launch of one of their kernels.
        const OpenSpan load = beginSpan({.name = Literal("Module loaded").id(),
                                         .stack = thread.depth > 0 ? thread.span.stack : captureStack(),
                                         .category = wire::CallCategory::Build,
                                         .depth = static_cast<std::uint16_t>(thread.depth > 0 ? 1 : 0)});
        endSpan(load, load.startNs);
    }
}

void enableDomain(CUpti_SubscriberHandle subscriber, CUpti_CallbackDomain domain, std::span<KnownCall> calls)
{
    for (CUpti_CallbackId id = 1; id < calls.size(); ++id) {
        const char* name = nullptr;
        if (cupti.cuptiGetCallbackName(domain, id, &name) != CUPTI_SUCCESS || name == nullptr) {
            continue;
        }
        const CallKind kind = classify(name);
        calls[id] = {.kind = kind, .nameHash = hashOf(kind.name)};
        if (kind.traced || control().allCalls != 0 || kind.mayLoad || (kind.sharesMemory && countsKernels())) {
            cupti.cuptiEnableCallback(1, subscriber, domain, id);
        }
    }
}

} // namespace

void enableCallbacks(CUpti_SubscriberHandle subscriber)
{
    enableDomain(subscriber, CUPTI_CB_DOMAIN_RUNTIME_API, runtimeCalls);
    enableDomain(subscriber, CUPTI_CB_DOMAIN_DRIVER_API, driverCalls);
    for (const auto id : {CUPTI_CBID_RESOURCE_CONTEXT_CREATED, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING,
                          CUPTI_CBID_RESOURCE_MODULE_LOADED, CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING}) {
        cupti.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, id);
    }
}

void onCallback(void* /*unused*/, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) noexcept
{
    if ((thread.muted && domain != CUPTI_CB_DOMAIN_RESOURCE) || id >= maxCallbackId) {
        return;
    }
    shielded([&] {
        if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
            onResource(id, *static_cast<const CUpti_ResourceData*>(data));
            return;
        }
        const KnownCall& known = (domain == CUPTI_CB_DOMAIN_RUNTIME_API ? runtimeCalls : driverCalls)[id];
        const auto& call = *static_cast<const CUpti_CallbackData*>(data);
        const bool enters = call.callbackSite == CUPTI_API_ENTER;
        if (known.kind.mayLoad) {
            enters ? holdFlushes() : allowFlushes();
        }
        if (known.kind.traced || control().allCalls != 0) {
            shielded([&] { (enters ? enter : leave)(known, call); });
        }
        if (domain == CUPTI_CB_DOMAIN_DRIVER_API && countsKernels()) {
            muted([&] { (enters ? beforeDriverCall : afterDriverCall)(known.kind, call, activeCaptures); });
        }
    });
}

} // namespace warpline::collect::cuda
