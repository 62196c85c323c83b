// A kernel has fewer blocks than the device has SMs, or too few threads to hide their waits, and nothing else runs
// beside it.
#include "advisor/rules/rules.h"

namespace warpline::rules {
namespace {

constexpr Nanoseconds shortestKernelNs = 10'000; // Below this, time goes to the launch and not to the work.
constexpr double mostFill = 0.25;
constexpr double leastLatencyShare = 0.5;

/// By device: 1 where kernels run one at a time, and less where they overlap.
std::map<std::int64_t, double> solitudeOf(const Schedule& schedule)
{
    struct Times {
        Nanoseconds sum = 0;
        Nanoseconds covered = 0;
        Nanoseconds endNs = 0;
    };
    std::map<std::int64_t, Times> devices;
    for (const Work& work : schedule.work) {
        if (Times& times = devices[work.device]; work.isLaunch()) {
            times.sum += work.durationNs();
            times.covered += std::max<Nanoseconds>(work.endNs - std::max(work.startNs, times.endNs), 0);
            times.endNs = std::max(times.endNs, work.endNs);
        }
    }
    std::map<std::int64_t, double> solitude;
    for (const auto& [device, times] : devices) {
        solitude[device] = static_cast<double>(times.covered + 1) / static_cast<double>(times.sum + 1);
    }
    return solitude;
}

/// Of the sampled warps, those that waited for a result, which other warps would cover.
double latencyShareOf(const CountedKernel& kernel)
{
    std::int64_t samples = 0;
    for (const CountedLine& line : kernel.lines) {
        const bool isLatency =
            line.stall == "long_scoreboard" || line.stall == "short_scoreboard" || line.stall == "wait";
        samples += isLatency ? line.stallSamples : 0;
    }
    return kernel.timeIsMeasured() ? static_cast<double>(samples) / static_cast<double>(kernel.total[Counter::Ticks])
                                   : 0;
}

/// Few threads can keep a device busy if each has much independent work, so this needs the stalls from --counters.
std::optional<Advice> tooFewThreads(const Evidence& evidence, const LaunchGroup& group, double solitude)
{
    const Device& device = evidence.device(group.device);
    const auto kernel = std::ranges::find(evidence.counted(), group.name, &CountedKernel::name);
    const std::int64_t room = device.sms * device.threadsPerSm;
    const double fill = static_cast<double>(volumeOf(group.items)) / static_cast<double>(room) / solitude;
    if (kernel == evidence.counted().end() || !group.hasBlock || !(fill <= mostFill) ||
        latencyShareOf(*kernel) < leastLatencyShare) {
        return std::nullopt;
    }
    Advice advice = evidence.about(group);
    advice.gainNs = scaled(group.totalNs, solitude * latencyShareOf(*kernel) * (1 - fill));
    advice.current = volumeOf(group.grid());
    advice.suggested = room * volumeOf(group.grid()) / volumeOf(group.items);
    advice.isUpperBound = true;
    advice.change = {
        {"small-grid.threads", "Give {1} about {0} threads.", {formatCount(room), evidence.kernelName(group.name)}},
        {"small-grid.how", "Split its loops over more threads, or batch several launches into one."}};
    advice.evidence = {
        {"small-grid.latency",
         "Its {0} threads fill {1} of the device, and at least {2} of their time goes on waiting for results, with no "
         "other warp to run meanwhile.",
         {formatCount(volumeOf(group.items)), formatPercent(fill), formatPercent(latencyShareOf(*kernel))}}};
    return advice;
}

} // namespace

std::vector<Advice> smallGrid(const Evidence& evidence)
{
    auto solitude = solitudeOf(evidence.schedule());
    std::map<RowId, Advice> byKernel;
    for (const LaunchGroup& group : evidence.launches()) {
        const Device& device = evidence.device(group.device);
        const std::int64_t blocks = group.hasBlock ? volumeOf(group.grid()) : volumeOf(group.items);
        const double used = static_cast<double>(blocks) / static_cast<double>(device.sms) / solitude[group.device];
        if (device.sms == 0 || group.medianNs < 2 * shortestKernelNs) {
            continue;
        }
        if (!(used <= 0.75)) {
            if (auto advice = tooFewThreads(evidence, group, solitude[group.device])) {
                byKernel.try_emplace(group.name, std::move(*advice));
            }
            continue;
        }
        const auto [known, isNew] = byKernel.try_emplace(group.name, evidence.about(group));
        Advice& advice = known->second;
        advice.gainNs =
            advice.gainNs.value_or(0) +
            scaled(scaled(group.totalNs, solitude[group.device]) - (group.launches * shortestKernelNs), 1 - used);
        if (isNew) {
            advice.current = blocks;
            advice.suggested = device.sms;
            advice.isUpperBound = true;
            advice.change = {
                {"small-grid.grow",
                 "Give {1} at least {0} blocks.",
                 {formatCount(device.sms), evidence.kernelName(group.name)}},
                {"small-grid.how", "Split its loops over more threads, or batch several launches into one."}};
            advice.evidence = {{"small-grid.idle",
                                "Its grid of {0} leaves {1} of the device's {2} compute units idle.",
                                {formatCount(blocks), formatCount(device.sms - blocks), formatCount(device.sms)}}};
        }
    }
    std::vector<Advice> found;
    for (auto& [name, advice] : byKernel) {
        if (evidence.matters(*advice.gainNs, worthwhileShare)) {
            found.push_back(std::move(advice));
        }
    }
    return found;
}

} // namespace warpline::rules
