#include "model/formats/common/cupti_rows.h"

#include "model/formats/common/vocabulary.h"

#include <fmt/core.h>

namespace warpline::formats {

StagedShape cuptiShape(const ForeignRow& row)
{
    StagedShape shape{{.block = {row["blockX"], row["blockY"], row["blockZ"]},
                       .registers = row["registersPerThread"],
                       .sharedBytes = staticPlusDynamic(row["staticSharedMemory"], row["dynamicSharedMemory"]),
                       .privateBytes = row["localMemoryPerThread"]}};
    shape.setGrid({row["gridX"], row["gridY"], row["gridZ"]});
    return shape;
}

Direction directionOfCuptiCopy(std::int64_t kind)
{
    using enum Direction;
    constexpr std::array directions{
        Unknown,        HostToDevice,   DeviceToHost,   HostToDevice, DeviceToHost, DeviceToDevice,
        DeviceToDevice, DeviceToDevice, DeviceToDevice, HostToHost,   Peer};
    return kind >= 0 && kind < std::ssize(directions) ? directions.at(kind) : Unknown;
}

HostMemory hostMemoryOfCopy(Direction direction, const ForeignRow& row, std::int64_t pageableKind)
{
    const std::int64_t kind = direction == Direction::HostToDevice   ? row["srcKind"]
                              : direction == Direction::DeviceToHost ? row["dstKind"]
                                                                     : unknown;
    return kind == pageableKind       ? HostMemory::Pageable
           : kind == pageableKind + 1 ? HostMemory::Pinned
                                      : HostMemory::Unknown;
}

void describeCuptiDevice(StagedDevice& device, const ForeignRow& row, std::string_view name)
{
    device.features.insert({{"api", "cuda"}, {"type", "gpu"}});
    if (!name.empty()) {
        device.features["name"] = name;
    }
    if (const std::int64_t major = row["computeMajor|computeCapabilityMajor"]; major > 0) {
        device.features["compute_capability"] =
            fmt::format("{}.{}", major, row.text("computeMinor|computeCapabilityMinor"));
    }
    for (const auto& [feature, column] : {std::pair("compute_units", "smCount|numMultiprocessors"),
                                          {"memory_bytes", "totalMemory|globalMemorySize"},
                                          {"warp_size", "threadsPerWarp|numThreadsPerWarp"},
                                          {"threads_per_block", "maxThreadsPerBlock"}}) {
        if (row[column] > 0) {
            device.features[feature] = row.text(column);
        }
    }
}

} // namespace warpline::formats
