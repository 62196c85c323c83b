#include "model/tuning/hot_kernels.h"

#include "model/analysis/device_lookup.h"
#include "model/core/function_name.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/core.h>
#include <regex.h>

namespace warpline {
namespace {

constexpr std::size_t mostKernels = 8;
constexpr std::size_t mostMatchingKernels = 64;
constexpr double leastShareOfKernelTime = 0.02;

class Pattern {
public:
    explicit Pattern(const std::string& text) : status_(regcomp(&compiled_, text.c_str(), REG_EXTENDED | REG_NOSUB)) {}
    Pattern(const Pattern&) = delete;
    Pattern& operator=(const Pattern&) = delete;
    ~Pattern()
    {
        if (status_ == 0) {
            regfree(&compiled_);
        }
    }

    [[nodiscard]] std::string problem() const
    {
        std::array<char, 256> text{};
        regerror(status_, &compiled_, text.data(), text.size());
        return status_ != 0 ? text.data() : "";
    }

    [[nodiscard]] bool matches(std::string_view name) const
    {
        return status_ == 0 && regexec(&compiled_, std::string(name).c_str(), 0, nullptr, 0) == 0;
    }

private:
    regex_t compiled_{};
    int status_;
};

using Snapshots = std::map<wire::LaunchIdentity, std::map<std::int64_t, std::string>>;

Snapshots readSnapshots(const Path& folder)
{
    Snapshots snapshots;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == wire::snapshotExtension) {
            for (const wire::Snapshot& header : wire::readEntries<wire::Snapshot>(entry.path(), 1)) {
                if (header.complete != 0) {
                    snapshots[header.launch][header.timeNs] = entry.path();
                }
            }
        }
    }
    return snapshots;
}

wire::Block narrowed(const Extent& block)
{
    wire::Block sides{};
    std::ranges::copy(block, sides.begin());
    return sides;
}

/// A kernel's first launch is often unlike the rest: a warm-up, or the largest step of an elimination. So the middle
/// one is tuned, or an earlier one where the program would take long to get there.
std::uint32_t launchesBeforeTypical(const Recording& recording, const LaunchGroup& group)
{
    constexpr Nanoseconds longestWaitNs = 10'000'000'000;
    constexpr std::int64_t mostRows = 4'000'000;
    Query row = recording.database().query(R"sql(
        SELECT count(*), total(e.start_ns < f.start_ns + ?) FROM launch f CROSS JOIN launch e
        WHERE f.id = ? AND e.id BETWEEN f.id AND f.id + ? AND e.shape = f.shape AND e.lane = f.lane
              AND e.graph_node IS NULL)sql",
                                           longestWaitNs, group.firstLaunch, mostRows);
    row.next();
    // One launch is left for the second check.
    return static_cast<std::uint32_t>(
        std::max<std::int64_t>(std::min((row.integer(0) - 1) / 2, row.integer(1) - 1), 0));
}

HotKernel describe(const Recording& recording, const LaunchGroup& group, const Snapshots& snapshots)
{
    constexpr std::size_t snapshotsTried = 2;
    Query row = recording.database().query(R"sql(
        SELECT r.text, s.text, b.options, (SELECT api FROM device WHERE id = ?)
        FROM kernel k LEFT JOIN name r ON r.id = k.raw_name LEFT JOIN build b ON b.id = k.build
        LEFT JOIN kernel_source s ON s.id = b.source WHERE k.id = ?)sql",
                                           group.device, group.kernel);
    row.next();
    HotKernel hot{.group = group,
                  .name = std::string(shortName(recording.name(group.name))),
                  .isOpenCl = row.text(3) == "opencl"};
    wire::LaunchIdentity& launch = hot.plan.launch;
    launch.kernel = hot.isOpenCl
                        ? wire::hashOfText(row.text(0), wire::hashOfText(row.text(2), wire::hashOfText(row.text(1))))
                        : wire::hashOfText(row.text(0));
    std::ranges::copy(group.items, launch.items.begin());
    launch.block = group.hasBlock ? narrowed(group.config.block) : wire::Block{};

    if (const auto saved = snapshots.find(launch); hot.isOpenCl && saved != snapshots.end()) {
        std::ranges::transform(saved->second, std::back_inserter(hot.snapshots), [](auto& one) { return one.second; });
        hot.snapshots.resize(std::min(hot.snapshots.size(), snapshotsTried));
    } else if (hot.isOpenCl) {
        hot.obstacle = "none of its launches could be saved";
    } else if (group.onlyInGraphs) {
        hot.obstacle = "it is launched only in graphs";
    } else {
        hot.plan.skippedLaunches = launchesBeforeTypical(recording, group);
    }
    return hot;
}

void addCandidates(HotKernel& hot, const Recording& recording, const Device& device)
{
    const KernelTraits traits = traitsOf(recording, hot.group.kernel, hot.group.stack);
    hot.plan.declaresSharedArrays = traits.sizesSharedMemory ? 1 : 0;
    hot.plan.lacksBoundsCheck = traits.lacksBoundsCheck ? 1 : 0;
    hot.plan.hasLaterLaunch = hot.group.launches > 1 ? 1 : 0;
    for (const Extent& block : candidateBlocks(hot.group, device, traits)) {
        if (hot.plan.candidateCount < hot.plan.candidates.size()) {
            hot.plan.candidates[hot.plan.candidateCount++] = narrowed(block);
        }
    }
    if (hot.plan.candidateCount == 0) {
        hot.obstacle = "it has too few items for another block";
    }
}

} // namespace

