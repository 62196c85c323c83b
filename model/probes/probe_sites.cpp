// Finds a rule's sites in a module, and puts its probes at their points.
#include "model/probes/probe_rule.h"

#include <fmt/core.h>

namespace warpline {
namespace {

using wire::Action;
using NodeKind = CodeNode::Kind;

bool matchesAny(const std::vector<NamePattern>& patterns, const std::string& name)
{
    return std::ranges::any_of(patterns, [&name](const NamePattern& pattern) { return pattern(name); });
}

bool endsCaller(std::string_view callee)
{
    constexpr std::array<std::string_view, 6> names{"exit", "_exit", "_Exit", "quick_exit", "abort", "pthread_exit"};
    return std::ranges::find(names, callee) != names.end() || callee.find("longjmp") != callee.npos;
}

/// Returns, tail calls, indirect jumps that turn out to leave, and calls that end the function another way.
std::vector<Probes*> exitsOf(FunctionPlan& plan, const CodeNode& site)
{
    std::vector<Probes*> points;
    for (Ordinal index = 0; const Block& block : site.function().blocks) {
        const Instruction& last = site.function().instructions[block.last];
        if (block.mayLeave || last.flow == ControlFlow::IndirectJump) {
            points.push_back(&plan.edges[{index, none}]);
        } else if (last.isCall() && endsCaller(site.binary->survey().calleeOf(last))) {
            points.push_back(&plan.before[block.last]);
        }
        ++index;
    }
    return points;
}

/// Once a function has a timer or a range, its handlers close those that an exception has left open.
void watchHandlers(FunctionPlan& plan, const Function& function)
{
    if (!std::exchange(plan.watchesHandlers, true)) {
        for (const Block& block : function.blocks) {
            if (block.isLandingPad) {
                Probes& probes = plan.before[block.first];
                probes.insert(probes.begin(), CalloutProbe{{.action = Action::Unwound}});
            }
        }
    }
}

} // namespace

void ProbeRule::apply(lua_State* lua, Draft& draft) const
{
    if (!matchesAny(patterns_.at("modules"), draft.binary.file().path.string()) ||
        (draft.isOnlyNamed && !namesModules_)) {
        return;
    }
    if (level_ == Level::Program) {
        return draft.binary.file().isProgram ? visit(lua, draft, {&draft.binary}) : void();
    }
    for (std::size_t number = 0; number < draft.binary.functionCount(); ++number) {
        const std::string& name = draft.binary.name(number);
        if (matchesAny(patterns_.at("functions"), name) && !matchesAny(patterns_.at("except"), name)) {
            for (const CodeNode& site : sitesIn({&draft.binary, number, NodeKind::Function})) {
                visit(lua, draft, site);
            }
        }
    }
}

std::vector<CodeNode> ProbeRule::sitesIn(const CodeNode& function) const
{
    const Function& whole = function.function();
    const NodeKind kind = level_ == Level::Loop    ? NodeKind::Loop
                          : level_ == Level::Block ? NodeKind::Block
                                                   : NodeKind::Instruction;
    const auto count = kind == NodeKind::Loop    ? whole.loops.size()
                       : kind == NodeKind::Block ? whole.blocks.size()
                                                 : whole.instructions.size();
    std::vector<CodeNode> sites;
    for (Ordinal index = 0; level_ != Level::Function && std::cmp_less(index, count); ++index) {
        const CodeNode site = function.part(kind, index);
        const Loop* loop = site.loop() != none ? &whole.loops[site.loop()] : nullptr;
        const int depth = loop != nullptr ? loop->depth : 0;
        if (depth >= depths_.first && depth <= depths_.second &&
            (!onlyInnermost_ || (loop != nullptr && loop->isInnermost)) &&
            (level_ != Level::Call ||
             (whole.instructions[index].isCall() &&
              matchesAny(patterns_.at("callees"), function.binary->calleeName(whole.instructions[index]))))) {
            sites.push_back(site);
        }
    }
    return level_ == Level::Function ? std::vector{function} : sites;
}

bool ProbeRule::pushFor(lua_State* lua, const char* key, const CodeNode& site) const
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table_);
    const int type = lua_getfield(lua, -1, key);
    lua_remove(lua, -2);
    if (type == LUA_TFUNCTION) {
        pushNode(lua, site);
        lua_call(lua, 1, 1);
    } else if (type == LUA_TNIL && std::string_view(key) == "where") {
        return true;
    }
    return lua_toboolean(lua, -1) != 0;
}

std::optional<std::string> ProbeRule::labelFor(lua_State* lua, const char* key, const CodeNode& site) const
{
    if (!pushFor(lua, key, site)) {
        return std::nullopt;
    }
    if (lua_isboolean(lua, -1) && std::string_view(key) == "range") {
        pushNode(lua, site);
        lua_getfield(lua, -1, "name");
    }
    if (lua_isstring(lua, -1) == 0 && !lua_isboolean(lua, -1)) {
        throw std::runtime_error(fmt::format("{} must be a name, true, or a function that gives one for a site", key));
    }
    return lua_isboolean(lua, -1) ? event_ : lua_tostring(lua, -1);
}

