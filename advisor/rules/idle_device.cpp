// Between its kernels a device waits for the host to get on with the next.
#include "advisor/rules/rules.h"
#include "model/analysis/idle_code.h"
#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"

#include <algorithm>

namespace warpline::rules {
namespace {

constexpr Nanoseconds shortestGapNs = 200'000;

/// What samples found the host doing in these gaps.
void addHostCode(Advice& advice, const Recording& recording, Periods gaps)
{
    for (auto& [process, own] : gaps) {
        std::ranges::sort(own, {}, &TimeRange::toNs);
    }
    if (const auto code = hostCodeDuring(recording, gaps); !code.empty()) {
        const std::string function(shortName(code.front().function));
        const std::string site =
            formatCell(siteCell(StackReader(recording).path(code.front().file), code.front().line), Unit::Site);
        advice.evidence.push_back({"idle-device.code",
                                   "Meanwhile the host ran mostly {0}.",
                                   {code.front().line > 0 ? function + " (" + site + ')' : function}});
    }
}

} // namespace

std::vector<Advice> idleDevice(const Evidence& evidence)
{
    const Schedule& schedule = evidence.schedule();
    if (evidence.hasHoles()) {
        return {};
    }
    // A host that is waiting for another device is not working.
    std::map<RowId, std::set<Nanoseconds>> endsByProcess;
    std::map<Site, std::int64_t> calls;
    for (const Work& work : schedule.work) {
        ++calls[evidence.siteOf(work.call.stack)];
        if (schedule.busyNs.size() > 1) {
            endsByProcess[work.process].insert(work.endNs);
        }
    }
    std::map<std::pair<Site, std::int64_t>, LineTotal> sites;
    std::map<std::pair<Site, std::int64_t>, Periods> periods;
    for (const Gap& gap : schedule.gaps) {
        Nanoseconds idleNs = gap.hostNs;
        const auto& ends = endsByProcess[gap.after->process];
        if (const auto later = ends.upper_bound(gap.after->call.startNs); later != ends.begin()) {
            idleNs = std::min(idleNs, gap.after->call.startNs - *std::prev(later));
        }
        if (idleNs >= shortestGapNs) {
            const std::pair key(evidence.siteOf(gap.after->call.stack), gap.after->device);
            sites[key].add(*gap.after, idleNs);
            periods[key][gap.after->process].push_back({gap.after->call.startNs - idleNs, gap.after->call.startNs});
        }
    }
    std::vector<Advice> found;
    for (const auto& [key, total] : sites) {
        // Pauses that are rare at their line must be long, to be more than the scheduler's noise.
        const bool isHabit = total.count > 2 && 4 * total.count >= calls[key.first];
        if (evidence.matters(total.timeNs, 4 * worthwhileShare) && (isHabit || total.timeNs > 50'000'000)) {
            Advice& advice = found.emplace_back(evidence.about(*total.first));
            advice.gainNs = total.timeNs;
            advice.isUpperBound = true;
            advice.change = {{"idle-device.feed", "Keep the device busy before this call."},
                             {"idle-device.how",
                              "Launch first and do the host's work while the kernel runs, or shorten that work."}};
            advice.evidence = {
                {"idle-device.gaps",
                 "Gaps in which device {0} waited for the host: {1}, of {2} in all. It was busy for {3}.",
                 {std::to_string(key.second), formatCount(total.count), formatDuration(total.timeNs),
                  formatDuration(schedule.busyNs.at(key.second))}}};
            addHostCode(advice, evidence.recording(), std::move(periods[key]));
        }
    }
    return found;
}

} // namespace warpline::rules
