// Passes what an OpenACC runtime reports on to warpline_events.h. The work on the device is CUDA's collector's.
#include "collectors/events/warpline_events.h"
#include "collectors/openacc/profiling_interface.h"

#include <algorithm>
#include <initializer_list>

namespace warpline::collect::openacc {
namespace {

/// What the thread has begun, innermost last.
class Calls {
public:
    void push(std::uint64_t call)
    {
        if (count_++ < calls_.size()) {
            calls_[count_ - 1] = call;
        }
    }

    void endInnermost()
    {
        if (count_ == 0) {
            return;
        }
        if (--count_ < calls_.size()) {
            warpline_event_end(calls_[count_]);
        }
    }

private:
    std::array<std::uint64_t, 64> calls_;
    std::size_t count_;
};

thread_local Calls calls;
thread_local Calls dataRegions;

warpline_field number(const char* name, std::size_t value)
{
    return {.name = name, .type = WARPLINE_INTEGER, .integer = static_cast<std::int64_t>(value)};
}

warpline_field text(const char* name, const char* value)
{
    return {.name = name, .type = WARPLINE_TEXT, .text = value};
}

std::uint64_t begin(const ProfInfo& where, int eventClass, const char* name,
                    std::initializer_list<warpline_field> fields = {}, std::size_t bytes = 0,
                    int direction = WARPLINE_NO_DIRECTION)
{
    warpline_event event = WARPLINE_EVENT("acc", eventClass, name);
    event.device = where.deviceNumber;
    event.bytes = bytes != SIZE_MAX ? bytes : 0; // GCC's way to say that it does not know.
    event.direction = direction;
    event.file = where.file;
    event.line = where.line;
    event.fields = fields.begin();
    event.field_count = static_cast<int>(fields.size());
    return warpline_event_begin(&event);
}

std::uint64_t beginDirective(const ProfInfo& where, const char* kind, bool waits = false)
{
    return begin(where, WARPLINE_SYSTEM, kind, {text("directive.kind", kind), number("system.wait", waits ? 1 : 0)});
}

bool isCompute(Construct construct)
{
    return construct == Construct::Parallel || construct == Construct::Kernels || construct == Construct::Serial;
}

/// A compute directive's own data clauses are part of that directive.
std::uint64_t beginData(const ProfInfo& where, const EventInfo& what, bool enters)
{
    if (isCompute(what.parent)) {
        return begin(where, WARPLINE_TRANSFER, enters ? "acc implicit enter data" : "acc implicit exit data",
                     {number("transfer.implicit", 1)});
    }
    if (enters && what.parent == Construct::Data) {
        dataRegions.push(beginDirective(where, "data"));
    }
    return beginDirective(where, enters ? "enter data" : "exit data");
}

void report(ProfInfo* where, EventInfo* what, void* /*api*/)
{
    switch (const EventType type = where->type) {
    case EventType::DeviceInitStart:
    case EventType::ShutdownStart:
        return calls.push(
            begin(*where, WARPLINE_DEVICE, type == EventType::ShutdownStart ? "acc shutdown" : "acc init"));
    case EventType::Alloc:
    case EventType::Free:
        return warpline_event_end(begin(*where, WARPLINE_ALLOCATION, type == EventType::Free ? "acc free" : "acc alloc",
                                        {text("acc.variable", what->name)}, what->sizes[0]));
    case EventType::EnterDataStart:
    case EventType::ExitDataStart:
        return calls.push(beginData(*where, *what, type == EventType::EnterDataStart));
    case EventType::UpdateStart:
        return calls.push(beginDirective(*where, "update"));
    case EventType::ComputeStart:
        return calls.push(beginDirective(*where, "compute"));
    case EventType::WaitStart:
        return calls.push(beginDirective(*where, "wait", true));
    case EventType::LaunchStart:
        return calls.push(begin(*where, WARPLINE_KERNEL, "acc launch",
                                {text("acc.kernel", what->name), number("acc.gangs", what->sizes[0]),
                                 number("acc.workers", what->sizes[1]), number("acc.vector_length", what->sizes[2]),
                                 number("acc.async", where->async)}));
    case EventType::UploadStart:
    case EventType::DownloadStart:
        return calls.push(
            begin(*where, WARPLINE_TRANSFER, type == EventType::UploadStart ? "acc upload" : "acc download",
                  {text("acc.variable", what->name), number("transfer.implicit", what->isImplicit)}, what->sizes[0],
                  type == EventType::UploadStart ? WARPLINE_TO_DEVICE : WARPLINE_TO_HOST));
    default:
        calls.endInnermost();
        if (type == EventType::ExitDataEnd && what->parent == Construct::Data) {
            dataRegions.endInnermost();
        }
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the standard's name
extern "C" [[gnu::visibility("default")]] void acc_register_library(Register subscribe, Register /*unsubscribe*/,
                                                                    void* /*lookUp*/)
{
    for (int number = static_cast<int>(EventType::DeviceInitStart); number <= static_cast<int>(EventType::WaitEnd);
         ++number) {
        const auto type = static_cast<EventType>(number);
        if (type < EventType::RuntimeShutdown || type > EventType::Delete) {
            subscribe(type, report, 0);
        }
    }
}

} // namespace warpline::collect::openacc