std::optional<Error> checkKernelPattern(const std::string& pattern)
{
    const std::string problem = Pattern(pattern).problem();
    return problem.empty() ? std::nullopt
                           : std::optional(Error{fmt::format("--kernel: \"{}\" is no extended regular expression: {}.",
                                                             pattern, problem)});
}

std::vector<Extent> candidateBlocks(const LaunchGroup& group, const Device& device, const KernelTraits& traits)
{
    const Extent& items = group.items;
    const auto axes = std::ranges::count_if(items, [](std::int64_t side) { return side > 1; });
    const std::int64_t most = device.threadsPerBlock > 0 ? device.threadsPerBlock : 256;
    std::vector<Extent> blocks =
        powerOfTwoBlocks(items, std::min<std::int64_t>(axes > 1 ? 16 : 2, volumeOf(items) / 2), most);
    if (device.isCpu()) {
        // Its driver compiles the kernel anew for each block, and vectorises along x.
        std::erase_if(blocks, [&](const Extent& block) {
            const auto threads = static_cast<std::uint64_t>(volumeOf(block));
            const auto isSquare = [](std::int64_t side) {
                return std::countr_zero(static_cast<std::uint64_t>(side)) % 2 == 0;
            };
            return std::countr_zero(threads) % 2 != 0 || !isSquare(block[1]) || !isSquare(block[2]) ||
                   (axes > 1 && block[0] < std::min<std::int64_t>(4, items[0]));
        });
    } else if (axes == 1 && device.warpSize > 0) {
        for (std::int64_t x = device.warpSize; x <= std::min(most, items[0]); x += device.warpSize) {
            if (!std::has_single_bit(static_cast<std::uint64_t>(x))) {
                blocks.push_back({x, 1, 1});
            }
        }
    }
    // An index space that no power of two divides may still be divided evenly, which a kernel with no bounds check
    // needs.
    for (std::int64_t x = std::min(most, items[0]), added = 0, limit = x; axes == 1 && x > 1 && added < 3; --x) {
        if (items[0] % x == 0 && x <= limit && std::ranges::find(blocks, Extent{x, 1, 1}) == blocks.end() &&
            !std::has_single_bit(static_cast<std::uint64_t>(x)) && items[0] % 256 != 0) {
            blocks.push_back({x, 1, 1});
            limit = x / 3;
            ++added;
        }
    }
    std::erase_if(blocks, [&](const Extent& block) { return group.hasBlock && block == group.config.block; });

    const auto model = device.hasOccupancy() && group.hasBlock
                           ? std::optional<TimeModel>(std::in_place, device, profileOf(group, traits, true))
                           : std::nullopt;
    std::map<Extent, double> promise;
    for (const Extent& block : blocks) {
        promise[block] = model ? model->timeRatio(group.config.resizedTo(block)).value_or(HUGE_VAL)
                               : std::abs(std::log2(static_cast<double>(volumeOf(block)) / 256)) -
                                     (std::log2(static_cast<double>(block[0])) / 16);
    }
    std::ranges::stable_sort(blocks, {}, [&promise](const Extent& block) { return promise.at(block); });
    return blocks;
}

std::vector<HotKernel> findHotKernels(const Recording& recording, const std::string& pattern, const Path& snapshots)
{
    const std::vector<LaunchGroup> groups = launchGroups(recording);
    std::map<RowId, Nanoseconds> timeByName;
    Nanoseconds totalNs = 0;
    for (const LaunchGroup& group : groups) {
        timeByName[group.name] += group.totalNs;
        totalNs += group.totalNs;
    }
    std::vector<std::pair<RowId, Nanoseconds>> names(timeByName.begin(), timeByName.end());
    std::ranges::stable_sort(names, std::greater(), [](const auto& name) { return name.second; });

    const Pattern wanted(pattern);
    const Snapshots saved = readSnapshots(snapshots);
    auto devices = recordedDevices(recording);
    std::vector<HotKernel> hot;
    for (const auto& [name, timeNs] : names) {
        const std::string text = recording.name(name);
        const bool isChosen =
            pattern.empty() ? static_cast<double>(timeNs) >= leastShareOfKernelTime * static_cast<double>(totalNs)
                            : wanted.matches(text) || wanted.matches(shortName(text)) || wanted.matches(bareName(text));
        if (!isChosen || hot.size() == (pattern.empty() ? mostKernels : mostMatchingKernels)) {
            continue;
        }
        std::optional<HotKernel> best;
        for (const LaunchGroup& group : groups) {
            if (group.name == name && (!best || !best->obstacle.empty())) {
                HotKernel next = describe(recording, group, saved);
                best = !best || next.obstacle.empty() ? std::move(next) : std::move(best);
            }
        }
        if (pattern.empty() && isLibraryLaunch(recording, best->group.stack)) {
            best->obstacle = "a library launches it (--kernel tunes it all the same)";
        }
        if (best->obstacle.empty()) {
            addCandidates(*best, recording, devices[best->group.device]);
        }
        hot.push_back(std::move(*best));
    }
    return hot;
}

} // namespace warpline
