// Sits between the collector and a real CUPTI, and writes a tape. docs/development.md has the command.
#include "cupti_tap.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cupti.h>
#include <dlfcn.h>
#include <mutex>
#include <string_view>
#include <utility>

namespace {

CUpti_CallbackFunc collectorsCallback;
CUpti_BuffersCallbackCompleteFunc collectorsReceiver;

thread_local bool isInCollector = false;

void tapCallback(void* user, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data)
{
    tape::Entry entry{.domain = domain, .id = id};
    const char* name = "";
    std::string_view record;
    if (domain == CUPTI_CB_DOMAIN_RESOURCE && id == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
        const auto& module = *static_cast<const CUpti_ModuleResourceData*>(
            static_cast<const CUpti_ResourceData*>(data)->resourceDescriptor);
        record = {module.pCubin, module.cubinSize};
        entry.correlation = module.moduleId;
    } else if (domain != CUPTI_CB_DOMAIN_RESOURCE) {
        const auto& call = *static_cast<const CUpti_CallbackData*>(data);
        REAL(cuptiGetCallbackName)(domain, id, &name);
        record = std::string_view(name).starts_with("cuLaunch") && call.symbolName != nullptr ? call.symbolName : "";
        entry.site = call.callbackSite;
        entry.correlation = call.correlationId;
        if (std::string_view(name).starts_with("cuMem")) {
            std::memcpy(entry.parameters.data(), call.functionParams, sizeof(entry.parameters));
        }
        if (call.callbackSite == CUPTI_API_EXIT) {
            entry.status = *static_cast<const int*>(call.functionReturnValue);
            if (entry.parameters[0] != 0 && std::strstr(name, "Alloc") != nullptr) {
                entry.allocated = *reinterpret_cast<const std::uint64_t*>(entry.parameters[0]);
            }
        }
    }
    entry.recordBytes = record.size();
    const bool isCollectorsOwn =
        domain == CUPTI_CB_DOMAIN_RESOURCE
            ? id == CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING || record.find("warplineSweep") != std::string_view::npos
            : true;
    if (!isInCollector || !isCollectorsOwn) {
        tape::write(entry, tape::Type::Callback, name, record.data());
    }
    const bool before = std::exchange(isInCollector, true);
    collectorsCallback(user, domain, id, data);
    isInCollector = before;
}

void tapBuffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer, std::size_t size, std::size_t used)
{
    CUpti_Activity* next = nullptr;
    for (bool more = used > 0 && REAL(cuptiActivityGetNextRecord)(buffer, used, &next) == CUPTI_SUCCESS; more;) {
        const auto* record = reinterpret_cast<const std::uint8_t*>(next);
        const bool isKernel =
            next->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL || next->kind == CUPTI_ACTIVITY_KIND_KERNEL;
        const char* name = isKernel ? reinterpret_cast<const CUpti_ActivityKernel9*>(next)->name : "";
        more = REAL(cuptiActivityGetNextRecord)(buffer, used, &next) == CUPTI_SUCCESS;
        const std::uint8_t* end = more ? reinterpret_cast<const std::uint8_t*>(next) : buffer + used;
        tape::write({.recordBytes = static_cast<std::uint32_t>(end - record)}, tape::Type::Record, name, record);
    }
    tape::write({}, tape::Type::EndOfBuffer);
    collectorsReceiver(context, stream, buffer, size, used);
}

} // namespace

void* tape::realFunction(const char* name)
{
    static void* const library = dlopen(std::getenv("TAP_CUPTI"), RTLD_NOW);
    return dlsym(library, name);
}

void tape::write(Entry entry, Type type, std::string_view name, const void* record)
{
    static std::mutex mutex;
    static std::FILE* const file = std::fopen(std::getenv("TAP_TAPE"), "wb");
    const std::lock_guard lock(mutex);
    entry.timeNs = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    entry.type = static_cast<std::uint32_t>(type);
    entry.nameBytes = name.size();
    std::fwrite(&entry, sizeof(entry), 1, file);
    std::fwrite(record, 1, entry.recordBytes, file);
    std::fwrite(name.data(), 1, name.size(), file);
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle* subscriber, CUpti_CallbackFunc callback, void* userdata)
{
    collectorsCallback = callback;
    return REAL(cuptiSubscribe)(subscriber, tapCallback, userdata);
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted)
{
    collectorsReceiver = funcBufferCompleted;
    return REAL(cuptiActivityRegisterCallbacks)(funcBufferRequested, tapBuffer);
}

PASS(cuptiActivityConfigureUnifiedMemoryCounter)
PASS(cuptiActivityDisable)
PASS(cuptiActivityEnable)
PASS(cuptiActivityFlushAll)
PASS(cuptiActivityGetNextRecord)
PASS(cuptiActivityGetNumDroppedRecords)
PASS(cuptiActivityRegisterTimestampCallback)
PASS(cuptiEnableCallback)
PASS(cuptiGetCallbackName)
PASS(cuptiGetContextId)
PASS(cuptiGetDeviceId)
PASS(cuptiGetResultString)
PASS(cuptiGetStreamIdEx)
PASS(cuptiUnsubscribe)
