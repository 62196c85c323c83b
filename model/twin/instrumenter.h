// Makes a kernel's twin, by walking it and the functions that it calls. statements.cpp, expressions.cpp, accesses.cpp
// and builtins.cpp each have a part of the walk.
#pragma once

#include "model/twin/prelude.h"
#include "model/twin/uniformity.h"

namespace warpline::twin {

wire::Twin makeTwin(const wire::InstrumentRequest& request, const ClangInstallation& clang);

/// The flow into each function that the kernel calls, by the location of its definition.
using Entries = std::map<Offset, Flow>;

class FunctionWalk {
public:
    FunctionWalk(ProgramText& program, PlanBuilder& plan, Prelude& prelude, const Entries& entries,
                 const Node& function, bool isKernel);

    void walk();

private:
    enum class Use : std::uint8_t { Load, Store, Both };

    /// A loop or a switch.
    struct Target {
        Flow breaks;
        Flow continues;
        std::optional<std::size_t> switchNumber;
        Flow cases;
        bool hasDefault = false;
    };
    struct Loop {
        const Node* start;
        const Node* condition;
        const Node* step;
        const Node* body;
        Offset conditionEnd;
    };

    void statement(const Node& node);
    void block(const Node& node, bool givesValue);
    void declarations(const Node& node);
    void conditional(const Node& node);
    [[nodiscard]] Loop partsOf(const Node& loop) const;
    void loop(const Node& node);
    void repeat(const Node& node, const Loop& parts);
    Target within(const Node& body, Target target);
    void switchStatement(const Node& node);
    void caseLabels(const Node& first);
    void returnStatement(const Node& node);

    /// Counts the condition as a branch. Returns the flow for which it holds, and leaves that for which it does not.
    Flow branch(const Node& condition, Offset at);

    void value(const Node& node);
    void binary(const Node& node);
    void shortCircuit(const Node& node);
    void choice(const Node& node);
    void call(const Node& node);
    void operate(Offset at, const Type& type, std::int64_t times = 1);

    /// False where the expression is not in memory, and nothing was done.
    bool access(const Node& expression, Use use);

    /// Walks what is evaluated to find its place, and closes the call that is around `wrapped`.
    void address(const Node& expression, const Node* wrapped = nullptr);

    /// Returns the start of an expression that takes the address and gives it back, where the twin has to see that.
    std::string accessThrough(Offset at, const std::string& pointee, Space space, Use use, std::int64_t bytes,
                              std::int64_t offsetBytes = 0);
    void tallyAccess(Offset at, Space space, Use use, const Flow& flow, std::int64_t bytes);

    /// False where the arguments are still to be walked.
    bool builtin(const Node& node);
    bool vectorAccess(const Node& node, const std::string& name);
    bool groupCopy(const Node& node);
    void arithmetic(const Node& node, const std::string& name);

    void guards(Offset at, const Flow& workBefore)
    {
        plan_.tally(at, wire::Counter::GuardedWork, plan_.work() - workBefore);
    }

    /// Something runs here, with the present flow.
    void execute(Offset at);
    void tally(Offset at, wire::Counter counter, std::int64_t factor = 1);
    [[noreturn]] void refuse(const Node& node, std::string_view what) const;

    ProgramText& program_;
    PlanBuilder& plan_;
    Prelude& prelude_;
    const Entries& entries_;
    const Node& function_;
    bool isKernel_;
    Uniformity uniformity_;
    Flow now_;
    Prelude::Scope scope_;
    bool isOnce_;            ///< No work-item comes here twice.
    std::string resultType_; ///< Of a helper that keeps its result while it reads the clock.
    std::vector<Target> targets_;
    int returns_ = 0; ///< Those that have become jumps, each to a label of its own at the end.

    /// Branches that jump out of a block guard the rest of it. Each with the work before it.
    std::vector<std::pair<Offset, Flow>> exits_;

    /// Lines on which every work-item that gets here has been active already.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> passedLines_;
};

} // namespace warpline::twin
