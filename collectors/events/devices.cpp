#include "collectors/events/devices.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <map>

namespace warpline::collect::events {
namespace {

using DeviceKey = std::pair<std::string, int>;

struct State {
    std::map<DeviceKey, std::shared_ptr<const Properties>> devices;
    std::map<std::pair<DeviceKey, const void*>, wire::BufferId> buffers;
    wire::BufferId lastBuffer = 0;
};

DeviceKey keyOf(const warpline_event& event)
{
    return {std::string(textOf(event.runtime)), std::max(event.device, 0)};
}

std::shared_ptr<const Properties> deviceOf(const warpline_event& event)
{
    const DeviceKey key = keyOf(event);
    const std::lock_guard lock(registryMutex());
    auto& device = immortal<State>().devices[key];
    if (!device) {
        const std::string_view name = textOf(fieldOf(event, "device.name").text);
        device = std::make_shared<Properties>(
            Properties().add("api", key.first).add("ordinal", key.second).add("name", name.empty() ? key.first : name));
    }
    return device;
}

wire::LaunchShape shapeOf(const warpline_event& event)
{
    wire::LaunchShape shape{.registers = -1, .sharedBytes = -1, .privateBytes = -1};
    constexpr std::array grids{"kernel.grid_x", "kernel.grid_y", "kernel.grid_z"};
    constexpr std::array blocks{"kernel.block_x", "kernel.block_y", "kernel.block_z"};
    const auto side = [&event](const char* name) {
        return std::clamp<std::int64_t>(fieldOf(event, name).integer, 1, INT32_MAX);
    };
    for (std::size_t axis = 0; axis < 3 && fieldOf(event, blocks[0]).integer > 0; ++axis) {
        shape.block[axis] = static_cast<std::uint32_t>(side(blocks[axis]));
        shape.items[axis] = side(grids[axis]) * side(blocks[axis]);
    }
    return shape;
}

} // namespace

warpline_field fieldOf(const warpline_event& event, std::string_view name)
{
    const auto fields = fieldsOf(event);
    const auto found = std::ranges::find(fields, name, [](const warpline_field& field) { return textOf(field.name); });
    return found != fields.end() ? *found : warpline_field{};
}

void nameDevice(const warpline_event& event)
{
    if (fieldOf(event, "device.name").text != nullptr) {
        announce(wire::Topic::Device, deviceOf(event)->id());
    }
}

void allocateOrRelease(const warpline_event& event, wire::Id stack)
{
    const bool releases = fieldOf(event, "allocation.release").integer != 0;
    wire::BufferId buffer = 0;
    {
        const std::lock_guard lock(registryMutex());
        auto& state = immortal<State>();
        const std::pair key(keyOf(event), event.address);
        if (!releases) {
            buffer = state.buffers[key] = ++state.lastBuffer;
        } else if (const auto known = state.buffers.extract(key)) {
            buffer = known.mapped();
        }
    }
    if (!releases) {
        write(wire::Allocation{.timeNs = wire::nowNs(),
                               .bytes = event.bytes,
                               .device = deviceOf(event)->id(),
                               .callName = intern(textOf(event.name)),
                               .stack = stack,
                               .buffer = buffer,
                               .memory = wire::Memory::Device});
    } else if (buffer != 0) {
        write(wire::Release{.timeNs = wire::nowNs(), .buffer = buffer});
    }
}

void recordWork(std::uint64_t call, const warpline_event& event, std::int64_t startNs, std::int64_t endNs)
{
    const bool isTimed = startNs > 0 && endNs >= startNs && endNs < INT64_MAX / 4;
    wire::Work work{
        .stream =
            Properties().refer("device", deviceOf(event)).add("number", event.queue).add("process", processSalt()).id(),
        .callKey = call,
        .startNs = isTimed ? startNs : wire::nowNs(),
        .endNs = isTimed ? endNs : 0};
    if (!isTimed) {
        countLoss(wire::Loss::UntimedCommands);
    }
    if (event.event_class == WARPLINE_KERNEL) {
        work.name = Properties().add("name", textOf(event.name)).id();
        write(wire::Launch{.work = work, .shape = shapeOf(event)});
    } else if (event.event_class == WARPLINE_TRANSFER) {
        const bool isKnown = event.direction > 0 && event.direction <= WARPLINE_ON_DEVICE;
        write(wire::Transfer{.work = work,
                             .movement = {.bytes = event.bytes,
                                          .direction = static_cast<wire::Direction>(isKnown ? event.direction : 0)}});
    } else {
        work.name = intern(textOf(event.name));
        write(wire::Operation{.work = work, .bytes = event.bytes});
    }
}

} // namespace warpline::collect::events
