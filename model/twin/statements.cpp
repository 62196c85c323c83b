// The walk's part for statements: how the flow of work-items splits and joins.
#include "model/twin/instrumenter.h"
#include "model/twin/joins.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace warpline::twin {
namespace {

using wire::Counter;

bool isCaseLabel(const Node& node)
{
    return node.kind() == CXCursor_CaseStmt || node.kind() == CXCursor_DefaultStmt;
}

/// Runs `code` before the statement that follows, and is still one statement with it.
std::string before(const std::string& code)
{
    return "if (" + code + ", 0) {} else ";
}

} // namespace

FunctionWalk::FunctionWalk(ProgramText& program, PlanBuilder& plan, Prelude& prelude, const Entries& entries,
                           const Node& function, bool isKernel)
    : program_(program), plan_(plan), prelude_(prelude), entries_(entries), function_(function), isKernel_(isKernel),
      uniformity_(function, isKernel), now_(entries.at(function.location)), scope_(prelude.newScope(false)),
      isOnce_(isKernel)
{}

void FunctionWalk::walk()
{
    const Node& body = function_.children.back();
    std::string start = isKernel_ ? Prelude::kernelStart : Prelude::enter(scope_, "_wl_from") + "; ";
    if (const Type result(libclang.getCursorResultType(function_.cursor)); result.isNumber() && prelude_.hasClock()) {
        resultType_ = result.spelling();
        start += resultType_ + " _wl_result; ";
    }
    program_.insert(body.begin + 1, start);
    addJoins(program_, function_);
    block(body, false);
    // Later returns come first, so that those behind a barrier meet before they join those that never got to it.
    while (returns_ > 0) {
        program_.insert(body.end - 1, fmt::format(" _wl_end{}:{}", --returns_, join));
    }
    program_.insert(body.end - 1, isKernel_ ? Prelude::kernelEnd : "");
}

void FunctionWalk::refuse(const Node& node, std::string_view what) const
{
    throw wire::NoTwin(fmt::format("It has {} on {}.", what, program_.describe(node.begin)));
}

void FunctionWalk::execute(Offset at)
{
    plan_.tally(at, Counter::Executions, now_);
    const auto place = program_.placeOf(at);
    if (const std::pair line(place.file, place.line); std::ranges::find(passedLines_, line) == passedLines_.end()) {
        plan_.reach(at, now_, isOnce_);
        passedLines_.push_back(line);
    }
}

void FunctionWalk::tally(Offset at, Counter counter, std::int64_t factor)
{
    execute(at);
    plan_.tally(at, counter, now_, factor);
}

void FunctionWalk::statement(const Node& node)
{
    const std::size_t passed = passedLines_.size();
    switch (node.kind()) {
    case CXCursor_CompoundStmt:
    case CXCursor_UnexposedStmt: // One with attributes.
        block(node, false);
        break;
    case CXCursor_DeclStmt:
        declarations(node);
        if (std::ranges::any_of(node.children, [](auto& one) { return !one.children.empty(); }) &&
            prelude_.hasClock()) {
            program_.insert(node.end, prelude_.tick(node.begin) + ';');
        }
        break;
    case CXCursor_IfStmt:
        conditional(node);
        break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        loop(node);
        break;
    case CXCursor_SwitchStmt:
        switchStatement(node);
        break;
    case CXCursor_LabelStmt: {
        const std::int32_t arrivals = plan_.newCounter();
        program_.insert(program_.text().find(':', node.begin) + 1, ' ' + before(Prelude::count(arrivals)));
        now_ = Flow(arrivals);
        isOnce_ = false;
        passedLines_.assign(passed, {});
        statement(node.children.at(0));
        break;
    }
    case CXCursor_BreakStmt:
        execute(node.begin);
        targets_.back().breaks += std::exchange(now_, {});
        break;
    case CXCursor_ContinueStmt:
        execute(node.begin);
        std::find_if(targets_.rbegin(), targets_.rend(), [](auto& one) { return !one.switchNumber; })->continues +=
            std::exchange(now_, {});
        break;
    case CXCursor_GotoStmt:
        execute(node.begin);
        now_ = {};
        break;
    case CXCursor_ReturnStmt:
        returnStatement(node);
        break;
    case CXCursor_AsmStmt:
        execute(node.begin);
        break;
    case CXCursor_NullStmt:
        break;
    default:
        if (!node.isExpression()) {
            refuse(node, isCaseLabel(node) ? "a case label that is not in a block"
                                           : "a kind of statement that cannot be counted");
        }
        execute(node.begin);
        value(node);
        program_.insert(node.end, prelude_.hasClock() ? ", " + prelude_.tick(node.begin) : "");
    }
    passedLines_.resize(passed);
}

