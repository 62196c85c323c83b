// The devices, queues and buffers of the runtimes that report through warpline_events.h, and the work on them.
#pragma once

#include "collectors/events/warpline_events.h"
#include "collectors/wire/records.h"

#include <span>
#include <string_view>

namespace warpline::collect::events {

inline std::string_view textOf(const char* text)
{
    return text != nullptr ? text : "";
}

inline std::span<const warpline_field> fieldsOf(const warpline_event& event)
{
    return {event.fields,
            event.fields != nullptr && event.field_count > 0 ? static_cast<std::size_t>(event.field_count) : 0};
}

/// One of all zeros where the event has none.
warpline_field fieldOf(const warpline_event& event, std::string_view name);

void nameDevice(const warpline_event& event);
void allocateOrRelease(const warpline_event& event, wire::Id stack);
void recordWork(std::uint64_t call, const warpline_event& event, std::int64_t startNs, std::int64_t endNs);

} // namespace warpline::collect::events
