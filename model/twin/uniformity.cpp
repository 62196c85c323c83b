#include "model/twin/uniformity.h"

#include <algorithm>

namespace warpline::twin {
namespace {

/// The variable that an expression is, or is a part of.
std::optional<Offset> variableOf(const Node& place)
{
    const Node& node = place.bare();
    if (node.operation == "." || node.kind() == CXCursor_ArraySubscriptExpr) {
        return variableOf(node.children.at(0));
    }
    return node.kind() == CXCursor_DeclRefExpr ? node.definition() : std::nullopt;
}

std::set<Offset> writtenIn(const Node* code)
{
    std::set<Offset> variables;
    if (code != nullptr) {
        code->forEach([&](const Node& node) {
            if (const auto variable = node.writes() ? variableOf(node.children.at(0)) : std::nullopt) {
                variables.insert(*variable);
            }
        });
    }
    return variables;
}

} // namespace

Uniformity::Uniformity(const Node& function, bool isKernel) : written_(writtenIn(&function))
{
    function.forEach([this](const Node& node) {
        hasLabels_ = hasLabels_ || node.kind() == CXCursor_LabelStmt || node.kind() == CXCursor_AsmStmt;
        const bool takesAddress = node.kind() == CXCursor_UnaryOperator && node.operation == "&";
        if (const auto variable = takesAddress ? variableOf(node.children.at(0)) : std::nullopt) {
            addressed_.insert(*variable);
        }
    });
    for (const Node& child : function.children) {
        if (isKernel && child.kind() == CXCursor_ParmDecl && child.type().isNumber() && !hasLabels_ &&
            !written_.contains(child.location) && !addressed_.contains(child.location)) {
            uniform_.insert(child.location);
        }
    }
}

bool Uniformity::isUniform(const Node& expression) const
{
    constexpr std::array functions{"get_group_id",
                                   "get_local_size",
                                   "get_global_size",
                                   "get_num_groups",
                                   "get_work_dim",
                                   "get_global_offset",
                                   "min",
                                   "max"};
    const Node& node = expression.bare();
    const auto allFrom = [&](std::ptrdiff_t first) {
        return std::all_of(node.children.begin() + first, node.children.end(),
                           [this](auto& one) { return isUniform(one); });
    };
    if (node.isConstant) {
        return true;
    }
    switch (node.kind()) {
    case CXCursor_DeclRefExpr:
        return uniform_.contains(node.definition().value_or(0));
    case CXCursor_CallExpr:
        return std::ranges::find(functions, node.name()) != functions.end() && !node.definition() && allFrom(1);
    case CXCursor_UnaryOperator:
        return !node.writes() && node.operation != "*" && node.operation != "&" && allFrom(0);
    case CXCursor_BinaryOperator:
    case CXCursor_ConditionalOperator:
    case CXCursor_CStyleCastExpr:
        return !node.writes() && allFrom(0);
    default:
        return node.picksComponents() && node.operation == "." && allFrom(0);
    }
}

void Uniformity::declare(const Node& variable)
{
    if (!hasLabels_ && variable.type().isNumber() && !variable.children.empty() &&
        isUniform(variable.children.back()) && !written_.contains(variable.location) &&
        !addressed_.contains(variable.location)) {
        uniform_.insert(variable.location);
    }
}

bool Uniformity::setsUniformly(const Node& change, std::vector<Offset>& variables, bool fromNothing) const
{
    const Node& node = change.bare();
    if (node.kind() == CXCursor_DeclStmt || node.operation == ",") {
        return std::ranges::all_of(node.children,
                                   [&](auto& one) { return setsUniformly(one, variables, fromNothing); });
    }
    if (node.kind() == CXCursor_VarDecl) {
        variables.push_back(node.location);
        return node.type().isNumber() && !node.children.empty() && isUniform(node.children.back());
    }
    if (!node.writes() || node.children[0].bare().kind() != CXCursor_DeclRefExpr ||
        (fromNothing && node.operation != "=")) {
        return false;
    }
    variables.push_back(node.children[0].bare().definition().value_or(0));
    const Space space = node.children[0].type().space();
    return (space == Space::Private || space == Space::Unnamed) &&
           (node.children.size() == 1 || isUniform(node.children[1]));
}

std::vector<Offset> Uniformity::enterLoop(const Node* start, const Node* condition, const Node* step, const Node& body)
{
    std::vector<Offset> counters;
    if (hasLabels_ || start == nullptr || step == nullptr || !setsUniformly(*start, counters, true)) {
        return {};
    }
    auto changed = writtenIn(&body);
    changed.merge(writtenIn(condition));
    if (std::ranges::any_of(counters, [&](Offset one) { return changed.contains(one) || addressed_.contains(one); })) {
        return {};
    }
    uniform_.insert(counters.begin(), counters.end());
    if (std::vector<Offset> stepped; !setsUniformly(*step, stepped, false)) {
        leaveLoop(counters);
        return {};
    }
    return counters;
}

void Uniformity::leaveLoop(const std::vector<Offset>& counters)
{
    for (const Offset counter : counters) {
        uniform_.erase(counter);
    }
}

} // namespace warpline::twin
