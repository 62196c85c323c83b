#include "model/twin/plan_builder.h"

namespace warpline::twin {
namespace {

/// Unknowns count down from here.
constexpr std::int32_t firstUnknown = wire::TwinPlan::workItems - 1;

} // namespace

Flow& Flow::add(const Flow& other, std::int64_t times)
{
    for (const auto& [output, factor] : other.factors_) {
        factors_[output] += factor * times;
        if (factors_[output] == 0) {
            factors_.erase(output);
        }
    }
    return *this;
}

std::int32_t PlanBuilder::newCounter()
{
    return counters_.emplace_back(newOutput());
}

Flow PlanBuilder::newUnknown()
{
    unknowns_.emplace_back();
    return Flow(firstUnknown + 1 - static_cast<std::int32_t>(unknowns_.size()));
}

void PlanBuilder::addToUnknown(const Flow& unknown, const Flow& part)
{
    unknowns_.at(firstUnknown - unknown.factors().begin()->first).value += part;
}

std::uint32_t PlanBuilder::placeOf(Offset at)
{
    const auto place = program_.placeOf(at);
    const auto [known, isNew] = places_.try_emplace({place.file, place.line}, plan_.places.size());
    if (isNew) {
        plan_.places.push_back(place);
    }
    return known->second;
}

std::uint32_t PlanBuilder::formOf(const Flow& flow)
{
    return forms_.try_emplace(flow, forms_.size()).first->second;
}

void PlanBuilder::tally(Offset at, wire::Counter counter, const Flow& flow, std::int64_t factor)
{
    plan_.tallies.push_back({placeOf(at), counter, formOf(flow), factor});
    addWork(flow, factor * wire::weightOf(counter));
}

void PlanBuilder::reach(Offset at, const Flow& flow, bool isOnce)
{
    Reached& line = reached_[placeOf(at)];
    line.flows.insert(flow);
    line.isOnce = line.isOnce && isOnce;
}

void PlanBuilder::addBranch(Offset at, const Flow& evaluations, std::int32_t divergent, std::int32_t missed)
{
    plan_.branches.push_back({placeOf(at), formOf(evaluations), divergent, missed});
}

std::uint32_t PlanBuilder::addAccess(Offset at, const Flow& flow, std::int64_t bytes)
{
    plan_.accesses.push_back({placeOf(at), formOf(flow), static_cast<std::uint32_t>(bytes)});
    return plan_.accesses.size() - 1;
}

std::int32_t PlanBuilder::ticksAt(Offset at)
{
    const auto [known, isNew] = ticks_.try_emplace(placeOf(at));
    if (isNew) {
        known->second = newCounter();
        tally(at, wire::Counter::Ticks, Flow(known->second));
    }
    return known->second;
}

Flow PlanBuilder::resolved(const Flow& flow)
{
    Flow result;
    for (const auto& [output, factor] : flow.factors()) {
        if (output > firstUnknown) {
            result.add(Flow(output), factor);
            continue;
        }
        Unknown& unknown = unknowns_.at(firstUnknown - output);
        if (!unknown.isResolved) {
            unknown = {resolved(unknown.value), true};
        }
        result.add(unknown.value, factor);
    }
    return result;
}

void PlanBuilder::finish()
{
    for (const auto& [place, line] : reached_) {
        Flow any;
        for (const Flow& flow : line.flows) {
            any += resolved(flow);
        }
        // With only the work-items in it, a flow is the same in each.
        if (const auto& factors = any.factors(); factors.size() == 1 && factors.contains(wire::TwinPlan::workItems)) {
            any = Flow(wire::TwinPlan::workItems);
        } else if (!factors.empty() && (line.flows.size() > 1 || !line.isOnce)) {
            const auto [known, isNew] = activities_.try_emplace(any);
            known->second = isNew ? newOutput() : known->second;
            any = Flow(known->second);
        }
        plan_.tallies.push_back({place, wire::Counter::ActiveItems, formOf(any), 1});
    }
    plan_.forms.resize(forms_.size());
    for (const auto& [flow, form] : forms_) {
        const Flow known = resolved(flow);
        for (const auto& [output, factor] : known.factors()) {
            plan_.forms[form].push_back({output, factor});
        }
    }
    plan_.files = program_.files();
}

} // namespace warpline::twin
