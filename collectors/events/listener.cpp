// What warpline_events.h calls: a runtime's events become calls with fields, or constructs.
#include "collectors/events/devices.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/span.h"

#include <algorithm>
#include <charconv>
#include <unistd.h>

namespace warpline::collect::events {
namespace {

constexpr std::uint16_t firstCallRow = 1; // The one before is MPI's.

struct Open {
    std::uint64_t key;
    std::uint64_t process;
    wire::Construct construct; ///< Without a name for a call.
};

struct Thread {
    std::array<Open, 60> open;
    std::size_t count;
};

thread_local Thread self;

std::uint16_t openCount(bool constructs)
{
    return static_cast<std::uint16_t>(std::ranges::count(std::span(self.open).first(self.count), constructs,
                                                         [](const Open& open) { return open.construct.name != 0; }));
}

wire::CallCategory categoryOf(const warpline_event& event)
{
    return fieldOf(event, "system.wait").integer != 0 ? wire::CallCategory::Wait : wire::CallCategory::Runtime;
}

void writeFields(std::uint64_t key, const warpline_event& event)
{
    constexpr std::array classes{"device", "allocation", "kernel", "transfer", "system"};
    constexpr std::array directions{"", "h2d", "d2h", "d2d"};
    std::string list;
    const auto add = [&list](std::string_view name, char type, std::string_view value) {
        if (list.size() + name.size() + value.size() + 3 > wire::maxTailBytes) {
            countLoss(wire::Loss::CollectorFailure);
        } else if (!name.empty() && !value.empty()) {
            list.append(name).append({'\0', type}).append(value).push_back('\0');
        }
    };
    const auto nameIn = [](const auto& names, int index) {
        return index >= 0 && index < std::ssize(names) ? names[index] : "";
    };
    add("runtime", wire::textField, textOf(event.runtime));
    add("class", wire::textField, nameIn(classes, event.event_class));
    add("direction", wire::textField, nameIn(directions, event.direction));
    add("device", wire::integerField, event.device >= 0 ? std::to_string(event.device) : "");
    add("bytes", wire::integerField, event.bytes > 0 ? std::to_string(event.bytes) : "");
    for (const warpline_field& field : fieldsOf(event)) {
        if (std::array<char, 32> digits{}; field.type == WARPLINE_REAL) {
            add(textOf(field.name), wire::realField,
                {digits.data(), std::to_chars(digits.begin(), digits.end(), field.real).ptr});
        } else if (field.type == WARPLINE_INTEGER) {
            add(textOf(field.name), wire::integerField, std::to_string(field.integer));
        } else {
            add(textOf(field.name), wire::textField, textOf(field.text));
        }
    }
    write(wire::CallFields{.callKey = key}, std::as_bytes(std::span(list)));
}

/// Null for one that is not of this version or a later one.
const warpline_event* checked(const warpline_event* event)
{
    if (event == nullptr || event->size < sizeof(warpline_event)) {
        warn("A runtime reported events that WARPLINE_EVENT had not set up. They are left out.");
        return nullptr;
    }
    return event;
}

std::uint64_t beginEvent(const warpline_event& event)
{
    if (event.event_class == WARPLINE_DEVICE) {
        nameDevice(event);
    }
    wire::Id stack = captureStack();
    stack = event.file != nullptr && event.line > 0 ? stackOfDirective(event.file, event.line, stack) : stack;
    if (event.event_class == WARPLINE_ALLOCATION && event.address != nullptr) {
        allocateOrRelease(event, stack);
    }
    if (!capturing()) {
        return 0;
    }
    if (self.count == self.open.size()) {
        countLoss(wire::Loss::CollectorFailure);
        return 0;
    }
    Open open{.key = nextSpanKey(), .process = processSalt()};
    if (const char* kind = fieldOf(event, "directive.kind").text) {
        open.construct = {.timeNs = wire::nowNs(),
                          .waitNs = fieldOf(event, "system.wait").integer != 0 ? INT64_MAX : 0,
                          .name = intern(std::string(textOf(event.runtime)) + ' ' + kind),
                          .stack = stack,
                          .tid = gettid(),
                          .depth = static_cast<std::uint16_t>(wire::firstRuntimeRow + openCount(true))};
    } else {
        beginSpan({.key = open.key,
                   .name = intern(textOf(event.name)),
                   .stack = stack,
                   .kind = wire::SpanKind::RuntimeCall,
                   .category = categoryOf(event),
                   .depth = static_cast<std::uint16_t>(firstCallRow + openCount(false))});
        writeFields(open.key, event);
    }
    self.open[self.count++] = open;
    return open.key;
}

void endEvent(std::uint64_t key)
{
    const KeepErrno keepErrno;
    const auto all = std::span(self.open).first(self.count);
    const auto found = std::ranges::find(all, key, &Open::key);
    if (found == all.end()) {
        endSpan({.key = key}, wire::nowNs());
        return;
    }
    if (found->process == processSalt()) { // A forked child must not end its parent's.
        found->construct.endNs = wire::nowNs();
        found->construct.name != 0 ? static_cast<void>(write(found->construct))
                                   : endSpan({.key = key}, found->construct.endNs);
    }
    std::shift_left(found, all.end(), 1);
    --self.count;
}

std::uint64_t begin(const warpline_event* event)
{
    const KeepErrno keepErrno;
    std::uint64_t key = 0;
    if (attach("runtime")) {
        shielded([&] { key = checked(event) != nullptr ? beginEvent(*event) : 0; });
    }
    return key;
}

void ran(std::uint64_t call, const warpline_event* event, std::int64_t startNs, std::int64_t endNs)
{
    const KeepErrno keepErrno;
    shielded([&] {
        if (checked(event) != nullptr) {
            recordWork(call, *event, startNs, endNs);
        }
    });
}

} // namespace

extern "C" [[gnu::visibility("default")]] const warpline_listener_ warplineEventsV1{begin, endEvent, ran, wire::nowNs};

} // namespace warpline::collect::events
