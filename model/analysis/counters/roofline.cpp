#include "model/analysis/counters/roofline.h"

#include "model/analysis/counters/counted_kernels.h"
#include "model/analysis/counters/machine_code.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/launch_groups.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace warpline {
namespace {

/// Below this share of its roof, neither memory nor arithmetic explains a kernel's time.
constexpr double leastShareOfBound = 0.4;
constexpr std::size_t launchesLookedAt = 8;
constexpr std::size_t launchesTimed = 3;
constexpr std::int64_t mostTimedPerKernel = 16;

Roofs roofsOf(Database& database, std::int64_t number, const Device& device)
{
    const auto measured = [&](const char* key) {
        return static_cast<double>(
            database
                .integer("SELECT value FROM device_feature WHERE device = ? AND key = ?", number, std::string_view(key))
                .value_or(0));
    };
    if (device.memoryGbPerS > 0 && device.fp32Gflops > 0) {
        return {device.name, 1e9 * device.memoryGbPerS, 1e9 * device.fp32Gflops, 1e9 * device.fp64Gflops};
    }
    return {device.name, measured("peak_bytes_per_s"), measured("peak_single_flops"), measured("peak_double_flops"),
            true};
}

/// The median of the kernel's next launches on that device that are about as large, in proportion to their size.
std::optional<double> bareTimeNear(const Recording& recording, const RooflinePoint& point, Nanoseconds startNs,
                                   double items)
{
    std::vector<double> times;
    const RowSearch search{
        .range = {.fromNs = startNs}, .names = std::unordered_set{point.kernel}, .most = launchesLookedAt};
    for (const EventRow& row : firstRows(recording.database(), EventKind::Launch, search)) {
        const auto other =
            row.timedNs() > 0 && times.size() < launchesTimed ? groupOfLaunch(recording, row.id) : std::nullopt;
        if (const double size = other ? items / static_cast<double>(volumeOf(other->items)) : 0;
            other && other->device == point.device && size >= 0.5 && size <= 2) {
            times.push_back(static_cast<double>(row.durationNs) * size);
        }
    }
    std::ranges::sort(times);
    return times.empty() ? std::nullopt : std::optional(times[(times.size() - 1) / 2]);
}

bool usesTensorCores(Database& database, RowId kernel)
{
    return database
        .integer("SELECT 1 FROM counted_launch c JOIN instruction_count i ON i.launch = c.id WHERE c.name = ? "
                 "AND warps > 0 AND text GLOB '*MMA.[0-9]*'",
                 kernel)
        .has_value();
}

void judge(RooflinePoint& point, const Counts& counts, const Roofs& roofs, bool hasTensorWork)
{
    point.flops = static_cast<double>(counts.flops());
    point.bytes = point.isFromHardware ? point.bytes : static_cast<double>(counts.globalBytes());
    const auto doubles = static_cast<double>(counts[Counter::FlopsDouble]);
    if (roofs.bytes <= 0 || roofs.singleFlops <= 0 || (doubles > 0 && roofs.doubleFlops <= 0) || point.timeNs <= 0) {
        return;
    }
    // The peak counts a multiply-add as two, so an integer operation takes the place of two FLOPs. It has units of its
    // own.
    const double computeSeconds =
        std::max(((point.flops - doubles) / roofs.singleFlops) + (doubles > 0 ? doubles / roofs.doubleFlops : 0),
                 2 * static_cast<double>(counts[Counter::IntegerOps]) / roofs.singleFlops);
    const double memorySeconds = point.bytes / roofs.bytes;
    if (hasTensorWork) {
        // Their peak is unknown, so only the memory's roof can be told.
        if (const double share = 1e9 * memorySeconds / point.timeNs; share >= leastShareOfBound) {
            point.shareOfRoof = share;
            point.bound = "memory";
        }
        return;
    }
    point.shareOfRoof = 1e9 * std::max(computeSeconds, memorySeconds) / point.timeNs;
    point.bound = memorySeconds >= computeSeconds ? "memory" : "compute";
    point.bound = *point.shareOfRoof < leastShareOfBound && point.hasBareTime ? "latency" : point.bound;
}

/// Only with the counts of that launch, or of one of its shape.
void preferHardware(RooflinePoint& point, Counts& counts, const Recording& recording, const Filter& filter)
{
    const auto hardware = hardwareCountsOf(recording, point.kernel, filter, point.device);
    const auto counted = hardware ? recording.database().integer("SELECT id FROM counted_launch WHERE has_counts AND "
                                                                 "shape = ? AND source = ? ORDER BY abs(id - ?)",
                                                                 hardware->shape, point.source, hardware->launch)
                                  : std::nullopt;
    if (hardware && counted) {
        counts = countsOfLaunch(recording.database(), *counted);
        point.launches = 1;
        point.bytes = static_cast<double>(hardware->dramReadBytes + hardware->dramWrittenBytes);
        point.timeNs = static_cast<double>(hardware->durationNs);
        point.hasBareTime = point.isFromHardware = true;
    }
}

} // namespace

