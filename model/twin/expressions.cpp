// The walk's part for expressions: operators, and the parts that only some work-items evaluate.
#include "model/twin/instrumenter.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace warpline::twin {

using wire::Counter;

/// A function's counts are sums over all its callers, so its work for one of them is not known.
constexpr std::int64_t assumedWorkOfCall = 32;

void FunctionWalk::value(const Node& node)
{
    if (node.isConstant || (node.kind() != CXCursor_UnexposedExpr && access(node, Use::Load))) {
        return;
    }
    switch (node.kind()) {
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return binary(node);
    case CXCursor_ConditionalOperator:
        return choice(node);
    case CXCursor_CallExpr:
        return call(node);
    case CXCursor_StmtExpr:
        return block(node.children.at(0), true);
    case CXCursor_BlockExpr:
        refuse(node, "a block, as for enqueueing on the device,");
    case CXCursor_GenericSelectionExpr:
        refuse(node, "_Generic");
    default:
        break;
    }
    if (node.kind() == CXCursor_UnaryOperator && node.operation == "&") {
        address(node.children.at(0));
    } else if (node.writes()) {
        access(node.children.at(0), Use::Both);
        operate(node.location, node.type());
    } else if (!node.picksComponents() || !access(node, Use::Load)) {
        // libclang shows the shared operand of "a ?: b" several times.
        if (node.children.size() > 2 && node.kind() == CXCursor_UnexposedExpr &&
            node.children[0].begin == node.children[1].begin) {
            refuse(node, "a ?: with no middle operand");
        }
        for (const Node& child : node.children) {
            value(child);
        }
    }
}

void FunctionWalk::operate(Offset at, const Type& type, std::int64_t times)
{
    tally(at, type.flops().value_or(Counter::IntegerOps), type.lanes() * times);
}

void FunctionWalk::binary(const Node& node)
{
    const Node& left = node.children.at(0);
    const Node& right = node.children.at(1);
    if ((node.operation == "&&" || node.operation == "||") && !node.type().isVector()) {
        shortCircuit(node);
        return;
    }
    if (node.writes()) {
        access(left, node.operation == "=" ? Use::Store : Use::Both);
    } else {
        value(left);
    }
    value(right);
    if (node.operation != "=" && node.operation != ",") {
        // In "sum += wider", the right side has been converted to the type that the operation is done in.
        const bool widens = node.writes() && right.type().flops() && !node.type().isVector();
        operate(node.location, widens ? right.type() : node.type());
    }
}

/// It is no branch of its own, but a part of a condition. Its right side gets a counter where it does anything.
void FunctionWalk::shortCircuit(const Node& node)
{
    const Node& right = node.children.at(1);
    value(node.children.at(0));
    if (right.isConstant ||
        (right.bare().kind() == CXCursor_DeclRefExpr && right.bare().type().space() == Space::Private)) {
        return;
    }
    const std::int32_t evaluations = plan_.newCounter();
    const Flow whole = std::exchange(now_, Flow(evaluations));
    const std::size_t passed = passedLines_.size();
    program_.insert(right.begin, '(' + Prelude::count(evaluations) + ", ");
    value(right);
    program_.insert(right.end, ")");
    passedLines_.resize(passed);
    now_ = whole;
}

void FunctionWalk::choice(const Node& node)
{
    // With a vector for a condition both sides are evaluated, and each lane picks one.
    if (node.children.at(0).type().isVector()) {
        std::ranges::for_each(node.children, [this](const Node& child) { value(child); });
        return;
    }
    const Flow whole = now_;
    const Flow taken = branch(node.children[0], node.location);
    const Flow workBefore = plan_.work();
    const std::size_t passed = passedLines_.size();
    for (const std::size_t side : {1, 2}) {
        now_ = side == 1 ? taken : whole - taken;
        value(node.children.at(side));
        passedLines_.resize(passed);
    }
    guards(node.location, workBefore);
    now_ = whole;
}

void FunctionWalk::call(const Node& node)
{
    const auto entry = entries_.find(node.definition().value_or(0));
    if (entry == entries_.end() && builtin(node)) {
        return;
    }
    if (entry != entries_.end()) {
        execute(node.begin);
        plan_.addToUnknown(entry->second, now_);
        plan_.addWork(now_, assumedWorkOfCall);
        const std::string position = Prelude::positionIn(scope_, node.begin);
        program_.insert(
            program_.text().find('(', node.children.at(0).end) + 1,
            fmt::format("_wl, {}{}",
                        prelude_.hasClock() ? '(' + prelude_.tick(node.begin) + ", " + position + ')' : position,
                        node.children.size() > 1 ? ", " : ""));
    }
    std::for_each(node.children.begin() + 1, node.children.end(), [this](const Node& argument) { value(argument); });
}

} // namespace warpline::twin