void FunctionWalk::block(const Node& node, bool givesValue)
{
    const std::size_t outerExits = exits_.size();
    for (const Node& child : node.children) {
        if (isCaseLabel(child)) {
            caseLabels(child);
        } else if (givesValue && &child == &node.children.back() && child.isExpression()) {
            value(child);
        } else {
            statement(child);
        }
    }
    for (; exits_.size() > outerExits; exits_.pop_back()) {
        guards(exits_.back().first, exits_.back().second);
    }
}

void FunctionWalk::declarations(const Node& node)
{
    for (const Node& variable : node.children) {
        if (variable.kind() != CXCursor_VarDecl || variable.children.empty() ||
            libclang.Cursor_hasVarDeclGlobalStorage(variable.cursor) == 1 ||
            variable.type().space() == Space::Constant) {
            continue;
        }
        // Its other children are the sizes of an array, or in a typeof.
        const Offset after = program_.findOutsideBrackets(variable.location, "=,;)");
        if (const Node& initial = variable.children.back(); initial.begin > after) {
            execute(variable.location);
            value(initial);
            uniformity_.declare(variable);
        }
    }
}

Flow FunctionWalk::branch(const Node& condition, Offset at)
{
    execute(at);
    const std::int32_t taken = plan_.newCounter();
    program_.insert(condition.begin, prelude_.branch({at, now_, taken, scope_, !uniformity_.isUniform(condition)}));
    value(condition);
    program_.insert(condition.end, "))");
    now_ = now_ - Flow(taken);
    plan_.tally(at, Counter::BranchTaken, Flow(taken));
    plan_.tally(at, Counter::BranchNotTaken, now_);
    return Flow(taken);
}

void FunctionWalk::conditional(const Node& node)
{
    Flow taken = branch(node.children.at(0), node.begin);
    const Flow workBefore = plan_.work();
    std::swap(now_, taken);
    statement(node.children.at(1));
    std::swap(now_, taken);
    if (node.children.size() > 2) {
        statement(node.children[2]);
    }
    if (now_ == Flow() || taken == Flow()) {
        exits_.emplace_back(node.begin, workBefore);
    } else {
        guards(node.begin, workBefore);
    }
    now_ += taken;
}

FunctionWalk::Loop FunctionWalk::partsOf(const Node& loop) const
{
    if (loop.kind() != CXCursor_ForStmt) {
        const Node& condition = loop.children.at(loop.kind() == CXCursor_DoStmt ? 1 : 0);
        return {nullptr, &condition, nullptr, &loop.children.at(loop.kind() == CXCursor_DoStmt ? 0 : 1), condition.end};
    }
    // libclang leaves out the parts that are missing, so they are told apart by the semicolons.
    const Offset first = program_.findOutsideBrackets(program_.text().find('(', loop.begin) + 1, ";");
    Loop parts{.body = &loop.children.back(), .conditionEnd = program_.findOutsideBrackets(first + 1, ";")};
    for (const Node& child : loop.children) {
        if (&child != parts.body) {
            (child.begin < first                ? parts.start
             : child.begin < parts.conditionEnd ? parts.condition
                                                : parts.step) = &child;
        }
    }
    return parts;
}

FunctionWalk::Target FunctionWalk::within(const Node& body, Target target)
{
    targets_.push_back(std::move(target));
    statement(body);
    target = std::move(targets_.back());
    targets_.pop_back();
    return target;
}

void FunctionWalk::loop(const Node& node)
{
    const Loop parts = partsOf(node);
    if (node.kind() == CXCursor_DoStmt && program_.between(parts.condition->begin, parts.condition->end) == "0") {
        const Target left = within(*parts.body, {}); // A macro's way to be one statement.
        now_ += left.breaks + left.continues;
        return;
    }
    const Prelude::Scope outer = scope_;
    const Prelude::Scope inner = prelude_.newScope(true);
    const std::string enter = before(Prelude::enter(inner, Prelude::positionIn(outer, node.begin)));
    // An attribute stays with its loop, so the code goes before both.
    const std::size_t attribute = program_.text().rfind("__attribute__", node.begin);
    const bool hasAttribute =
        attribute != std::string::npos && program_.between(attribute, node.begin).ends_with("))") &&
        program_.between(program_.findOutsideBrackets(program_.text().find('(', attribute) + 1, ")") + 1, node.begin)
            .empty();
    program_.insert(hasAttribute ? attribute : node.begin, enter + program_.hintsOfLoop(node.begin));
    tally(node.begin, Counter::LoopEntries);
    if (parts.start != nullptr) {
        parts.start->isExpression() ? value(*parts.start) : declarations(*parts.start);
    }
    const bool wasOnce = std::exchange(isOnce_, false);
    const auto counters = uniformity_.enterLoop(parts.start, parts.condition, parts.step, *parts.body);
    scope_ = inner;
    repeat(node, parts);
    scope_ = outer;
    uniformity_.leaveLoop(counters);
    isOnce_ = wasOnce;
    node.forEach([this](const Node& one) { isOnce_ = isOnce_ && one.kind() != CXCursor_LabelStmt; });
}

