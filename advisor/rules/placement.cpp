// Work runs in the wrong place: on a device that it is not worth copying to, on the host, or unevenly over devices.
#include "advisor/rules/rules.h"

#include <algorithm>

namespace warpline::rules {
namespace {

constexpr double hostMemoryGbPerS = 25;
constexpr double assumedDeviceGbPerS = 500;
constexpr Nanoseconds fixedNsPerLaunch = 2000;

struct KernelCosts {
    LineTotal launches;
    LineTotal copies; ///< Those that serve this kernel alone.
};

/// An instrumented launch is taken to last as long as the mean of the others.
std::map<RowId, KernelCosts> costsByKernel(const Evidence& evidence)
{
    std::map<RowId, KernelCosts> kernels;
    for (const Work& work : evidence.schedule().work) {
        if (work.isLaunch() && !work.isInstrumented) {
            kernels[work.name].launches.add(work, work.durationNs());
        }
    }
    for (const Work& work : evidence.schedule().work) {
        if (const auto timed = kernels.find(work.name); work.isInstrumented && timed != kernels.end()) {
            LineTotal& launches = timed->second.launches;
            launches.add(work, launches.timeNs / launches.count);
        }
    }
    for (const Copy& copy : evidence.copies()) {
        if (copy.onlyKernel != nullptr && kernels.contains(copy.onlyKernel->name) && copy.fate == Fate::Needed &&
            !copy.feedsHostStep) {
            kernels[copy.onlyKernel->name].copies.add(*copy.work, copy.work->costNs());
        }
    }
    return kernels;
}

/// The host is taken to be slower by the ratio of the memory bandwidths, and at least to pass over the data once.
std::optional<Advice> notWorthCopying(const Evidence& evidence, const KernelCosts& costs)
{
    const auto& [launches, copies] = costs;
    const Device& device = evidence.device(launches.first->device);
    const double slowdown = (device.memoryGbPerS > 0 ? device.memoryGbPerS : assumedDeviceGbPerS) / hostMemoryGbPerS;
    const Nanoseconds hostNs = device.isCpu() || evidence.isOnOtherDevice()
                                   ? launches.timeNs
                                   : std::max(scaled(launches.timeNs - (launches.count * fixedNsPerLaunch), slowdown),
                                              scaled(copies.bytes, 1 / hostMemoryGbPerS));
    const Nanoseconds gainNs = copies.timeNs + launches.timeNs - hostNs;
    const bool staysOnDevice = 2 * copies.count < launches.count;
    if (staysOnDevice || copies.timeNs < launches.timeNs || gainNs < copies.timeNs / 4 ||
        !evidence.matters(gainNs, 2 * worthwhileShare)) {
        return std::nullopt;
    }
    Advice advice = evidence.about(*launches.first);
    advice.gainNs = gainNs;
    advice.isUpperBound = true;
    advice.change = {{"placement.host", "Run {0} on the host.", {evidence.kernelName(launches.first->name)}},
                     {"placement.keep", "Or keep its data on the device for more work between the copies."}};
    advice.evidence = {
        {"placement.copies",
         "Its copies take {0} and the kernel {1}. On all of the host's cores it would take an estimated {2}.",
         {formatDuration(copies.timeNs), formatDuration(launches.timeNs), formatDuration(hostNs)}}};
    advice.canBeVerified = evidence.isOpenCl(launches.first->device) && evidence.devices().size() > 1 &&
                           !evidence.isOnOtherDevice() && !evidence.wasTuned();
    return advice;
}

/// Data that other kernels use must go there and back at each launch. Else it is copied as often as it is now.
std::optional<Advice> fasterElsewhere(const Evidence& evidence, const Tuning& tuning, const KernelCosts& costs,
                                      bool sharesData)
{
    std::optional<Advice> best;
    for (const auto& [own, other] : tuning.devices) {
        const std::int64_t count = costs.launches.count;
        const double trips =
            static_cast<double>(costs.copies.bytes) / static_cast<double>(std::max<std::int64_t>(own.transferBytes, 1));
        const Nanoseconds hereNs = (count * own.medianNs) + (sharesData ? 0 : scaled(own.transferNs, trips));
        const Nanoseconds movingNs =
            sharesData ? count * (own.transferNs + other.transferNs) : scaled(other.transferNs, trips);
        const Nanoseconds thereNs = (count * other.medianNs) + movingNs;
        const Nanoseconds gainNs = scaled(costs.launches.timeNs + (sharesData ? 0 : costs.copies.timeNs),
                                          1 - (static_cast<double>(thereNs) / static_cast<double>(hereNs)));
        const bool isClear = thereNs < scaled(hereNs, worthwhileRatio) &&
                             (count * other.highNs) + movingNs < hereNs - (count * (own.medianNs - own.lowNs));
        if (isClear && evidence.matters(gainNs, worthwhileShare) && (!best || gainNs > *best->gainNs)) {
            best = evidence.about(tuning.launch);
            best->basis = Basis::Measured;
            best->gainNs = gainNs;
            best->change = {
                {"placement.device", "Run {0} on {1}.", {evidence.kernelName(tuning.launch.name), other.deviceName}}};
            best->evidence = {
                {"placement.measured",
                 "There a launch took {0} ({1} to {2}) and its copies {3}, against {4} ({5} to {6}) and {7}, "
                 "with the same output.",
                 {formatDuration(other.medianNs), formatDuration(other.lowNs), formatDuration(other.highNs),
                  formatDuration(other.transferNs), formatDuration(own.medianNs), formatDuration(own.lowNs),
                  formatDuration(own.highNs), formatDuration(own.transferNs)}}};
        }
    }
    return best;
}

void findHostSteps(const Evidence& evidence, std::vector<Advice>& found)
{
    std::map<Site, LineTotal> steps;
    for (const Copy& copy : evidence.copies()) {
        if (copy.fate == Fate::HostStep) {
            steps[evidence.siteOf(copy.download->call.stack)].add(*copy.download,
                                                                  copy.download->costNs() + copy.work->costNs());
        }
    }
    for (const auto& [site, total] : steps) {
        if (evidence.matters(total.timeNs, worthwhileShare)) {
            Advice& advice = found.emplace_back(evidence.about(*total.first));
            advice.gainNs = total.timeNs;
            advice.change = {{"placement.host-step", "Move the host's step after this download into a kernel."}};
            advice.evidence = {{"placement.round-trips",
                                "Times that data came to the host and went back, with no kernel on it between: {0}. "
                                "The copies take {1}.",
                                {formatCount(total.count), formatDuration(total.timeNs)}}};
        }
    }
}

struct DeviceLoad {
    LineTotal launches;
    double items = 0;
    Nanoseconds lastEndNs = 0;
    std::set<RowId> names;
};

/// Where all devices run the same kernels, their speeds are known. Else they are taken to be equally fast.
std::optional<Advice> unevenWork(const Evidence& evidence)
{
    std::map<std::int64_t, DeviceLoad> loads;
    for (const Work& work : evidence.schedule().work) {
        if (work.isLaunch() && !work.isInstrumented && work.durationNs() > 0) {
            DeviceLoad& load = loads[work.device];
            load.launches.add(work, work.durationNs());
            load.items += work.items;
            load.lastEndNs = std::max(load.lastEndNs, work.endNs);
            load.names.insert(work.name);
        }
    }
    if (loads.size() < 2) {
        return std::nullopt;
    }
    const auto [busiest, most] =
        *std::ranges::max_element(loads, {}, [](auto& one) { return one.second.launches.timeNs; });
    // A program that tries one device after another has nothing to balance.
    std::erase_if(loads, [&most = most](const auto& one) {
        return one.second.launches.first->call.startNs > most.lastEndNs ||
               one.second.lastEndNs < most.launches.first->call.startNs;
    });
    const bool alike = std::ranges::all_of(
        loads, [&most = most](auto& one) { return one.second.names == most.names && one.second.items > 0; });
    const auto workOf = [alike](const DeviceLoad& load) {
        return alike ? load.items : static_cast<double>(load.launches.timeNs);
    };
    double work = 0;
    double rate = 0;
    Nanoseconds leastNs = most.launches.timeNs;
    for (const auto& [device, load] : loads) {
        work += workOf(load);
        rate += workOf(load) / static_cast<double>(load.launches.timeNs);
        leastNs = std::min(leastNs, load.launches.timeNs);
    }
    const double ratio = work / rate / static_cast<double>(most.launches.timeNs);
    if (ratio >= worthwhileRatio || leastNs > most.launches.timeNs / 2 ||
        !evidence.matters(scaled(most.launches.timeNs, 1 - ratio), 2 * worthwhileShare)) {
        return std::nullopt;
    }
    Advice advice = evidence.about(*most.launches.first);
    advice.gainNs = scaled(most.launches.timeNs, 1 - ratio);
    advice.change = {
        {"placement.balance",
         "Give device {0} {1} of the work, not {2}.",
         {std::to_string(busiest), formatPercent(ratio * workOf(most) / work), formatPercent(workOf(most) / work)}}};
    advice.evidence = {{"placement.uneven",
                        "Its kernels take {0}, and those of the least busy device {1}.",
                        {formatDuration(most.launches.timeNs), formatDuration(leastNs)}}};
    return advice;
}

bool sharesData(const Evidence& evidence, RowId name)
{
    return evidence.recording()
        .database()
        .integer(R"sql(
        WITH uses AS MATERIALIZED (SELECT DISTINCT e.name, a.buffer
                                   FROM (SELECT DISTINCT name, arguments FROM launch WHERE id <= ?2) e JOIN argument a ON a.list = e.arguments)
        SELECT 1 FROM uses WHERE name != ?1 AND buffer IN (SELECT buffer FROM uses WHERE name = ?1))sql",
                 name, evidence.mostEvents())
        .has_value();
}

} // namespace

std::vector<Advice> placement(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (const auto& [name, costs] : costsByKernel(evidence)) {
        const auto tuning = std::ranges::find(evidence.tunings(), name, [](auto& one) { return one.launch.name; });
        auto advice = tuning != evidence.tunings().end() && !tuning->devices.empty()
                          ? fasterElsewhere(evidence, *tuning, costs, sharesData(evidence, name))
                          : std::nullopt;
        if (advice = advice ? advice : notWorthCopying(evidence, costs); advice) {
            found.push_back(std::move(*advice));
        }
    }
    findHostSteps(evidence, found);
    if (auto advice = unevenWork(evidence)) {
        found.push_back(std::move(*advice));
    }
    return found;
}

} // namespace warpline::rules
