// The OpenCL C that goes before a twin: each work-item's private state, and a small function for each point that
// counts.
//
// To find divergence without any help from the device, a work-item notes its decisions as bits: the low half of a mask
// for "taken" and the high half for "not taken". A scope, which is a loop or a function, has masks for its branches,
// with as many trips side by side as fit. A full mask is ORed into a table, under a key made of the warp, the calls and
// the trips that led there. The work-item that makes a bit appear in both halves counts it. So the result does not
// depend on the order in which work-items run.
#pragma once

#include "model/twin/plan_builder.h"
#include "model/twin/syntax.h"

namespace warpline::twin {

/// Its functions return the code for a point of the twin.
class Prelude {
public:
    using Scope = std::size_t;

    Prelude(PlanBuilder& plan, const wire::TwinDevice& device, std::string clock)
        : plan_(plan), device_(device), clock_(std::move(clock))
    {}

    static constexpr const char* kernelParameters =
        "__global ulong* _wl_sums, __global ulong* _wl_table, __global uint* _wl_log, uint4 _wl_sizes";
    static constexpr const char* helperParameters = "__private _wl_state* _wl, ulong _wl_from";
    static constexpr const char* kernelStart = " _wl_state _wl_own = {0}; __private _wl_state* _wl = &_wl_own; "
                                               "_wl_start(_wl, _wl_sums, _wl_table, _wl_log, _wl_sizes); ";
    static constexpr const char* kernelEnd = " _wl_finish(_wl); ";

    /// The first is the kernel's own.
    Scope newScope(bool isLoop);

    /// Tells this visit of the scope from all its others, and this point in it from all others.
    static std::string positionIn(Scope scope, Offset point);
    static std::string enter(Scope scope, const std::string& from);

    struct Branch {
        Offset at;
        Flow evaluations;
        std::int32_t taken;
        Scope scope;
        bool mayDiverge = false;
        bool repeatsScope = false; ///< It is a loop's condition.
    };

    /// The start of a call that takes the condition, and gives it back.
    std::string branch(const Branch& branch);

    std::size_t newSwitch(Offset at, const Flow& evaluations, Scope scope, bool mayDiverge);
    std::string jump(std::size_t switchNumber, std::int32_t counter);

    struct Access {
        Offset at;
        Flow flow; ///< Of those in global memory.
        std::int64_t bytes;
        std::int64_t offsetBytes; ///< What a step of `offset()` adds to the address.
        int times;                ///< 2 for a load and a store.
        Scope scope;
        std::int32_t spaceCounters; ///< For a generic pointer, the first of two: global and local. Else -1.
    };

    /// The start of a call that takes an address, and gives it back.
    std::string access(const Access& access);
    static constexpr const char* offset = "_wl_offset(_wl, ";

    static std::string count(std::int32_t counter);

    /// The start of a call that adds a number once for the group, and gives it back.
    std::string amount(std::int32_t counter);

    /// Gives the time since the last tick to this line. Empty where there is no clock.
    std::string tick(Offset at);

    [[nodiscard]] bool countsWarps() const { return device_.countsWarps; }

    [[nodiscard]] bool hasClock() const { return !clock_.empty(); }

    /// Finishes the plan too.
    std::string write();

private:
    struct ScopeBranches {
        bool isLoop;
        std::vector<Branch> watched;
    };
    struct Switch {
        Offset at;
        Scope scope;
        std::int32_t divergent;
        std::int32_t missed;
        std::uint32_t targets = 0;
    };

    std::string define(std::string_view result, std::string_view parameter, const std::string& body);
    std::string scopeFunctions(Scope scope, std::string& members);
    std::string startAndFinish();

    PlanBuilder& plan_;
    wire::TwinDevice device_;
    std::string clock_;
    std::vector<ScopeBranches> scopes_;
    std::vector<Switch> switches_;
    std::string functions_;
    std::size_t functionCount_ = 0;
};

} // namespace warpline::twin
