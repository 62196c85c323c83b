#include "model/extraction/translator.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace warpline::extraction {
namespace {

constexpr std::size_t mostModelBytes = 1 << 20;

bool isInMemory(const Node& node)
{
    if (node.kind() == CXCursor_MemberRefExpr && !node.children.empty()) {
        const Node& whole = stripped(node.children[0]);
        return node.operation == "->" ? whole.kind() != CXCursor_DeclRefExpr : isInMemory(whole);
    }
    return node.kind() == CXCursor_ArraySubscriptExpr ||
           (node.kind() == CXCursor_UnaryOperator && node.operation == "*");
}

const char* operationOf(const Node& node)
{
    const char sign = node.operation.empty() ? ' ' : node.operation[0];
    const bool isReal =
        std::ranges::any_of(node.children, [](const Node& one) { return one.type().flops().has_value(); });
    return sign == '/' || sign == '%' ? "divide" : !isReal ? "integer" : sign == '*' ? "multiply" : "add";
}

class Translator {
public:
    Translator(const clang::ProgramText& program, const clang::SyntaxTree& tree)
        : program_(program), values_(program, tree)
    {
        for (const Node& node : tree.declarations) {
            if (node.kind() == CXCursor_FunctionDecl && !node.children.empty() &&
                node.children.back().kind() == CXCursor_CompoundStmt) {
                functions_[node.name()] = &node;
            }
        }
    }

    std::string run(std::string name)
    {
        std::vector<std::string> own;
        for (const auto& [other, node] : functions_) {
            own.insert(own.end(), program_.placeOf(node->location).file == 0 ? 1 : 0, other);
        }
        const bool isNamed = !name.empty();
        name = isNamed ? name : own.size() == 1 ? own[0] : "main";
        if (!functions_.contains(name)) {
            throw std::runtime_error(fmt::format("{}:1: {}. It has {}", program_.files()[0].name,
                                                 isNamed ? fmt::format("it has no function \"{}\"", name)
                                                         : "--function must choose a function",
                                                 own.empty() ? "none" : fmt::format("{}", fmt::join(own, ", "))));
        }
        try {
            enter(*functions_[name]);
        } catch (const std::runtime_error& error) {
            if (isNamed || own.size() < 2) {
                throw;
            }
            throw std::runtime_error(fmt::format("{}. That was reached from main, and --function can choose one of {}",
                                                 error.what(), fmt::join(own, ", ")));
        }
        return fmt::format("-- From {:?}.\n{}{}\n{}", program_.files()[0].name, fmt::join(assumptions_, ""),
                           values_.declarations(), text_);
    }

private:
    [[noreturn]] void refuse(const Node& node, const std::string& cause) const
    {
        throw std::runtime_error(placeText(program_, node.location) + cause);
    }

    void say(const Node& node, const std::string& line)
    {
        text_ += fmt::format("{:{}}{} -- line {}\n", "", 2 * indent_, line, program_.placeOf(node.location).line);
        if (text_.size() > mostModelBytes || indent_ > 60) {
            refuse(node, "the model is too long or too deep. Choose a smaller function with --function");
        }
    }

    void flush(const Node& node)
    {
        std::vector<std::string> counts;
        for (const auto& [name, count] : std::exchange(operations_, {})) {
            counts.push_back(fmt::format("{} = {}", name, count));
        }
        if (!counts.empty()) {
            say(node, fmt::format("compute{{{}}}", fmt::join(counts, ", ")));
        }
    }

    void block(const Node& body, const std::string& ending)
    {
        ++indent_;
        statement(body);
        --indent_;
        text_ += fmt::format("{:{}}{}\n", "", 2 * indent_, ending);
    }

    void enter(const Node& function)
    {
        if (std::ranges::count(stack_, &function) > 0) {
            refuse(function, function.name() + " calls itself, which a model cannot");
        }
        stack_.push_back(&function);
        const int outerLoops = std::exchange(ownLoops_, 0);
        say(function, fmt::format("subtask({:?}, function()", function.name()));
        block(function.children.back(), "end)()");
        ownLoops_ = outerLoops;
        stack_.pop_back();
    }

    void statement(const Node& node)
    {
        switch (node.kind()) {
        case CXCursor_ForStmt:
            return loop(node);
        case CXCursor_IfStmt:
            return choice(node);
        case CXCursor_DoStmt:
            if (const Node& test = stripped(node.children.back()); program_.between(test.begin, test.end) == "0") {
                return statement(node.children[0]);
            }
            [[fallthrough]];
        case CXCursor_WhileStmt:
            refuse(node, "this loop is not affine: only a for loop shows its bounds");
        case CXCursor_SwitchStmt:
        case CXCursor_GotoStmt:
            refuse(node, "a model has no switch or goto. Use if");
        case CXCursor_BreakStmt:
        case CXCursor_ContinueStmt:
        case CXCursor_ReturnStmt:
            if (ownLoops_ > 0) {
                refuse(node, "the loop around this is not affine, since this leaves it or cuts a trip short");
            }
            break;
        case CXCursor_VarDecl:
            return declare(node);
        default:
            if (node.isExpression()) {
                count(node);
                return flush(node);
            }
        }
        std::ranges::for_each(node.children, [this](const Node& child) { statement(child); });
    }

