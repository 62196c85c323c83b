// A CUDA driver and a CUPTI in one library, which play a tape in real time. The twists:
//   early     the device's clock is 5 ms behind      dropped   CUPTI reports 7 dropped records
//   taken     another tool has subscribed first      no-rights counters need privileges
//   two-passes the hardware counters need a second pass
//   busy      another profiler holds the hardware counters
//   fatal     CUPTI detaches itself instead of handing back a buffer
//   stuck     one buffer gets all records and is never handed back, as behind a long kernel; then SIGKILL
#include "cupti_tape.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <cupti.h>
#include <deque>
#include <dlfcn.h>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {

using tape::Step;

struct Player {
    std::string twist;
    std::deque<Step> steps;
    std::set<const Step*> givenAnswers;
    std::map<std::pair<int, std::uint32_t>, const char*> names;
    std::map<std::uint32_t, std::size_t> recordSizes;
    std::set<std::pair<int, std::uint32_t>> enabled;
    std::set<std::uint32_t> kinds;
    std::map<CUstream, std::uint32_t> streams;
    CUpti_CallbackFunc callback = nullptr;
    CUpti_BuffersCallbackRequestFunc lend = nullptr;
    CUpti_BuffersCallbackCompleteFunc receive = nullptr;
    std::uint8_t* buffer = nullptr;
    std::size_t capacity = 0;
    std::size_t used = 0;
    std::size_t dropped = 0;
};
// Never destroyed, since the collector flushes at exit.
Player& player = *new Player();

std::uint32_t kindOf(const void* record)
{
    return static_cast<const CUpti_Activity*>(record)->kind;
}

bool load(const char* path)
{
    std::ifstream file(path, std::ios::binary);
    for (tape::Entry entry{}; file.read(reinterpret_cast<char*>(&entry), sizeof(entry));) {
        Step& step = player.steps.emplace_back(
            Step{entry, std::vector<std::uint8_t>(entry.recordBytes), std::string(entry.nameBytes, '\0')});
        file.read(reinterpret_cast<char*>(step.record.data()), entry.recordBytes)
            .read(step.name.data(), entry.nameBytes);
        if (static_cast<tape::Type>(entry.type) == tape::Type::Record) {
            player.recordSizes[kindOf(step.record.data())] = step.record.size();
        }
    }
    // A rehearsal loads its module from inside the launch's callback, which is played in one piece.
    for (std::size_t index = 1; index < player.steps.size(); ++index) {
        const Step& before = player.steps[index - 1];
        if (const tape::Entry& entry = player.steps[index].entry;
            entry.domain == CUPTI_CB_DOMAIN_RESOURCE && entry.id == CUPTI_CBID_RESOURCE_MODULE_LOADED &&
            before.name.starts_with("cuLaunch") && !before.record.empty()) {
            std::swap(player.steps[index - 1], player.steps[index]);
        }
    }
    for (const Step& step : player.steps) {
        if (static_cast<tape::Type>(step.entry.type) == tape::Type::Callback && !step.name.empty()) {
            player.names[{step.entry.domain, step.entry.id}] = step.name.c_str();
        }
    }
    return !player.steps.empty();
}

void playCallback(const Step& step)
{
    tape::Entry entry = step.entry;
    if (player.callback == nullptr || !player.enabled.contains({entry.domain, entry.id})) {
        return;
    }
    const std::string record(step.record.begin(), step.record.end());
    if (entry.domain == CUPTI_CB_DOMAIN_RESOURCE) {
        CUpti_ModuleResourceData module{entry.correlation, record.size(), record.data()};
        const CUpti_ResourceData resource{.resourceDescriptor = &module};
        player.callback(nullptr, CUPTI_CB_DOMAIN_RESOURCE, entry.id, &resource);
        return;
    }
    std::array<std::uint64_t, 16> parameters{};
    std::ranges::copy(entry.parameters, parameters.begin());
    if (entry.allocated != 0) {
        parameters[0] = reinterpret_cast<std::uintptr_t>(&entry.allocated);
    }
    const CUpti_CallbackData data{.callbackSite = static_cast<CUpti_ApiCallbackSite>(entry.site),
                                  .functionParams = parameters.data(),
                                  .functionReturnValue = &entry.status,
                                  .symbolName = record.empty() ? nullptr : record.c_str(),
                                  .correlationId = entry.correlation};
    player.callback(nullptr, static_cast<CUpti_CallbackDomain>(entry.domain), entry.id, &data);
}

void failForGood()
{
    constexpr int stateDomain = 6;
    constexpr CUpti_CallbackId fatalError = 1;
    const CUptiResult result = CUPTI_ERROR_HARDWARE;
    if (player.enabled.contains({stateDomain, fatalError})) {
        player.callback(nullptr, static_cast<CUpti_CallbackDomain>(stateDomain), fatalError, &result);
    }
}

template <typename Record>
Record* shift(std::uint8_t* bytes, std::int64_t byNs)
{
    auto* record = reinterpret_cast<Record*>(bytes);
    record->start += byNs;
    record->end += byNs;
    return record;
}

