#include "model/probes/planner.h"

#include "collectors/wire/probe_block.h"
#include "model/core/name_pattern.h"
#include "model/probes/probe_script.h"
#include "model/rewriting/image.h"
#include "model/symbols/call_site.h"

#include <fmt/core.h>

namespace warpline {

namespace {

/// The probes themselves run on these.
bool isUntouchable(const Path& module)
{
    const std::string name = module.filename();
    return isPlumbing(name) || name.starts_with("ld-linux") || name.starts_with("libc.so") ||
           name.starts_with("libc-2.") || name == "warpline";
}

} // namespace

bool isUsersModule(const std::string& module)
{
    constexpr std::array folders{"/usr/bin/", "/usr/sbin/", "/usr/libexec/", "/bin/", "/sbin/"};
    return !isInstalled(module) && !isLanguageRuntime(module) && !isDirectiveRuntime(module) &&
           module.find("/pocl/") == std::string::npos && module.find("/lib/warpline/") == std::string::npos &&
           std::ranges::none_of(folders, [&module](const char* folder) { return module.starts_with(folder); });
}

Slot Slots::take(std::size_t words)
{
    const Slot slot = end();
    taken_ += words;
    return end() <= wire::logStart ? slot : throw std::length_error("a run can have at most 8 million counters");
}

Slot Slots::end() const
{
    return static_cast<Slot>(wire::firstSlot + (8 * taken_));
}

FunctionPlan* Draft::planOf(std::size_t function)
{
    const Function& whole = binary.function(function);
    if (whole.obstacle.empty()) {
        return &plan.functions[function];
    }
    if (manifest.leftAlone.empty() || manifest.leftAlone.back() != whole.entry()) {
        manifest.leftAlone.push_back(whole.entry());
    }
    return nullptr;
}

std::uint32_t Draft::textNumber(const std::string& text)
{
    const auto [found, isNew] = textNumbers.try_emplace(text, static_cast<std::uint32_t>(manifest.texts.size()));
    manifest.texts.insert(manifest.texts.end(), isNew ? 1 : 0, text);
    return found->second;
}

Slot Draft::addTally(ProbeTally::Role role, Address address, const std::string& name, const std::string& event)
{
    const bool isTimed = role == ProbeTally::Role::Timer || role == ProbeTally::Role::Range;
    const Slot slot = slots.take(isTimed ? sizeof(wire::TimerSlot) / 8 : 1);
    manifest.tallies.push_back({role, slot, address, textNumber(name), textNumber(event)});
    return slot;
}

struct Planner::State {
    ProbeOptions options;
    NamePattern loops;
    NamePattern memory;
    NamePattern modules;
    Slots slots;
    std::vector<std::unique_ptr<Binary>> binaries; ///< The script may keep parts of any.
    std::unique_ptr<ProbeScript> script;

    void planBuiltIns(Draft& draft) const
    {
        for (std::size_t function = 0; !draft.isOnlyNamed && function < draft.binary.functionCount(); ++function) {
            if (options.countsLoops) {
                planLoops(draft, function, loops);
            }
            if (options.tracesMemory) {
                planMemory(draft, function, memory);
                planTeamsAndAllocations(draft, function);
            }
            if (!draft.plan.functions.contains(function)) {
                draft.binary.forget(function);
            }
        }
    }
};

Planner::Planner(std::unique_ptr<State> state) : state_(std::move(state)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner::~Planner() = default;

Result<Planner> Planner::create(const ProbeOptions& options, std::function<void(const std::string&)> print)
{
    auto state = std::make_unique<State>(options);
    for (const auto& [flag, text, pattern] : {std::tuple("--loops", &options.loopFunctions, &state->loops),
                                              {"--memory", &options.memoryFunctions, &state->memory},
                                              {"--modules", &options.installedModules, &state->modules}}) {
        auto made = NamePattern::make(*text);
        if (!made) {
            return Error{fmt::format("{}: {}", flag, made.error().message)};
        }
        *pattern = *made;
    }
    if (!options.scriptPath.empty()) {
        state->script = std::make_unique<ProbeScript>(state->slots, std::move(print));
        if (const auto ran = state->script->run(options); !ran) {
            return ran.error();
        }
    }
    return Planner(std::move(state));
}

Result<std::vector<std::uint8_t>> Planner::imageFor(const Path& module, bool isProgram)
{
    const ScriptValues* script = state_->script ? &state_->script->values() : nullptr;
    const bool isChosen =
        isProgram || isUsersModule(module) || (!state_->options.installedModules.empty() && state_->modules(module));
    const bool isNamed =
        script != nullptr &&
        std::ranges::any_of(script->namedModules, [&module](const NamePattern& one) { return one(module); });
    if (!(isChosen || isNamed) || (isUntouchable(module) && !isProgram) ||
        (script != nullptr && script->ownLibraries.contains(module))) {
        return std::vector<std::uint8_t>();
    }
    const std::string stamp = stampOf(module);
    auto opened = Binary::open(module);
    if (!opened) {
        return opened.error();
    }
    const std::unique_ptr<Binary> own = state_->script ? nullptr : std::move(*opened);
    Binary& binary = own ? *own : *state_->binaries.emplace_back(std::move(*opened));
    if (!binary.file().obstacle.empty() || binary.functionCount() == 0) {
        return Error{fmt::format("{} cannot get probes, because {}.", module.string(),
                                 binary.functionCount() > 0
                                     ? binary.file().obstacle
                                     : "neither symbols nor unwind tables show any function in it")};
    }
    Draft draft{binary, state_->slots, !isChosen};
    try {
        state_->planBuiltIns(draft);
    } catch (const std::length_error& error) {
        return Error{
            fmt::format("{} needs too many probes: {}. Choose fewer functions.", module.string(), error.what())};
    }
    if (const auto planned = state_->script ? state_->script->plan(draft) : Result<>(); !planned) {
        return planned.error();
    }
    if (draft.plan.functions.empty() && draft.plan.atStart.empty() && draft.plan.atExit.empty() &&
        draft.manifest.leftAlone.empty()) {
        return std::vector<std::uint8_t>();
    }
    draft.plan.slotsEnd = state_->slots.end();
    draft.plan.traceLimitWords = static_cast<std::uint32_t>(state_->options.traceLimitBytes / 8);
    draft.manifest.fileStamp = stamp;
    return buildImage(binary, draft.plan, draft.manifest.encoded());
}

} // namespace warpline
