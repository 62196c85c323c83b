// Gathers what each line does, and how often in terms of a few counters. Only a branch needs a counter of its own: how
// often anything else happens follows from those.
#pragma once

#include "model/twin/syntax.h"

#include <set>

namespace warpline::twin {

/// How often a point of the kernel is passed, as a factor for each output.
class Flow {
public:
    Flow() = default;
    explicit Flow(std::int32_t output) : factors_{{output, 1}} {}

    Flow& add(const Flow& other, std::int64_t times);
    Flow& operator+=(const Flow& other) { return add(other, 1); }
    friend Flow operator+(Flow one, const Flow& other) { return one.add(other, 1); }
    friend Flow operator-(Flow one, const Flow& other) { return one.add(other, -1); }
    auto operator<=>(const Flow&) const = default;

    [[nodiscard]] const std::map<std::int32_t, std::int64_t>& factors() const { return factors_; }

private:
    std::map<std::int32_t, std::int64_t> factors_;
};

class PlanBuilder {
public:
    explicit PlanBuilder(const ProgramText& program) : program_(program) {}

    /// A counter in each work-item's private memory.
    std::int32_t newCounter();

    /// An output that is added to in global memory, right away.
    std::int32_t newOutput() { return static_cast<std::int32_t>(plan_.shape.outputs++); }

    /// Stands for a flow that is known only later, such as that back to a loop's condition.
    Flow newUnknown();
    void addToUnknown(const Flow& unknown, const Flow& part);

    void tally(Offset at, wire::Counter counter, const Flow& flow, std::int64_t factor = 1);

    /// A work-item that passes here is active on the line. `isOnce` says that none passes twice.
    void reach(Offset at, const Flow& flow, bool isOnce);

    /// Of all that is tallied so far. What this grows by in the sides of a branch is what the branch guards.
    [[nodiscard]] const Flow& work() const { return work_; }
    void addWork(const Flow& flow, std::int64_t weight) { work_.add(flow, weight); }

    void addBranch(Offset at, const Flow& evaluations, std::int32_t divergent, std::int32_t missed);
    std::uint32_t addAccess(Offset at, const Flow& flow, std::int64_t bytes);

    /// The counter of the clock's ticks on this line.
    std::int32_t ticksAt(Offset at);

    /// Once all is tallied.
    void finish();

    [[nodiscard]] wire::TwinPlan& plan() { return plan_; }
    [[nodiscard]] const std::vector<std::int32_t>& counters() const { return counters_; }

    /// Outputs to which a work-item adds 1 where its own flow is not 0.
    [[nodiscard]] const std::map<Flow, std::int32_t>& activities() const { return activities_; }

private:
    struct Unknown {
        Flow value;
        bool isResolved = false;
    };
    struct Reached {
        std::set<Flow> flows;
        bool isOnce = true;
    };

    std::uint32_t placeOf(Offset at);
    std::uint32_t formOf(const Flow& flow);
    Flow resolved(const Flow& flow);

    const ProgramText& program_;
    wire::TwinPlan plan_;
    std::vector<std::int32_t> counters_;
    Flow work_;
    std::vector<Unknown> unknowns_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> places_;
    std::map<Flow, std::uint32_t> forms_;
    std::map<std::uint32_t, Reached> reached_;
    std::map<std::uint32_t, std::int32_t> ticks_;
    std::map<Flow, std::int32_t> activities_;
};

} // namespace warpline::twin