void FunctionWalk::repeat(const Node& node, const Loop& parts)
{
    const bool testsLast = node.kind() == CXCursor_DoStmt;
    const std::int32_t counter = plan_.newCounter();
    const Flow taken(counter);
    const Flow back = plan_.newUnknown();
    const Flow trips = testsLast ? now_ + taken : taken;
    const Flow tests = testsLast ? back : now_ + back;
    plan_.tally(node.begin, Counter::LoopTrips, trips);
    const Flow workBefore = plan_.work();
    Flow breaks;
    const auto walkBody = [&] {
        now_ = trips;
        const Target left = within(*parts.body, {});
        plan_.addToUnknown(back, now_ + left.continues);
        breaks = left.breaks;
    };
    if (testsLast) {
        walkBody();
    }
    const Offset at = testsLast ? parts.condition->begin : node.begin;
    now_ = tests;
    execute(at);
    const bool mayDiverge = parts.condition != nullptr && !uniformity_.isUniform(*parts.condition);
    const std::string test = prelude_.branch({at, tests, counter, scope_, mayDiverge, true});
    if (parts.condition != nullptr) {
        program_.insert(parts.condition->begin, test);
        value(*parts.condition);
        program_.insert(parts.condition->end, "))");
        plan_.tally(at, Counter::BranchTaken, taken);
        plan_.tally(at, Counter::BranchNotTaken, tests - taken);
    } else {
        program_.insert(parts.conditionEnd, test + "1))");
    }
    if (const std::size_t passed = passedLines_.size(); parts.step != nullptr) {
        now_ = back;
        value(*parts.step);
        passedLines_.resize(passed);
    }
    if (!testsLast) {
        walkBody();
    }
    guards(at, workBefore);
    now_ = tests - taken + breaks;
}

void FunctionWalk::switchStatement(const Node& node)
{
    const Node& subject = node.children.at(0);
    const Node& body = node.children.at(1);
    if (body.kind() != CXCursor_CompoundStmt) {
        refuse(node, "a switch without braces");
    }
    execute(node.begin);
    value(subject);
    const Flow evaluations = std::exchange(now_, {});
    const std::size_t number = prelude_.newSwitch(node.begin, evaluations, scope_, !uniformity_.isUniform(subject));
    const Flow workBefore = plan_.work();
    const Target left = within(body, {.switchNumber = number});
    guards(node.begin, workBefore);
    now_ += left.breaks;
    if (!left.hasDefault) {
        const std::int32_t others = plan_.newCounter();
        program_.insert(body.end - 1, fmt::format(" break; default: {};", prelude_.jump(number, others)));
        now_ += Flow(others);
    }
    plan_.tally(node.begin, Counter::BranchTaken, left.cases);
    plan_.tally(node.begin, Counter::BranchNotTaken, evaluations - left.cases);
}

/// Only a jump counts. What falls through from above goes round the labels.
void FunctionWalk::caseLabels(const Node& first)
{
    const auto target =
        std::find_if(targets_.rbegin(), targets_.rend(), [](auto& one) { return one.switchNumber.has_value(); });
    const Node* node = &first;
    bool isDefault = false;
    Offset labelsEnd = 0;
    for (; isCaseLabel(*node); node = &node->children.back()) {
        isDefault = isDefault || node->kind() == CXCursor_DefaultStmt;
        labelsEnd =
            program_.text().find(':', node->children.size() > 1 ? node->children.end()[-2].end : node->begin) + 1;
    }
    const std::int32_t jumps = plan_.newCounter();
    program_.insert(first.begin, "if (0) { ");
    program_.insert(labelsEnd, fmt::format(" {}; }} ", prelude_.jump(target->switchNumber.value_or(0), jumps)));
    target->hasDefault = target->hasDefault || isDefault;
    target->cases += isDefault ? Flow() : Flow(jumps);
    now_ += Flow(jumps);
    statement(*node);
}

void FunctionWalk::returnStatement(const Node& node)
{
    execute(node.begin);
    const Offset keywordEnd = node.begin + std::string_view("return").size();
    if (node.children.empty()) {
        program_.replace(node.begin, keywordEnd, fmt::format("goto _wl_end{}", returns_++));
    } else if (isKernel_) {
        program_.replace(node.begin, keywordEnd, "if ((");
        value(node.children[0]);
        program_.insert(node.end, fmt::format("), 1) goto _wl_end{}; else (void)0", returns_++));
    } else {
        program_.insert(keywordEnd, resultType_.empty() ? "" : " _wl_result = (");
        value(node.children[0]);
        program_.insert(node.end, resultType_.empty() ? "" : "), " + prelude_.tick(node.begin) + ", _wl_result");
    }
    now_ = {};
}

} // namespace warpline::twin
