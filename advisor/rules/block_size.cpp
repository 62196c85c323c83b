// Another block would be faster: measured where the kernel was tuned, and else predicted.
#include "advisor/resource_advice.h"
#include "advisor/rules/rules.h"

#include <algorithm>

namespace warpline::rules {
namespace {

constexpr Nanoseconds leastGainOfLaunchNs = 300;
constexpr double smallestGain = 0.025;
constexpr double clearGain = 0.15;
constexpr std::int64_t fewestWarmLaunches = 3;
constexpr std::size_t mostGroups = 4096;

Extent coveredBy(const LaunchGroup& group, const Extent& block)
{
    const Extent grid = gridFor(group.items, block);
    return {grid[0] * block[0], grid[1] * block[1], grid[2] * block[2]};
}

Message roundUpTo(const Extent& items)
{
    return {"block-size.round", "Round the index space up to {0}, which needs a bounds check.", {formatSides(items)}};
}

Advice suggest(Advice advice, const Evidence& evidence, const LaunchGroup& group, const LaunchConfig& config)
{
    const Extent grid = gridFor(group.items, config.block);
    const Extent items = coveredBy(group, config.block);
    advice.current = group.hasBlock ? Cell(volumeOf(group.config.block)) : Cell();
    advice.suggested = volumeOf(config.block);
    advice.suggestedConfig = config;
    advice.suggestedBlock = config.block;
    advice.suggestedGrid = grid;
    advice.change = {
        {"block-size.use", "Use blocks of {0} in {1}.", {formatSides(config.block), evidence.kernelName(group.name)}}};
    advice.change.push_back(
        group.hasBlock
            ? Message{"block-size.grid",
                      "Block and grid go from {{0}, {1}} to {{2}, {3}}.",
                      {formatSides(group.config.block), formatSides(group.grid()), formatSides(config.block),
                       formatSides(grid)}}
            : Message{"block-size.own-grid", "That makes a grid of {0}; the driver chooses now.", {formatSides(grid)}});
    if (items != group.items) {
        advice.change.push_back(roundUpTo(items));
    }
    if (evidence.mayDependOnBlock(group)) {
        advice.change.push_back(
            advice.basis == Basis::Measured
                ? Message{"block-size.check",
                          "This kernel works with its block, so check the program's results afterwards."}
                : Message{"block-size.depends", "This kernel may be written for its block size: change its code and "
                                                "shared memory to match, or verify first."});
    }
    return advice;
}

/// Its quartiles must be clear of the original's. Of those that tie, one that leaves the index space alone is taken.
const Trial* winnerOf(const Tuning& tuning, const Trial& original, double leastGain)
{
    const Trial* winner = nullptr;
    const auto rank = [&tuning](const Trial& trial) {
        const bool divides = coveredBy(tuning.launch, trial.block) == tuning.launch.items;
        return scaled(trial.medianNs, divides ? 1 : 1.005);
    };
    for (const Trial& trial : tuning.blocks) {
        if (!trial.isOriginal && trial.highNs < original.lowNs &&
            trial.medianNs <= scaled(original.medianNs, 1 - leastGain) &&
            (winner == nullptr || rank(trial) < rank(*winner))) {
            winner = &trial;
        }
    }
    return winner;
}

/// A replay does not find the caches as the program leaves them, which is worth several percent. So a small gain counts
/// only if the winner also beats the launches of the ordinary run, and those are more than a first, cold one.
bool holdsInProgram(const Evidence& evidence, const LaunchGroup& tuned, const Trial& original, const Trial& winner)
{
    const auto own = std::ranges::find(evidence.launches(), tuned.firstLaunch, &LaunchGroup::firstLaunch);
    return winner.medianNs <= scaled(original.medianNs, 1 - clearGain) || own == evidence.launches().end() ||
           (own->launches >= fewestWarmLaunches && winner.medianNs <= scaled(own->medianNs, 1 - smallestGain));
}

std::optional<Advice> measured(const Evidence& evidence, const Tuning& tuning)
{
    const LaunchGroup& tuned = tuning.launch;
    const auto original = std::ranges::find_if(tuning.blocks, &Trial::isOriginal);
    // A CPU shares its cores with everything else, and its times drift further than their quartiles show.
    const Trial* winner =
        original != tuning.blocks.end()
            ? winnerOf(tuning, *original, evidence.device(tuned.device).isCpu() ? clearGain : smallestGain)
            : nullptr;
    if (winner == nullptr || !holdsInProgram(evidence, tuned, *original, *winner)) {
        return std::nullopt;
    }
    Advice advice = evidence.about(tuned);
    advice.basis = Basis::Measured;
    LaunchConfig config = tuned.config;
    config.block = winner->block;
    config.sharedBytes += winner->sharedBytes - original->sharedBytes;
    advice = suggest(std::move(advice), evidence, tuned, config);
    if (winner->sharedBytes != original->sharedBytes) {
        advice.change.push_back({"block-size.shared",
                                 "Ask for {0} bytes of shared memory in place of {1}.",
                                 {formatCount(winner->sharedBytes), formatCount(original->sharedBytes)}});
    }
    Nanoseconds totalNs = 0;
    for (const LaunchGroup& group : evidence.launches()) {
        const double size = static_cast<double>(volumeOf(group.items)) / static_cast<double>(volumeOf(tuned.items));
        const bool isAlike = group.name == tuned.name && group.config.block == tuned.config.block &&
                             evidence.device(group.device).name == evidence.device(tuned.device).name;
        totalNs += isAlike && size >= 0.25 && size <= 4 ? group.totalNs : 0;
        advice.stack = group.firstLaunch == tuned.firstLaunch ? group.stack : advice.stack;
    }
    advice.gainNs =
        scaled(totalNs, 1 - (static_cast<double>(winner->medianNs) / static_cast<double>(original->medianNs)));
    advice.evidence.push_back(
        {"block-size.measured",
         "A launch took {0} ({1} to {2}) against {3} ({4} to {5}), with the same output: medians and "
         "quartiles of {6} runs.",
         {formatDuration(winner->medianNs), formatDuration(winner->lowNs), formatDuration(winner->highNs),
          formatDuration(original->medianNs), formatDuration(original->lowNs), formatDuration(original->highNs),
          formatCount(winner->runs)}});
    return advice;
}

std::vector<Message> reasons(const Device& device, const TimeModel& model, const LaunchGroup& group,
                             const LaunchConfig& best)
{
    std::vector<Message> found;
    const std::int64_t threads = volumeOf(group.config.block);
    const std::int64_t blocks = volumeOf(group.grid());
    const double before = occupancyOf(device, group.config.resources()).ratio;
    const double after = occupancyOf(device, best.resources()).ratio;
    if (model.isIssueBound()) {
        found.push_back(
            {"block-size.issue", "Issuing {0} blocks takes longer than their work.", {formatCount(blocks)}});
    }
    if (threads < device.warpSize && volumeOf(best.block) > threads) {
        found.push_back({"block-size.lanes",
                         "A block fills {0} of a warp's {1} lanes.",
                         {formatCount(threads), formatCount(device.warpSize)}});
    }
    if (blocks < device.sms && volumeOf(best.block) < threads) {
        found.push_back(
            {"block-size.sms", "The grid uses {0} of {1} SMs.", {formatCount(blocks), formatCount(device.sms)}});
    }
    if (const double lines = model.linesPerAccess(group.config.block);
        !model.profile().accesses.empty() && lines > 1.5 * model.linesPerAccess(best.block)) {
        found.push_back({"block-size.lines",
                         "A warp's accesses touch an estimated {0} cache lines each, and would touch {1}.",
                         {formatCount(scaled(1, lines)), formatCount(scaled(1, model.linesPerAccess(best.block)))}});
    }
    if (after > before) {
        found.push_back(
            {"block-size.occupancy", "Occupancy goes from {0} to {1}.", {formatPercent(before), formatPercent(after)}});
    }
    if (found.empty()) {
        found.push_back({"block-size.waves", "The blocks would spread more evenly over the SMs."});
    }
    return found;
}

std::optional<Advice> predicted(const Evidence& evidence, const LaunchGroup& group)
{
    const auto model = evidence.modelOf(group);
    const auto best = model ? model->bestConfig() : std::nullopt;
    const auto ratio = best ? model->timeRatio(*best) : std::nullopt;
    if (!ratio || model->worstTimeRatio(*best) >= worthwhileRatio ||
        (!group.isInstrumented && scaled(group.medianNs, 1 - *ratio) < leastGainOfLaunchNs)) {
        return std::nullopt;
    }
    if (evidence.wasTuned() && evidence.mayDependOnBlock(group)) {
        return std::nullopt;
    }
    Advice advice = suggest(evidence.about(group), evidence, group, *best);
    advice.evidence = reasons(evidence.device(group.device), *model, group, *best);
    if (const auto apart = evidence.traits(group.kernel, group.stack).countedApart) {
        advice.evidence.push_back({"block-size.counted",
                                   "By the counters, {0} of its global accesses are far apart along x.",
                                   {formatPercent(*apart)}});
    }
    advice.gainNs = group.isInstrumented ? std::nullopt : std::optional(scaled(group.totalNs, 1 - *ratio));
    advice.canBeVerified = !evidence.isOnOtherDevice() && !group.onlyInGraphs && !evidence.tuningDeclined(group.name);
    return advice;
}

Advice tooLarge(const Evidence& evidence, Misfit misfit)
{
    const LaunchGroup& group = *misfit.group;
    LaunchConfig config = group.config;
    while (volumeOf(config.block) > std::min<std::int64_t>(misfit.device->threadsPerBlock, 256)) {
        Extent& block = config.block;
        std::int64_t& outer = block[1] >= block[2] ? block[1] : block[2];
        std::int64_t& side = block[0] > 32 || outer == 1 ? block[0] : outer;
        side = divideUp(side, 2);
    }
    misfit.advice.evidence.insert(misfit.advice.evidence.begin(),
                                  {"block-size.limit",
                                   "A block has {0} threads, and {1} allows {2}.",
                                   {formatCount(volumeOf(group.config.block)), misfit.device->name,
                                    formatCount(misfit.device->threadsPerBlock)}});
    return suggest(std::move(misfit.advice), evidence, group, config);
}

} // namespace

std::vector<Advice> blockSize(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (Misfit& misfit : misfitsOf(evidence, Limiter::Warps)) {
        found.push_back(tooLarge(evidence, std::move(misfit)));
    }
    for (const auto& [group, firstCall] : evidence.failedLaunches()) {
        if (const Extent items = coveredBy(group, group.config.block); items != group.items) {
            Advice& advice = found.emplace_back(evidence.about(group));
            advice.subject = Subject::event(EventKind::Call, firstCall);
            advice.fixesFailure = true;
            advice.current = advice.suggested = volumeOf(group.config.block);
            advice.suggestedBlock = group.config.block;
            advice.suggestedGrid = group.grid();
            advice.change = {roundUpTo(items)};
            advice.evidence = {{"block-size.undivided",
                                "Blocks of {0} do not divide {1} items, and the launch failed.",
                                {formatSides(group.config.block), formatSides(group.items)}}};
        }
    }
    for (const Tuning& tuning : evidence.tunings()) {
        if (auto advice = measured(evidence, tuning)) {
            found.push_back(std::move(*advice));
        }
    }
    const auto& groups = evidence.launches();
    for (const LaunchGroup& group : std::span(groups).first(std::min(groups.size(), mostGroups))) {
        const bool wasMeasured =
            std::ranges::count(evidence.tunings(), group.name, [](auto& one) { return one.launch.name; }) > 0;
        if (auto advice = wasMeasured ? std::nullopt : predicted(evidence, group)) {
            found.push_back(std::move(*advice));
        }
    }
    return found;
}

} // namespace warpline::rules