Roofline rooflineOf(const Recording& recording, const Filter& filter)
{
    struct Sum {
        RooflinePoint point;
        Counts counts;
    };
    Database& database = recording.database();
    // Each without a bare time, and with one.
    std::map<std::tuple<RowId, std::int64_t, RowId>, std::array<Sum, 2>> sums;
    for (Query rows = database.query(
             fmt::format("SELECT c.id, name, device, start_ns, duration_ns, items_x * items_y * items_z, source FROM "
                         "counted_launch c JOIN launch_shape h ON h.id = c.shape WHERE has_counts AND {}",
                         inRangeSql("start_ns", filter)));
         rows.next();) {
        const RooflinePoint identity{rows.integer(1), rows.integerOrUnknown(2), rows.integer(6)};
        auto& both = sums[{identity.kernel, identity.device, identity.source}];
        const auto bareNs =
            both[0].point.launches + both[1].point.launches < mostTimedPerKernel
                ? bareTimeNear(recording, identity, rows.integer(3), static_cast<double>(rows.integer(5)))
                : std::nullopt;
        auto& [point, counts] = both.at(bareNs ? 1 : 0);
        point = {.kernel = identity.kernel,
                 .device = identity.device,
                 .source = identity.source,
                 .launches = point.launches + 1,
                 .timeNs = point.timeNs + bareNs.value_or(rows.integer(4)),
                 .hasBareTime = bareNs.has_value()};
        counts += countsOfLaunch(database, rows.integer(0));
    }
    Roofline roofline;
    auto devices = recordedDevices(recording);
    for (const auto& [key, both] : sums) {
        Sum sum = both[1].point.launches > 0 ? both[1] : both[0];
        preferHardware(sum.point, sum.counts, recording, filter);
        const std::int64_t device = sum.point.device;
        roofline.roofs[device] = roofsOf(database, device, devices[device]);
        judge(roofline.points.emplace_back(sum.point), sum.counts, roofline.roofs[device],
              usesTensorCores(database, sum.point.kernel));
    }
    std::ranges::stable_sort(roofline.points, std::greater(),
                             [](auto& one) { return one.timeNs / static_cast<double>(one.launches); });
    return roofline;
}

Table rooflineTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"kernel", phrase("Kernel"), Unit::Kernel},
                            {"bound", phrase("Bound by"), Unit::Term},
                            {"share_of_roof", phrase("Of the roof"), Unit::Ratio},
                            {"intensity", phrase("FLOP/byte"), Unit::Real},
                            {"gflops", phrase("GFLOP/s"), Unit::Real},
                            {"bytes_per_s", phrase("Bandwidth"), Unit::BytesPerSecond},
                            {"time_ns", phrase("A launch"), Unit::Duration},
                            {"time_basis", phrase("Timed"), Unit::Term},
                            {"device", phrase("Device"), Unit::Index, Audience::Programs},
                            {"peak_gflops", "", Unit::Real, Audience::Programs},
                            {"peak_double_gflops", "", Unit::Real, Audience::Programs},
                            {"peak_bytes_per_s", "", Unit::BytesPerSecond, Audience::Programs},
                            {"peaks", "", Unit::Term, Audience::Programs},
                            {"bytes_basis", "", Unit::Term, Audience::Programs}}};
    const Roofline roofline = rooflineOf(recording, filter);
    std::vector<RowId> sources;
    const auto ratio = [](double part, double whole) { return whole > 0 ? Cell(part / whole) : Cell(); };
    const auto whole = [](double value) { return value > 0 ? Cell(std::int64_t{std::llround(value)}) : Cell(); };
    for (const RooflinePoint& point : roofline.points) {
        const Roofs& roofs = roofline.roofs.at(point.device);
        table.rows.push_back(
            {{recording.name(point.kernel), point.bound.empty() ? Cell() : point.bound,
              point.shareOfRoof ? *point.shareOfRoof : Cell(), ratio(point.flops, point.bytes),
              ratio(point.flops, point.timeNs),
              point.timeNs > 0 ? std::int64_t{std::llround(1e9 * point.bytes / point.timeNs)} : Cell(),
              whole(point.timeNs / static_cast<double>(point.launches)), point.hasBareTime ? "bare" : "instrumented",
              point.device != unknown ? point.device : Cell(),
              ratio(roofs.singleFlops, roofs.singleFlops > 0 ? 1e9 : 0),
              ratio(roofs.doubleFlops, roofs.doubleFlops > 0 ? 1e9 : 0), whole(roofs.bytes),
              roofs.bytes <= 0    ? Cell()
              : roofs.areMeasured ? "measured"
                                  : "listed",
              point.isFromHardware ? "dram" : "requested"},
             Subject::kernel(point.kernel)});
        sources.push_back(point.source);
    }
    addSourceColumn(table, recording, sources);
    table.columns[table.columnIndex("device")].audience =
        roofline.roofs.size() > 1 ? Audience::All : Audience::Programs;
    if (const auto measured = std::ranges::count_if(roofline.points, &RooflinePoint::isFromHardware); measured > 0) {
        table.note = measured == std::ssize(roofline.points)
                         ? phrase("Bytes are DRAM's, in one launch from cold caches.")
                         : phrase("Bytes are DRAM's, in one launch from cold caches, where that was measured. Else "
                                  "they are those that a kernel asks for.");
    } else if (!table.rows.empty()) {
        table.note = phrase("Bytes are those that a kernel asks for, so caches can lift it above the roof.");
    }
    if (!std::ranges::all_of(roofline.points, &RooflinePoint::hasBareTime)) {
        table.note +=
            ' ' +
            phrase("A kernel with no bare launch to time is at least this fast, and is judged by its intensity alone.");
    }
    if (std::ranges::any_of(roofline.points, [](auto& one) { return one.bound.empty(); })) {
        table.note +=
            ' ' +
            phrase("Without the device's peaks, or those of the tensor cores that a kernel uses, there is no verdict.");
    }
    keepTop(table, filter);
    return table;
}

} // namespace warpline
