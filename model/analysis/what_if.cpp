#include "model/analysis/what_if.h"

#include "model/analysis/counters/machine_code.h"
#include "model/analysis/device_lookup.h"
#include "model/core/function_name.h"

#include <algorithm>
#include <numeric>

namespace warpline {

std::optional<WhatIfKernel> whatIfOf(const Recording& recording, RowId launch)
{
    auto group = groupOfLaunch(recording, launch);
    if (!group) {
        return std::nullopt;
    }
    std::vector<Nanoseconds> times;
    Query near = recording.database().query(
        "SELECT duration_ns FROM launch WHERE id BETWEEN ?1 - 2000 AND ?1 + 2000 AND "
        "duration_ns > 0 AND shape IN (SELECT b.id FROM launch e JOIN launch_shape a ON a.id = e.shape JOIN "
        "launch_shape b "
        "USING (kernel, items_x, items_y, items_z) WHERE e.id = ?1 AND NOT b.instrumented AND "
        "(a.block_x, a.block_y, a.block_z, a.shared_bytes) IS (b.block_x, b.block_y, b.block_z, b.shared_bytes)) ORDER "
        "BY 1",
        launch);
    while (near.next()) {
        times.push_back(near.integer(0));
    }
    group->medianNs = times.empty() ? 0 : times[times.size() / 2];
    const auto hardware = hardwareCountsOf(recording, group->name, {}, group->device);
    const bool isAlike = hardware && recording.database().integer(
                                         "SELECT 1 FROM launch_shape WHERE id = ? AND items_x * items_y * items_z = ? "
                                         "AND block_x * block_y * block_z = ?",
                                         hardware->shape, volumeOf(group->items), volumeOf(group->config.block));
    return WhatIfKernel{std::string(shortName(recording.name(group->name))), *group,
                        traitsOf(recording, group->kernel, group->stack), recordedDevices(recording)[group->device],
                        hardware && isAlike ? std::optional(hardware->occupancy) : std::nullopt};
}

Extent blockLike(const Extent& recorded, const Extent& items, std::int64_t threads, std::int64_t warpSize)
{
    if (threads == volumeOf(recorded)) {
        return recorded;
    }
    const std::int64_t width = items[1] > 1 ? std::gcd(threads, std::max(recorded[0], warpSize)) : threads;
    return width < 8 ? Extent{threads, 1, 1} : Extent{width, threads / width, 1};
}

} // namespace warpline
