#include "model/analysis/launch_groups.h"

#include "model/analysis/counters/counted_kernels.h"
#include "model/analysis/source_text.h"
#include "model/core/function_name.h"
#include "model/core/progress.h"

#include <algorithm>

namespace warpline {
namespace {

/// Keeps every other value each time that it is full, so that the sample is spread over the whole run.
class Sample {
public:
    void add(Nanoseconds value)
    {
        if (seen_++ % step_ != 0) {
            return;
        }
        values_.push_back(value);
        if (values_.size() == capacity) {
            for (std::size_t index = 0; index < capacity / 2; ++index) {
                values_[index] = values_[2 * index];
            }
            values_.resize(capacity / 2);
            step_ *= 2;
        }
    }

    Nanoseconds median()
    {
        std::ranges::sort(values_);
        return values_.empty() ? 0 : values_[(values_.size() - 1) / 2];
    }

private:
    static constexpr std::size_t capacity = 128;
    std::vector<Nanoseconds> values_;
    std::int64_t seen_ = 0;
    std::int64_t step_ = 1;
};

struct Tally {
    LaunchGroup group;
    Sample durations;
    std::map<RowId, Nanoseconds> byStack;
};

using GroupKey = std::tuple<RowId, std::int64_t, Extent, bool, Extent, std::int64_t, std::int64_t>;

GroupKey keyOf(const LaunchGroup& group)
{
    return {group.kernel,
            group.device,
            group.items,
            group.hasBlock,
            group.config.block,
            group.config.registers,
            group.config.sharedBytes};
}

/// The text of a kernel tells along which axes its accesses step, and only the counts tell how often each runs.
void weighAccesses(KernelTraits& traits, const CountedKernel& kernel)
{
    if (!kernel.total.coalescing()) {
        return;
    }
    double apart = 0;
    for (const CountedLine& line : kernel.lines) {
        const Counts& counts = line.counts;
        if (counts.strideBytes == unknown ? !kernel.isMachineCode : std::abs(counts.strideBytes) >= wire::sectorBytes) {
            // A word that is alone in its sector wastes seven eighths of it.
            apart += std::min(static_cast<double>(counts.wastedSectors()) * 8 / 7,
                              static_cast<double>(counts.globalAccesses()));
        }
    }
    apart /= static_cast<double>(std::max<std::int64_t>(kernel.total.globalAccesses(), 1));
    for (const Stride alongX : {Stride::Near, Stride::Far}) {
        const auto isSuch = [alongX](const MemoryAccess& one) {
            return (one.strides[0] == Stride::Far) == (alongX == Stride::Far);
        };
        if (std::ranges::none_of(traits.accesses, isSuch)) {
            traits.accesses.push_back({{alongX, Stride::Far, Stride::Far}});
        }
        double guessed = 0;
        for (const MemoryAccess& access : traits.accesses) {
            guessed += isSuch(access) ? access.weight : 0;
        }
        for (MemoryAccess& access : traits.accesses) {
            access.weight *= isSuch(access) ? std::max(alongX == Stride::Far ? apart : 1 - apart, 1e-6) / guessed : 1;
        }
    }
    traits.countedApart = apart;
}

} // namespace

void readShape(LaunchGroup& group, const Query& row, int first)
{
    // The bounds keep a damaged recording from overflowing the arithmetic.
    constexpr std::int64_t mostItems = std::int64_t{1} << 42U;
    constexpr std::int64_t mostThreads = 1 << 20;
    constexpr std::int64_t driversOwnSharedBytes = 16; // NVIDIA's OpenCL counts a few for a kernel that has none.
    group.hasBlock = row.integer(first + 3) > 0;
    for (int axis = 0; axis < 3; ++axis) {
        group.items.at(axis) = std::clamp<std::int64_t>(row.integer(first + axis), 1, mostItems);
        group.config.block.at(axis) = std::clamp<std::int64_t>(row.integer(first + 3 + axis), 1, mostThreads);
    }
    group.config.registers = std::clamp<std::int64_t>(row.integer(first + 6), 0, mostThreads);
    const std::int64_t sharedBytes = std::min<std::int64_t>(row.integer(first + 7), INT32_MAX);
    group.config.sharedBytes = sharedBytes > driversOwnSharedBytes ? sharedBytes : 0;
}

std::optional<LaunchGroup> groupOfLaunch(const Recording& recording, RowId launch)
{
    Query row = recording.database().query(R"sql(
        SELECT e.name, h.kernel, s.device, e.stack, iif(h.instrumented, 0, e.duration_ns), e.graph_node, h.items_x, h.items_y, h.items_z,
               h.block_x, h.block_y, h.block_z, h.registers, h.shared_bytes, h.instrumented
        FROM launch e JOIN launch_shape h ON h.id = e.shape JOIN lane l ON l.id = e.lane
        LEFT JOIN stream s ON s.id = l.stream WHERE e.id = ?)sql",
                                           launch);
    if (!row.next()) {
        return std::nullopt;
    }
    LaunchGroup group{.name = row.integer(0),
                      .kernel = row.integer(1),
                      .device = row.integerOrUnknown(2),
                      .firstLaunch = launch,
                      .stack = row.integer(3),
                      .launches = 1,
                      .totalNs = row.integer(4),
                      .medianNs = row.integer(4),
                      .onlyInGraphs = !row.isNull(5),
                      .isInstrumented = row.integer(14) != 0};
    readShape(group, row, 6);
    return group;
}