    void declare(const Node& variable)
    {
        const bool hasValue = !variable.children.empty() &&
                              program_.between(variable.location, variable.children.back().begin).ends_with('=');
        if (hasValue && !isArray(variable.type())) {
            statement(variable.children.back());
            values_.assign(variable, variable.children.back(), loops_ > 0);
        }
    }

    void touch(const char* how, const Node& node)
    {
        try {
            say(node, fmt::format("{}({})", how, values_.use(values_.elementOf(node))));
        } catch (const NotAffine& cause) {
            if (loops_ > 0) { // One access outside all loops does not matter.
                refuse(node, fmt::format("this subscript is not affine: {}", cause.what()));
            }
        }
    }

    void count(const Node& expression)
    {
        const Node& node = stripped(expression);
        if (node.writes()) {
            return change(node);
        }
        if (isInMemory(node) || node.isConstant || (node.kind() == CXCursor_UnaryOperator && node.operation == "&")) {
            return isInMemory(node) && !isArray(node.type()) ? touch("read", node) : void();
        }
        std::ranges::for_each(node.children, [this](const Node& child) { count(child); });
        if (node.kind() == CXCursor_CallExpr) {
            call(node);
        } else if (node.kind() == CXCursor_ConditionalOperator) {
            ++operations_["branch"];
        } else if (node.kind() == CXCursor_BinaryOperator && node.operation != ",") {
            ++operations_[operationOf(node)];
        }
    }

    void change(const Node& node)
    {
        const Node& target = node.children[0].bare();
        const bool isPlain = node.operation == "=";
        std::ranges::for_each(std::span(node.children).subspan(1), [this](const Node& child) { count(child); });
        if (!isPlain) {
            count(target);
            ++operations_[operationOf(node)];
        }
        if (isInMemory(target)) {
            touch("write", target);
        } else if (target.kind() == CXCursor_DeclRefExpr) {
            isPlain ? values_.assign(target, node.children[1], loops_ > 0)
                    : values_.forget(target, "is changed step by step");
        }
    }

    void call(const Node& node)
    {
        const std::string name = node.name();
        const auto found = functions_.find(name);
        if (found == functions_.end()) {
            const bool isCheap = name.starts_with("fabs") || name.starts_with("fmin") || name.starts_with("fmax");
            const bool isMaths = node.type().flops().has_value();
            ++operations_[name.starts_with("sqrt") ? "sqrt" : isCheap ? "add" : isMaths ? "function" : "call"];
            if (!isMaths) {
                assumptions_.insert(fmt::format(
                    "-- Assumed: {:?}, which is not in the source, costs as much as an empty call.\n", name));
            }
            return;
        }
        std::size_t argument = 1;
        for (const Node& parameter : found->second->children) {
            if (parameter.kind() == CXCursor_ParmDecl && argument < node.children.size()) {
                values_.assign(parameter, node.children[argument++], loops_ > 0);
            }
        }
        flush(node);
        enter(*found->second);
    }

    /// In Lua, where the parameters alone decide it.
    std::optional<std::string> fixedTest(const Node& test)
    {
        try {
            constexpr std::array<std::string_view, 6> comparisons{"<", "<=", ">", ">=", "==", "!="};
            if (std::ranges::count(comparisons, test.operation) > 0) {
                const Formula difference =
                    values_.integerOf(test.children[0]).with("-", values_.integerOf(test.children[1]));
                if (!difference.hasIndex && loops_ > 0) {
                    return fmt::format("{} {} 0", values_.use(difference),
                                       test.operation == "!=" ? "~=" : test.operation);
                }
            }
            return std::nullopt;
        } catch (const NotAffine&) {
            return std::nullopt;
        }
    }

    void choice(const Node& node)
    {
        const auto fixed = fixedTest(stripped(node.children[0]));
        const bool hasElse = node.children.size() > 2;
        if (fixed) {
            say(node, fmt::format("if {} then", *fixed));
        } else {
            statement(node.children[0]);
            const auto line = program_.placeOf(node.location).line;
            say(node, fmt::format("branch({}, function()",
                                  values_.use(values_.parameter(fmt::format("taken_{}", line), "0.5", node.location))));
            assumptions_.insert(fmt::format(
                "-- Assumed: the if on line {0} holds half of the time, unless --set taken_{0}=… says otherwise.\n",
                line));
        }
        const CValues::Known before = values_.known;
        block(node.children[1], hasElse ? (fixed ? "else" : "end, function()") : (fixed ? "end" : "end)"));
        values_.known = before;
        if (hasElse) {
            block(node.children[2], fixed ? "end" : "end)");
        }
        values_.forgetAssignedIn(node, "depends on a branch");
    }