void playRecord(const Step& step, std::int64_t shiftNs)
{
    const std::uint32_t kind = kindOf(step.record.data());
    // Where counting was refused, there were no rehearsals.
    if (player.twist == "no-rights" && kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL &&
        player.kinds.contains(CUPTI_ACTIVITY_KIND_KERNEL)) {
        return;
    }
    if (!player.kinds.contains(kind)) {
        return;
    }
    if (std::size_t ignored = 0; player.buffer == nullptr) {
        player.lend(&player.buffer, &player.capacity, &ignored);
    }
    std::vector<std::uint8_t> record = step.record;
    if (kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL || kind == CUPTI_ACTIVITY_KIND_KERNEL) {
        shift<CUpti_ActivityKernel9>(record.data(), shiftNs)->name = step.name.c_str();
    } else { // Copies, fills and migrations have their times in the same place.
        shift<CUpti_ActivityMemcpy5>(record.data(), shiftNs);
    }
    // The kind goes in last, as CUPTI's does.
    std::uint8_t* place = player.buffer + std::exchange(player.used, player.used + record.size());
    std::memcpy(place + 4, record.data() + 4, record.size() - 4);
    std::atomic_ref(*reinterpret_cast<std::uint32_t*>(place)).store(kindOf(record.data()));
}

} // namespace

const Step& tape::nextAnswer(Answer kind, std::string_view name)
{
    for (const Step& step : player.steps) {
        if (static_cast<Type>(step.entry.type) == Type::Answer && static_cast<Answer>(step.entry.id) == kind &&
            (name.empty() || name == step.name) && player.givenAnswers.insert(&step).second) {
            return step;
        }
    }
    std::abort();
}

bool tape::hasTwist(std::string_view twist)
{
    return player.twist == twist;
}

int playTape(const char* path, const char* twist)
{
    using Clock = std::chrono::steady_clock;
    player.twist = twist;
    player.dropped = player.twist == "dropped" ? 7 : 0;
    void* collector = dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
    if (!load(path) || collector == nullptr) {
        return 97;
    }
    reinterpret_cast<int (*)()>(dlsym(collector, "InitializeInjection"))();
    const std::int64_t shiftNs =
        std::chrono::nanoseconds(Clock::now().time_since_epoch()).count() - player.steps.front().entry.timeNs;
    for (const Step& step : player.steps) {
        std::this_thread::sleep_until(Clock::time_point(std::chrono::nanoseconds(step.entry.timeNs + shiftNs)));
        const auto type = static_cast<tape::Type>(step.entry.type);
        if (type == tape::Type::Callback) {
            playCallback(step);
        } else if (type == tape::Type::Record) {
            playRecord(step, shiftNs - (player.twist == "early" ? 5'000'000 : 0));
        } else if (type == tape::Type::EndOfBuffer && player.twist == "fatal") {
            failForGood();
            break;
        } else if (type == tape::Type::EndOfBuffer && player.buffer != nullptr && player.twist != "stuck") {
            player.receive(nullptr, 0, std::exchange(player.buffer, nullptr), player.capacity,
                           std::exchange(player.used, 0));
        }
    }
    if (player.twist == "stuck") {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        std::raise(SIGKILL);
    }
    return 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
// clang-format off
CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void*)
{
    if (player.callback != nullptr || player.twist == "taken") {
        return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    }
    player.callback = callback;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* buffer, std::size_t used, CUpti_Activity** record)
{
    auto* next = *record == nullptr ? buffer : reinterpret_cast<std::uint8_t*>(*record) + player.recordSizes.at(kindOf(*record));
    *record = reinterpret_cast<CUpti_Activity*>(next);
    return next < buffer + used ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain domain, std::uint32_t id, const char** name)
{
    const auto found = player.names.find({domain, id});
    *name = found != player.names.end() ? found->second : nullptr;
    return *name != nullptr ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc lend, CUpti_BuffersCallbackCompleteFunc receive)
{
    player.lend = lend;
    player.receive = receive;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityConfigureUnifiedMemoryCounter(CUpti_ActivityUnifiedMemoryCounterConfig*, std::uint32_t)
{
    return player.twist == "no-rights" ? CUPTI_ERROR_INSUFFICIENT_PRIVILEGES : CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(std::uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain domain, CUpti_CallbackId id)
{
    player.enabled.insert({domain, id});
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, std::uint32_t, std::size_t* dropped)
{
    *dropped = std::exchange(player.dropped, 0);
    return CUPTI_SUCCESS;
}

/// A tape does not say which handle has which id, so these are numbers that no recorded stream has.
CUptiResult cuptiGetStreamIdEx(CUcontext, CUstream stream, std::uint8_t, std::uint32_t* id)
{
    *id = player.streams.emplace(stream, 1000 + player.streams.size()).first->second;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetContextId(CUcontext, std::uint32_t* id) { *id = 1; return CUPTI_SUCCESS; }
CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle) { player.callback = nullptr; return CUPTI_SUCCESS; }
CUptiResult cuptiGetDeviceId(CUcontext, std::uint32_t* device) { *device = 0; return CUPTI_SUCCESS; }
CUptiResult cuptiGetResultString(CUptiResult, const char**) { return CUPTI_ERROR_INVALID_PARAMETER; }
CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc) { return CUPTI_SUCCESS; }
CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) { player.kinds.insert(kind); return CUPTI_SUCCESS; }
CUptiResult cuptiActivityDisable(CUpti_ActivityKind) { return CUPTI_SUCCESS; }
CUptiResult cuptiActivityFlushAll(std::uint32_t) { return CUPTI_SUCCESS; }

CUresult cuDeviceGetCount(int* count) { *count = 1; return CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice* device, int ordinal) { *device = ordinal; return CUDA_SUCCESS; }
CUresult cuDeviceGetName(char* name, int size, CUdevice) { std::strncpy(name, "Replayed", size); return CUDA_SUCCESS; }
// clang-format on
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
