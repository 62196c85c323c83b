// The host and a device each do a part of the same work at the same time, and one of them finishes long before the
// other.
#include "advisor/rules/rules.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace warpline::rules {
namespace {

constexpr std::string_view markOfShare = "offload share ";
constexpr Nanoseconds leastGainNs = 2'000'000;

/// Added up over the steps of one process. A step lasts from a launch to the next call that waits for the device.
struct Steps {
    Nanoseconds hostNs = 0; ///< Between the two, outside calls.
    Nanoseconds deviceNs = 0;
    RowId launchCall = 0;
    RowId stack = 0;
};

std::optional<double> shareOf(const Evidence& evidence)
{
    const auto mark = evidence.recording().database().text(
        "SELECT n.text FROM event_total t JOIN name n ON n.id = t.name WHERE t.kind = 0 AND instr(n.text, ?) = 1",
        markOfShare);
    double share = 0;
    if (evidence.givenShare() || !mark) {
        return evidence.givenShare();
    }
    std::from_chars(mark->data() + markOfShare.size(), mark->data() + mark->size(), share);
    return share;
}

std::map<RowId, Steps> stepsOf(const Evidence& evidence)
{
    Database& database = evidence.recording().database();
    std::map<RowId, Steps> steps;
    RowId thread = 0;
    std::optional<Nanoseconds> freeSinceNs;
    for (Query call = database.query(
             "SELECT l.thread, l.process, e.start_ns, e.start_ns + e.duration_ns, g.category, e.id, e.stack FROM call "
             "e CROSS JOIN lane l ON l.id = e.lane "
             "JOIN call_category g ON g.name = e.name WHERE e.id <= ? AND e.duration_ns IS NOT NULL ORDER BY 1, 3",
             evidence.mostEvents());
         call.next();) {
        freeSinceNs = std::exchange(thread, call.integer(0)) == call.integer(0) ? freeSinceNs : std::nullopt;
        const std::string category = call.text(4);
        Steps& own = steps[call.integer(1)];
        own.hostNs += std::max<Nanoseconds>(call.integer(2) - freeSinceNs.value_or(call.integer(2)), 0);
        if (category == "launch") {
            std::tie(own.launchCall, own.stack) = std::pair(call.integer(5), call.integer(6));
        }
        const bool goesOn = category == "launch" || (freeSinceNs && category != "wait" && category != "transfer");
        freeSinceNs = goesOn ? std::optional(call.integer(3)) : std::nullopt;
    }
    for (Query kernels = database.query("SELECT l.process, sum(e.duration_ns) FROM launch e CROSS JOIN lane l ON l.id "
                                        "= e.lane WHERE e.call <= ? GROUP BY 1",
                                        evidence.mostEvents());
         kernels.next();) {
        steps[kernels.integer(0)].deviceNs = kernels.integer(1);
    }
    std::erase_if(steps, [](const auto& entry) { return entry.second.deviceNs <= 0 || entry.second.hostNs <= 0; });
    return steps;
}

/// A short kernel is mostly its start and its last blocks, so the device may take more work at a lower price than it
/// shows: down to the cube root of the growth. Of the shares that this leaves open, gives the one whose worst loss is
/// least. Too much work costs little on the faster side, and much on the slower.
double safestShare(double share, double hostAloneNs, double deviceAloneNs)
{
    const double low = hostAloneNs / (hostAloneNs + deviceAloneNs);
    const double high = hostAloneNs / (hostAloneNs + (deviceAloneNs / std::cbrt(std::max(low / share, 1.0))));
    return low / (low + 1 - high);
}

} // namespace

std::vector<Advice> offloadShare(const Evidence& evidence)
{
    const auto share = shareOf(evidence);
    // Nothing else shows that the two do the same work.
    const auto processes =
        share && *share > 0 && *share < 1 && !evidence.hasHoles() ? stepsOf(evidence) : std::map<RowId, Steps>();
    if (!share || processes.empty()) {
        return {};
    }
    Steps mean = processes.begin()->second;
    mean.hostNs = mean.deviceNs = 0;
    for (const auto& [process, own] : processes) {
        mean.hostNs += own.hostNs / std::ssize(processes);
        mean.deviceNs += own.deviceNs / std::ssize(processes);
    }
    // What each would take for all of the work.
    const double hostAloneNs = static_cast<double>(mean.hostNs) / (1 - *share);
    const double deviceAloneNs = static_cast<double>(mean.deviceNs) / *share;
    const double best = std::round(100 * safestShare(*share, hostAloneNs, deviceAloneNs)) / 100;
    const Nanoseconds nowNs = std::max(mean.hostNs, mean.deviceNs);
    const Nanoseconds gainNs = nowNs - std::llround(std::max(hostAloneNs * (1 - best), deviceAloneNs * best));
    if (gainNs < std::max(leastGainNs, scaled(nowNs, worthwhileShare))) {
        return {};
    }
    return {
        {.subjectName = "offload share",
         .subject = Subject::event(EventKind::Call, mean.launchCall),
         .stack = mean.stack,
         .change = {{"load-balance.share",
                     "Give the device {0} of the work, and not {1}.",
                     {formatPercent(best), formatPercent(*share)}}},
         .evidence =
             {{"load-balance.sides",
               "Side by side, the device computes for {0} and the host for {1}. Each is taken to scale with its share.",
               {formatDuration(mean.deviceNs), formatDuration(mean.hostNs)}}},
         .current = *share,
         .suggested = best,
         .gainNs = gainNs}};
}

} // namespace warpline::rules