    /// What the index may not pass: several for && and for a choice of the nearer of two.
    void addLimits(const Node& limit, bool rises, bool isIncluded, std::vector<std::string>& lasts)
    {
        const Node& node = stripped(limit);
        const auto textOf = [this](const Node& one) {
            return program_.between(stripped(one).begin, stripped(one).end);
        };
        if (const Node* test = node.kind() == CXCursor_ConditionalOperator ? &stripped(node.children[0]) : nullptr;
            test != nullptr && test->children.size() == 2 &&
            (test->operation.starts_with('<') || test->operation.starts_with('>'))) {
            const std::size_t nearer = test->operation.starts_with('<') == rises ? 0 : 1;
            if (textOf(test->children[nearer]) == textOf(node.children[1]) &&
                textOf(test->children[1 - nearer]) == textOf(node.children[2])) {
                addLimits(node.children[1], rises, isIncluded, lasts);
                return addLimits(node.children[2], rises, isIncluded, lasts);
            }
        }
        lasts.push_back(values_.use(values_.integerOf(node).with(rises ? "-" : "+", {isIncluded ? "0" : "1"})));
    }

    void addTest(const Node& condition, clang::Offset index, bool rises, std::vector<std::string>& lasts)
    {
        const Node& test = stripped(condition);
        if (test.operation == "&&") {
            addTest(test.children[0], index, rises, lasts);
            return addTest(test.children[1], index, rises, lasts);
        }
        for (std::size_t side = 0; side < 2 && test.kind() == CXCursor_BinaryOperator; ++side) {
            const Node& own = stripped(test.children[side]);
            const std::string_view wanted = rises == (side == 0) ? "<=" : ">=";
            if (own.kind() == CXCursor_DeclRefExpr && values_.placeOf(own) == index &&
                (wanted.starts_with(test.operation) || test.operation == "!=")) {
                return addLimits(test.children[1 - side], rises, test.operation == wanted, lasts);
            }
        }
        throw NotAffine("its test does not compare the index with a limit that it moves towards");
    }

    /// The index, the size of its step, and whether it rises.
    std::tuple<const Node*, Formula, bool> stepOf(const Node& change)
    {
        const Node* index = change.writes() ? &change.children[0].bare() : nullptr;
        const Node& sum = change.operation == "=" ? stripped(change.children[1]) : change;
        const bool adds = sum.operation.starts_with('+') || sum.operation.starts_with('-');
        if (index == nullptr || index->kind() != CXCursor_DeclRefExpr || !adds ||
            values_.placeOf(stripped(sum.children[0])) != values_.placeOf(*index)) {
            throw NotAffine("its index does not change by adding a fixed step");
        }
        const Formula step = sum.children.size() > 1 ? values_.integerOf(sum.children[1]) : Formula{"1"};
        return {index, step.hasIndex ? throw NotAffine("its step depends on an index") : step,
                sum.operation.starts_with('+')};
    }

    void loop(const Node& node)
    {
        try {
            if (node.children.size() != 4) {
                throw NotAffine("it lacks a start, a test or a step");
            }
            statement(node.children[0]);
            const Node& change = stripped(node.children[2]);
            const Formula first = values_.integerOf(*std::get<0>(stepOf(change)));
            values_.forgetAssignedIn(node.children[3], "changes within the loop");
            const auto [index, step, rises] = stepOf(change);
            values_.integerOf(*index); // It throws if the body changes the index too.
            values_.forget(*index, "is the index itself");
            std::vector<std::string> lasts;
            addTest(node.children[1], values_.placeOf(*index), rises, lasts);
            const std::string name = values_.newName(index->name());
            const std::string stepText = values_.use(rises ? step : step.with("*", {"-1"}));
            say(node, fmt::format("loop({}, {}, {}function({})", values_.use(first),
                                  lasts.size() == 1 ? lasts[0] : fmt::format("{{{}}}", fmt::join(lasts, ", ")),
                                  stepText == "1" ? "" : stepText + ", ", name));
            values_.known[values_.placeOf(*index)] = Formula{.text = name, .hasIndex = true};
        } catch (const NotAffine& cause) {
            refuse(node, fmt::format("this loop is not affine: {}", cause.what()));
        }
        ++loops_, ++ownLoops_;
        block(node.children[3], "end)");
        --loops_, --ownLoops_;
        values_.forgetAssignedIn(node, "is left over from a loop");
    }

    const clang::ProgramText& program_;
    CValues values_;
    std::map<std::string, const Node*> functions_;
    std::vector<const Node*> stack_;
    std::map<std::string, int> operations_;
    std::set<std::string> assumptions_;
    std::string text_;
    int indent_ = 0;
    int loops_ = 0;
    int ownLoops_ = 0; ///< Of the function that it is in.
};

} // namespace

std::string translate(const clang::ProgramText& program, const clang::SyntaxTree& tree, const std::string& function)
{
    return Translator(program, tree).run(function);
}

} // namespace warpline::extraction