std::vector<LaunchGroup> launchGroups(const Recording& recording, RowId mostLaunches)
{
    std::map<GroupKey, Tally> tallies;
    std::map<std::pair<RowId, RowId>, Tally*> byShapeAndLane;
    Query rows = recording.database().query(
        "SELECT id, shape, lane, duration_ns, stack, graph_node FROM launch WHERE id <= ? AND duration_ns >= 0",
        mostLaunches);
    const RowId launches =
        std::min(recording.database().integer("SELECT max(id) FROM launch").value_or(0), mostLaunches);
    while (rows.next()) {
        reportProgress(rows.integer(0), launches);
        const auto [known, isNew] = byShapeAndLane.try_emplace({rows.integer(1), rows.integer(2)});
        if (auto first = isNew ? groupOfLaunch(recording, rows.integer(0)) : std::nullopt) {
            first->launches = first->totalNs = 0;
            Tally& tally = tallies.try_emplace(keyOf(*first), Tally{*first}).first->second;
            tally.group = tally.group.isInstrumented && !first->isInstrumented ? *first : tally.group;
            known->second = first->isInstrumented ? nullptr : &tally;
        }
        if (Tally* tally = known->second) {
            ++tally->group.launches;
            tally->group.totalNs += rows.integer(3);
            tally->group.onlyInGraphs = tally->group.onlyInGraphs && !rows.isNull(5);
            tally->durations.add(rows.integer(3));
            tally->byStack[rows.integer(4)] += rows.integer(3);
        }
    }
    std::vector<LaunchGroup> groups;
    for (auto& [key, tally] : tallies) {
        tally.group.medianNs = tally.durations.median();
        if (!tally.byStack.empty()) {
            tally.group.stack =
                std::ranges::max_element(tally.byStack, {}, [](auto& one) { return one.second; })->first;
        }
        groups.push_back(tally.group);
    }
    std::ranges::stable_sort(groups, std::greater(), &LaunchGroup::totalNs);
    return groups;
}

KernelTraits traitsOf(const Recording& recording, RowId kernel, RowId stack)
{
    const RowId nameRow = recording.database().integer("SELECT name FROM kernel WHERE id = ?", kernel).value_or(-1);
    const std::string name = recording.name(nameRow);
    KernelTraits traits =
        scanKernel(kernelSource(recording, kernel, stack).text.value_or(""), bareName(name)).value_or(KernelTraits());
    // An overload may have been scanned in its place, and the signature is the one that ran.
    const std::vector<bool> constant = constParameters(name);
    if (!constant.empty() && traits.onlyReads.size() != constant.size()) {
        traits.onlyReads = constant;
    }
    for (const CountedKernel& counted : countedKernels(recording, {.kernel = nameRow})) {
        weighAccesses(traits, counted);
    }
    return traits;
}

KernelProfile profileOf(const LaunchGroup& group, const KernelTraits& traits, bool onItsDevice)
{
    return {.items = group.items,
            .config = group.config,
            .accesses = traits.accesses,
            .measuredNs = onItsDevice ? static_cast<double>(group.medianNs) : 0,
            .sharedGrowsWithBlock = group.config.sharedBytes >= volumeOf(group.config.block)};
}

bool isLibraryKernel(std::string_view name)
{
    constexpr std::array marks{"at::native::",  "cudnn",        "cublas",       "cutlass::Kernel",
                               "cutlass3x_",    "_xmma_",       "nvjet_",       "ncclKernel",
                               "ncclDevKernel", "cusparse",     "fmha_cutlass", "pytorch_flash::",
                               "gemv2",         "splitKreduce", "Eigen::",      "tensorflow::"};
    constexpr std::array prefixes{"maxwell_", "volta_",      "turing_",     "ampere_",
                                  "Cijk_",    "triton_poi_", "triton_red_", "triton_per_"};
    return std::ranges::any_of(marks, [name](const char* mark) { return name.find(mark) != std::string_view::npos; }) ||
           std::ranges::any_of(prefixes, [name](const char* prefix) { return name.starts_with(prefix); });
}

bool isLibraryLaunch(const Recording& recording, RowId stack)
{
    constexpr std::array libraries{"/libcublas",  "/libcudnn", "/libcufft",      "/libcusparse", "/libcusolver",
                                   "/libcurand",  "/libnccl",  "/libtorch_cuda", "/libnpp",      "/libcutensor",
                                   "/libclblast", "/libclFFT", "/libclBLAS"};
    // Only the frames that made the launch: a framework further out may call the user's own extension.
    Query modules = recording.database().query(R"sql(
        SELECT m.text FROM stack_frame s JOIN frame r ON r.id = s.frame JOIN name m ON m.id = r.module
        WHERE s.stack = ? AND m.text NOT LIKE '%/libcudart%' AND m.text NOT LIKE '%/libcuda.%'
              AND m.text NOT LIKE '%/libcupti%' AND m.text NOT LIKE '%/libOpenCL%' ORDER BY s.position LIMIT 1)sql",
                                               stack);
    return modules.next() && std::ranges::any_of(libraries, [module = modules.text(0)](const char* library) {
               return module.find(library) != std::string::npos;
           });
}

} // namespace warpline