void ProbeRule::visit(lua_State* lua, Draft& draft, const CodeNode& site) const
{
    lua_settop(lua, 0);
    luaL_checkstack(lua, 32, nullptr);
    if (!pushFor(lua, "where", site)) {
        return;
    }
    pushFor(lua, "action", site);
    FunctionPlan* plan = hasProbes_ && level_ != Level::Program ? draft.planOf(site.number) : nullptr;
    if (!hasProbes_ || (plan == nullptr && level_ != Level::Program)) {
        return;
    }
    pushFor(lua, "when", site);
    const Slot condition = values_->variableOf(lua, "when");
    const Address address = level_ != Level::Program ? site.address() : 0;
    const Side side = side_ == Side::Both ? Side::Opening : side_;
    if (const auto name = labelFor(lua, "count", site)) {
        const Slot slot = draft.addTally(ProbeTally::Role::Counter, address, *name, event_);
        if (plan == nullptr || condition != 0) {
            place(draft, site, side, CalloutProbe{{.action = Action::Count, .slot = slot, .condition = condition}});
        } else if (level_ == Level::Block && side == Side::Opening) {
            plan->blockCounts.emplace(site.index, slot);
        } else {
            place(draft, site, side, CountProbe{slot});
        }
    }
    for (const bool isRange : {true, false}) {
        if (const auto name = labelFor(lua, isRange ? "range" : "timer", site)) {
            const Slot slot =
                draft.addTally(isRange ? ProbeTally::Role::Range : ProbeTally::Role::Timer, address, *name, event_);
            place(draft, site, Side::Opening,
                  CalloutProbe{.callout = {.action = isRange ? Action::OpenRange : Action::StartTimer,
                                           .slot = slot,
                                           .condition = condition},
                               .text = isRange ? std::make_shared<std::string>(*name) : nullptr});
            place(draft, site, Side::Closing, CalloutProbe{{.action = Action::StopTimer, .slot = slot}});
            plan != nullptr ? watchHandlers(*plan, site.function()) : void();
        }
    }
    if (calloutText_) {
        addCallout(lua, draft, site, condition);
    } else if (pushFor(lua, "code", site)) {
        const std::string hex = lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "?";
        RegisterSet kept = 0;
        pushFor(lua, "changes", site);
        for (const std::string& name : textsOnTop(lua, "changes")) {
            kept |= setOf(registerNamed(name));
        }
        pushFor(lua, "result", site);
        place(draft, site, side, machineCode(hex, kept, values_->variableOf(lua, "the result of code")));
        plan->keepsAllRegisters = true;
    }
}

void ProbeRule::addCallout(lua_State* lua, Draft& draft, const CodeNode& site, Slot condition) const
{
    CalloutProbe probe{
        .callout = {.action = library_.empty() ? Action::RunLua : Action::CallFunction, .condition = condition},
        .text = calloutText_,
        .library = library_};
    pushFor(lua, "args", site);
    values_->addArguments(lua, probe, site, side_ != Side::Opening);
    pushFor(lua, "result", site);
    values_->setResult(lua, probe.callout);
    place(draft, site, side_, probe);
    if (level_ != Level::Program) {
        draft.planOf(site.number)->keepsAllRegisters = true;
    }
}

void ProbeRule::place(Draft& draft, const CodeNode& site, Side side, const Probe& probe) const
{
    // What measures a site closes before what was opened earlier. All else runs in the order of the script.
    const bool goesFirst = side == Side::Closing && side_ == Side::Both;
    if (level_ == Level::Program) {
        auto& list = side == Side::Opening ? draft.plan.atStart : draft.plan.atExit;
        list.insert(goesFirst ? list.begin() : list.end(), std::get<CalloutProbe>(probe));
        return;
    }
    FunctionPlan& plan = *draft.planOf(site.number);
    const Function& function = site.function();
    std::vector<Probes*> points;
    if (level_ == Level::Function) {
        points = side == Side::Opening ? std::vector{&plan.edges[{none, 0}]} : exitsOf(plan, site);
    } else if (level_ == Level::Loop && side == Side::Back) {
        for (const Ordinal latch : function.loops[site.index].latches) {
            points.push_back(&plan.edges[{latch, function.loops[site.index].header}]);
        }
    } else if (level_ == Level::Loop) {
        for (const Edge& edge :
             side == Side::Opening ? entriesOf(function, site.index) : exitsOf(function, site.index)) {
            points.push_back(&plan.edges[edge]);
        }
    } else {
        const Block* block = level_ == Level::Block ? &function.blocks[site.index] : nullptr;
        const Ordinal index = block == nullptr ? site.index : side == Side::Opening ? block->first : block->last;
        // Nothing can follow a jump, so what comes after one runs just before it.
        const bool isBeforeJump = side == Side::Closing && function.instructions[index].endsBlock();
        Probes& probes = (side == Side::Opening || isBeforeJump ? plan.before : plan.after)[index];
        probes.insert(goesFirst && !isBeforeJump ? probes.begin() : probes.end(), probe);
    }
    for (Probes* probes : points) {
        probes->insert(goesFirst ? probes->begin() : probes->end(), probe);
    }
}

} // namespace warpline
