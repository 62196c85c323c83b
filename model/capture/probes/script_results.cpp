// Writes what a script's counters, timers, variables and run-time Lua have left in each thread.
#include "model/capture/probes/host_speeds.h"
#include "model/capture/probes/probe_run.h"

#include <cmath>

namespace warpline {
namespace {

using TallyRole = ProbeTally::Role;

constexpr std::string_view insertion = "INSERT INTO probe_total VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

/// With the visits that were still open when the thread was last seen, as when a function calls exit.
wire::TimerSlot closedTimer(const ThreadBlock& block, Slot slot)
{
    const wire::ProbeBlock& head = block.head();
    auto timer = block.at<wire::TimerSlot>(slot);
    std::uint64_t outermost = 0;
    std::uint64_t inner = 0;
    for (std::uint32_t depth = timer.depth > 0 ? head.openTimers : 0; depth-- > 0;) {
        const wire::OpenTimer& open = head.timers.at(depth);
        const std::uint64_t ticks = head.lastTicks - open.startTicks;
        outermost = open.slot == slot ? ticks : outermost;
        timer.selfTicks += open.slot == slot ? ticks - open.innerTicks - inner : 0;
        inner = open.isRange != 0 ? inner + open.innerTicks : ticks;
    }
    timer.totalTicks += outermost;
    return timer;
}

SourceFrame sourceOfSite(Binary& binary, Address address, std::string_view event)
{
    const auto number = binary.survey().outlineAt(address);
    if (!number) {
        return {};
    }
    const Function& function = binary.function(*number);
    const Ordinal block = function.blockAt(address);
    if (event.starts_with("loop") && block != none && function.blocks[block].loop != none) {
        return binary.sourceOfLoop(function, function.blocks[block].loop);
    }
    return event.starts_with("function") ? binary.sourceOfFunction(*number) : binary.sourceOf(address);
}

void writeLog(ProbeRun& run, const ThreadBlock& block)
{
    Destination& into = run.destination;
    for (const ThreadBlock::Entry& entry : block.log()) {
        const auto word = static_cast<std::int64_t>(entry.words.empty() ? 0 : entry.words[0]);
        if (entry.kind == wire::Logged::Count) {
            into.database.run(insertion, into.catalogue.name(entry.text()), "lua", unknown, unknown, unknown, unknown,
                              unknown, unknown, block.thread, word, unknown, unknown);
        } else if (entry.kind == wire::Logged::Text) {
            into.database.run("INSERT INTO probe_text VALUES(?, ?, ?)", block.thread,
                              Destination::isSane(word) ? into.sinceOrigin(word) : unknown, entry.text());
        }
    }
}

} // namespace

void writeScriptResults(ProbeRun& run)
{
    constexpr std::array<std::string_view, 4> kinds{"count", "timer", "range", "variable"};
    Destination& into = run.destination;
    std::optional<double> tickNs;
    const auto timeOf = [&tickNs](std::uint64_t ticks) -> std::int64_t {
        tickNs = tickNs ? *tickNs : measureTickNs();
        return ticks < (1ULL << 58U) ? std::llround(static_cast<double>(ticks) * *tickNs) : unknown;
    };
    std::set<Slot> variables; // Each module lists them.
    for (auto& [image, module] : run.modules) {
        for (const ProbeTally& tally : module.manifest.tallies) {
            if (tally.role < TallyRole::Counter || tally.role > TallyRole::Variable ||
                (tally.role == TallyRole::Variable && !variables.insert(tally.slot).second)) {
                continue;
            }
            const std::string& event = module.manifest.texts[tally.event];
            std::optional<std::array<std::int64_t, 3>> place;
            for (const ThreadBlock& block : run.blocks) {
                const auto count = block.at<std::int64_t>(tally.slot);
                if (count == 0) {
                    continue;
                }
                place = place ? *place : run.placeOf(sourceOfSite(*module.binary, tally.address, event));
                const bool isTimer = tally.role == TallyRole::Timer;
                const wire::TimerSlot timer = isTimer ? closedTimer(block, tally.slot) : wire::TimerSlot{};
                into.database.run(
                    insertion, into.catalogue.name(module.manifest.texts[tally.name]),
                    kinds.at(static_cast<std::size_t>(tally.role) - static_cast<std::size_t>(TallyRole::Counter)),
                    event.empty() ? std::nullopt : std::optional(event),
                    tally.role != TallyRole::Variable ? module.name : unknown,
                    orNull(static_cast<RowId>(tally.address)), (*place)[0], (*place)[1], (*place)[2], block.thread,
                    count, isTimer ? timeOf(timer.totalTicks) : unknown, isTimer ? timeOf(timer.selfTicks) : unknown);
            }
        }
    }
    for (const ThreadBlock& block : run.blocks) {
        writeLog(run, block);
    }
}

} // namespace warpline
