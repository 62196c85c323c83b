// Answers NVTX's calls directly. Going through CUPTI would cost more, and crashes programs that use NVTX before CUDA.
#include "collectors/ranges/ranges.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"
#include "collectors/runtime/utf8.h"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#include <set>

namespace warpline::collect::ranges {
namespace {

using Attributes = const nvtxEventAttributes_t*;

std::string_view textOf(const char* text)
{
    return text != nullptr ? text : "";
}

std::string textOf(const wchar_t* wide)
{
    std::string text;
    for (const wchar_t point : std::wstring_view(wide != nullptr ? wide : L"")) {
        appendUtf8(text, static_cast<std::uint32_t>(point));
    }
    return text;
}

std::string textOf(Attributes attributes)
{
    switch (attributes != nullptr ? attributes->messageType : NVTX_MESSAGE_UNKNOWN) {
    case NVTX_MESSAGE_TYPE_ASCII:
        return std::string(textOf(attributes->message.ascii));
    case NVTX_MESSAGE_TYPE_UNICODE:
        return textOf(attributes->message.unicode);
    case NVTX_MESSAGE_TYPE_REGISTERED:
        return std::string(textOf(reinterpret_cast<const char*>(attributes->message.registered)));
    default:
        return {};
    }
}

/// The handle of a registered string or a domain is the address of a lasting copy of its text.
template <typename Text>
const char* handleFor(Text text) noexcept
{
    const char* handle = nullptr;
    shielded([&] {
        const std::lock_guard lock(registryMutex());
        handle = immortal<std::set<std::string>>().emplace(textOf(text)).first->c_str();
    });
    return handle;
}

template <typename Text>
const char* registerString(const void* /*domain*/, Text text) noexcept
{
    return handleFor(text);
}

template <typename Text>
int pushIn(const void* domain, Text text) noexcept
{
    int depth = -1;
    shielded([&] { depth = push(domain, textOf(text)); });
    return depth;
}

int popIn(const void* domain) noexcept
{
    int depth = -1;
    shielded([&] { depth = pop(domain); });
    return depth;
}

template <typename Text>
nvtxRangeId_t startIn(const void* /*domain*/, Text text) noexcept
{
    nvtxRangeId_t range = 0;
    shielded([&] { range = start(textOf(text)); });
    return range;
}

void endIn(const void* /*domain*/, nvtxRangeId_t range) noexcept
{
    shielded([&] { end(range); });
}

template <typename Text>
void markIn(const void* /*domain*/, Text text) noexcept
{
    shielded([&] { mark(textOf(text)); });
}

/// The same function for the default domain.
template <auto function, typename... Parameters>
auto withoutDomain(Parameters... arguments) noexcept
{
    return function(nullptr, arguments...);
}

class Table {
public:
    Table(const NvtxExportTableCallbacks& callbacks, NvtxCallbackModule module)
    {
        if (callbacks.GetModuleFunctionTable(module, &slots_, &size_) == 0) {
            size_ = 0;
        }
    }

    template <typename Function>
    void set(unsigned id, Function* function) const
    {
        if (id < size_ && slots_[id] != nullptr) {
            *slots_[id] = reinterpret_cast<NvtxFunctionPointer>(function);
        }
    }

    /// Each kind of event has a function for attributes, one for narrow text and one for wide text, in that order.
    template <typename Text>
    void setEvents(unsigned variant) const
    {
        set(NVTX_CBID_CORE_MarkEx + variant, withoutDomain<markIn<Text>, Text>);
        set(NVTX_CBID_CORE_RangeStartEx + variant, withoutDomain<startIn<Text>, Text>);
        set(NVTX_CBID_CORE_RangePushEx + variant, withoutDomain<pushIn<Text>, Text>);
    }

private:
    NvtxFunctionTable slots_ = nullptr;
    unsigned size_ = 0;
};

void install(const NvtxExportTableCallbacks& callbacks)
{
    const Table core(callbacks, NVTX_CB_MODULE_CORE);
    core.setEvents<Attributes>(0);
    core.setEvents<const char*>(1);
    core.setEvents<const wchar_t*>(2);
    core.set(NVTX_CBID_CORE_RangeEnd, withoutDomain<endIn, nvtxRangeId_t>);
    core.set(NVTX_CBID_CORE_RangePop, withoutDomain<popIn>);

    const Table domains(callbacks, NVTX_CB_MODULE_CORE2);
    domains.set(NVTX_CBID_CORE2_DomainMarkEx, markIn<Attributes>);
    domains.set(NVTX_CBID_CORE2_DomainRangeStartEx, startIn<Attributes>);
    domains.set(NVTX_CBID_CORE2_DomainRangeEnd, endIn);
    domains.set(NVTX_CBID_CORE2_DomainRangePushEx, pushIn<Attributes>);
    domains.set(NVTX_CBID_CORE2_DomainRangePop, popIn);
    domains.set(NVTX_CBID_CORE2_DomainRegisterStringA, registerString<const char*>);
    domains.set(NVTX_CBID_CORE2_DomainRegisterStringW, registerString<const wchar_t*>);
    domains.set(NVTX_CBID_CORE2_DomainCreateA, handleFor<const char*>);
    domains.set(NVTX_CBID_CORE2_DomainCreateW, handleFor<const wchar_t*>);
}

} // namespace
} // namespace warpline::collect::ranges

/// Each library that has NVTX compiled in calls this on its first use of it.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t getTable)
{
    const auto* callbacks = static_cast<const NvtxExportTableCallbacks*>(getTable(NVTX_ETID_CALLBACKS));
    if (callbacks == nullptr || !warpline::collect::attach("ranges")) {
        return 0;
    }
    warpline::collect::ranges::install(*callbacks);
    return 1;
}
