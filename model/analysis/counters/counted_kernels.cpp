#include "model/analysis/counters/counted_kernels.h"

#include "model/analysis/counters/machine_code.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/sql_table.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

/// Keeps the sums of a damaged recording from overflowing.
constexpr std::int64_t mostCounted = INT64_MAX / 8;

/// From a row of line_count.
Counts countsIn(const Query& row)
{
    Counts counts{.strideBytes = row.integerOrUnknown(3), .divergentIsEstimate = row.integer(4) != 0};
    for (int column = 5; std::int64_t& value : counts.values) {
        value = row.isNull(column) ? unknown : std::clamp<std::int64_t>(row.integer(column), 0, mostCounted);
        const auto counter = static_cast<Counter>(column++ - 5);
        const bool mayBeUnknown =
            counter == Counter::ActiveItems || counter == Counter::Divergent || counter >= Counter::Sectors;
        value = value == unknown && !mayBeUnknown ? 0 : value;
    }
    return counts;
}

void shareOutTime(CountedKernel& kernel, bool isOnCpu)
{
    double sum = 0;
    for (CountedLine& line : kernel.lines) {
        const Counts& counts = line.counts;
        // A GPU pays for each sector that a warp touches. A CPU has no warps.
        const double wasted = isOnCpu ? 0 : (1 / counts.coalescing().value_or(1)) - 1;
        line.timeShare = kernel.timeIsMeasured()
                             ? static_cast<double>(counts[Counter::Ticks])
                             : counts.work() + (wasted * static_cast<double>(counts.globalAccesses()) *
                                                wire::weightOf(Counter::GlobalLoads));
        sum += line.timeShare;
    }
    for (CountedLine& line : kernel.lines) {
        line.timeShare = sum > 0 ? line.timeShare / sum : 0;
    }
}

} // namespace

Counts& Counts::operator+=(const Counts& other)
{
    if (other.strideBytes != unknown && (strideBytes == unknown || other.wastedSectors() > wastedSectors())) {
        strideBytes = other.strideBytes;
    }
    divergentIsEstimate = divergentIsEstimate || other.divergentIsEstimate;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto [low, high] = std::minmax({values[index], other.values[index]});
        // Sectors come from a sample anyway, and what was seen of them stands for the rest.
        const bool isSampled =
            static_cast<Counter>(index) == Counter::Sectors || static_cast<Counter>(index) == Counter::IdealSectors;
        values[index] = low != unknown ? std::min(low + high, mostCounted) : isSampled && high > 0 ? high : unknown;
    }
    return *this;
}

std::int64_t Counts::flops() const
{
    return (*this)[Counter::FlopsHalf] + (*this)[Counter::FlopsSingle] + (*this)[Counter::FlopsDouble];
}

std::int64_t Counts::evaluations() const
{
    return (*this)[Counter::BranchTaken] + (*this)[Counter::BranchNotTaken];
}

std::int64_t Counts::globalAccesses() const
{
    return (*this)[Counter::GlobalLoads] + (*this)[Counter::GlobalStores];
}

std::int64_t Counts::globalBytes() const
{
    return (*this)[Counter::GlobalLoadBytes] + (*this)[Counter::GlobalStoreBytes];
}

std::int64_t Counts::wastedSectors() const
{
    return coalescing() ? (*this)[Counter::Sectors] - (*this)[Counter::IdealSectors] : 0;
}

double Counts::work() const
{
    double sum = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        sum += static_cast<double>(wire::weightOf(static_cast<Counter>(index))) * static_cast<double>(values[index]);
    }
    return sum;
}

std::optional<double> Counts::coalescing() const
{
    const std::int64_t touched = (*this)[Counter::Sectors];
    const std::int64_t needed = (*this)[Counter::IdealSectors];
    return touched > 0 && needed > 0 ? std::optional(static_cast<double>(needed) / static_cast<double>(touched))
                                     : std::nullopt;
}

double Counts::divergentShare(std::int64_t warpWidth) const
{
    const auto divergent = static_cast<double>((*this)[Counter::Divergent]);
    return divergent > 0
               ? std::min(1.0, divergent * static_cast<double>(warpWidth) / static_cast<double>(evaluations()))
               : 0;
}

std::vector<CountedKernel> countedKernels(const Recording& recording, const Filter& filter)
{
    Database& database = recording.database();
    struct Sums {
        CountedKernel kernel;
        std::map<std::pair<RowId, int>, Counts> lines;
    };
    std::map<std::pair<RowId, RowId>, Sums> all;
    Query launches = database.query(fmt::format(R"sql(
        SELECT c.id, name, source, device, min(items_x * items_y * items_z, 1 << 48), warp_width, min(duration_ns, 1 << 48), remark
        FROM counted_launch c JOIN launch_shape h ON h.id = c.shape WHERE has_counts AND ?1 IN (0, name) AND {})sql",
                                                inRangeSql("start_ns", filter)),
                                    filter.kernel);
    while (launches.next()) {
        auto& [kernel, lines] = all[{launches.integer(1), launches.integer(2)}];
        if (kernel.launches++ == 0) {
            kernel.name = launches.integer(1);
            kernel.source = launches.integer(2);
            kernel.device = launches.integerOrUnknown(3);
            kernel.warpWidth = launches.integer(5);
        }
        kernel.workItems += launches.integer(4);
        kernel.instrumentedNs += launches.integer(6);
        kernel.remark = launches.isNull(7) ? kernel.remark : launches.text(7);
        for (Query rows = database.query("SELECT * FROM line_count WHERE launch = ?", launches.integer(0));
             rows.next();) {
            lines[{rows.integer(1), static_cast<int>(rows.integer(2))}] += countsIn(rows);
        }
    }
    std::vector<CountedKernel> kernels;
    auto devices = all.empty() ? std::map<std::int64_t, Device>() : recordedDevices(recording);
    for (auto& [key, sums] : all) {
        CountedKernel& kernel = kernels.emplace_back(std::move(sums.kernel));
        for (const auto& [place, counts] : sums.lines) {
            kernel.lines.push_back({place.first, place.second, counts});
        }
        addMachineCode(kernel, recording, filter);
        for (const CountedLine& line : kernel.lines) {
            kernel.total += line.counts;
        }
        shareOutTime(kernel, devices[kernel.device].isCpu());
    }
    std::ranges::stable_sort(kernels, std::greater(), [](const CountedKernel& one) { return one.total.work(); });
    return kernels;
}

std::pair<const CountedKernel*, const CountedLine*> heaviestOn(std::span<const CountedKernel> kernels, RowId file,
                                                               int line)
{
    std::pair<const CountedKernel*, const CountedLine*> best;
    for (const CountedKernel& kernel : kernels) {
        const auto found = std::ranges::lower_bound(kernel.lines, std::pair(file, line), {},
                                                    [](auto& one) { return std::pair(one.file, one.line); });
        if (found != kernel.lines.end() && found->file == file && found->line == line &&
            (best.second == nullptr || found->counts.work() > best.second->counts.work())) {
            best = {&kernel, &*found};
        }
    }
    return best;
}

Counts countsOfLaunch(Database& database, RowId countedLaunch)
{
    Counts sum;
    for (Query rows = database.query("SELECT * FROM line_count WHERE launch = ?", countedLaunch); rows.next();) {
        sum += countsIn(rows);
    }
    return sum;
}

} // namespace warpline
