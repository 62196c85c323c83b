#include "model/twin/joins.h"

namespace warpline::twin {
namespace {

bool isLoop(const Node& node)
{
    return node.kind() == CXCursor_ForStmt || node.kind() == CXCursor_WhileStmt || node.kind() == CXCursor_DoStmt;
}

bool mayHaveBarrier(const Node& statement)
{
    bool found = false;
    statement.forEach([&found](const Node& node) {
        const std::string name = node.kind() == CXCursor_CallExpr ? node.name() : "";
        found = found || isLoop(node) || (!name.empty() && node.definition()) || name == "barrier" ||
                name == "wait_group_events" || name.find("work_group_") != std::string::npos;
    });
    return found;
}

bool leavesOrJoins(const Node& statement)
{
    switch (statement.kind()) {
    case CXCursor_ReturnStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_GotoStmt:
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        return true;
    default:
        return false;
    }
}

void addWithin(ProgramText& program, const Node& node, const Node& parent)
{
    const bool isBlock = node.kind() == CXCursor_CompoundStmt;
    bool isBehindBarrier = false;
    for (const Node& child : node.children) {
        if (isBehindBarrier && leavesOrJoins(child)) {
            program.insert(child.begin, join);
        }
        if (!child.isExpression()) {
            addWithin(program, child, node);
        }
        isBehindBarrier = isBlock && (isBehindBarrier || mayHaveBarrier(child));
    }
    // The end of these loops is a meeting place anyway, and a join would keep their work-items from being vectorised.
    if (isBehindBarrier && parent.kind() != CXCursor_ForStmt && parent.kind() != CXCursor_WhileStmt) {
        program.insert(node.end - 1, join);
    }
}

} // namespace

void addJoins(ProgramText& program, const Node& function)
{
    addWithin(program, function.children.back(), function);
}

} // namespace warpline::twin
