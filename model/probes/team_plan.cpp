// The probes that give memory traces their barrier intervals and the names of their addresses.
#include "model/probes/draft.h"

#include <algorithm>

namespace warpline {
namespace {

using wire::Action;
using wire::Argument;

constexpr Argument one{.kind = Argument::Kind::Integer, .value = 1};
constexpr Argument zero{.kind = Argument::Kind::Integer};

constexpr Argument contentOf(Register base)
{
    return {.kind = Argument::Kind::Address, .base = base};
}

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts, [name](std::string_view start) { return name.starts_with(start); });
}

/// Two factors of the size, and where the address is put if it is not returned.
std::vector<Argument> allocationArguments(std::string_view callee)
{
    if (callee == "malloc" || callee == "valloc" || startsWithAny(callee, {"_Znwm", "_Znam"})) {
        return {contentOf(wire::rdi), one, zero};
    }
    if (callee == "realloc" || callee == "aligned_alloc" || callee == "memalign") {
        return {contentOf(wire::rsi), one, zero};
    }
    if (callee == "posix_memalign") {
        return {contentOf(wire::rdx), one, contentOf(wire::rdi)};
    }
    if (callee == "cudaMallocHost" || callee == "cudaHostAlloc" || callee == "cudaMallocManaged") {
        return {contentOf(wire::rsi), one, contentOf(wire::rdi)};
    }
    return callee == "calloc" ? std::vector{contentOf(wire::rdi), contentOf(wire::rsi), zero} : std::vector<Argument>();
}

bool isBarrier(std::string_view callee)
{
    return startsWithAny(callee, {"GOMP_barrier", "GOMP_loop_end", "GOMP_sections_end", "__kmpc_barrier",
                                  "__kmpc_cancel_barrier", "pthread_barrier_wait"}) &&
           !callee.ends_with("nowait");
}

/// What runs before the call, and after it.
std::pair<std::optional<CalloutProbe>, std::optional<Action>> probesFor(std::string_view callee, Address call)
{
    const Argument site{
        .kind = Argument::Kind::Address, .base = wire::moduleBias, .value = static_cast<std::int64_t>(call)};
    if (auto arguments = allocationArguments(callee); !arguments.empty()) {
        return {CalloutProbe{{.action = Action::AskMemory}, std::move(arguments)}, Action::GetMemory};
    }
    if (bodyRegisterOf(callee) && callee.find("task") == callee.npos) {
        return {CalloutProbe{{.action = Action::Fork}, {site}}, Action::Join};
    }
    if (startsWithAny(callee, {"pthread_create", "_ZNSt6thread15_M_start_thread"})) {
        return {CalloutProbe{{.action = Action::StartThread}, {site}}, std::nullopt};
    }
    if (startsWithAny(callee, {"pthread_join", "_ZNSt6thread4join"})) {
        return {std::nullopt, Action::Join};
    }
    return {std::nullopt, isBarrier(callee) ? std::optional(Action::PassBarrier) : std::nullopt};
}

} // namespace

void planTeamsAndAllocations(Draft& draft, std::size_t function)
{
    const Function& whole = draft.binary.function(function);
    if (!whole.obstacle.empty()) {
        return;
    }
    if (draft.binary.isRegionBody(function)) {
        Probes& atEntry = draft.planOf(function)->edges[{none, 0}];
        atEntry.insert(atEntry.begin(), CalloutProbe{{.action = Action::EnterTeam}});
    }
    for (Ordinal index = 0; index < std::ssize(whole.instructions); ++index) {
        const Instruction& call = whole.instructions[index];
        const bool isTailCall = (call.flow == ControlFlow::Jump || call.flow == ControlFlow::IndirectJump) &&
                                whole.blocks[whole.blockOf[index]].mayLeave;
        auto [before, after] =
            probesFor(call.isCall() || isTailCall ? draft.binary.survey().calleeOf(call) : "", call.address);
        if (before) {
            draft.planOf(function)->before[index].emplace_back(std::move(*before));
        }
        // Nothing comes after a tail call. A barrier there is passed on the way in.
        if (after && (!isTailCall || after == Action::PassBarrier)) {
            FunctionPlan& plan = *draft.planOf(function);
            Probes& probes = (isTailCall ? plan.before : plan.after)[index];
            probes.insert(probes.begin(), CalloutProbe{{.action = *after, .address = call.address}});
        }
    }
}

} // namespace warpline
