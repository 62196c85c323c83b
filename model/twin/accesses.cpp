// The walk's part for loads and stores.
#include "model/twin/instrumenter.h"

#include <fmt/core.h>

namespace warpline::twin {
namespace {

using wire::Counter;

const Node& withoutParentheses(const Node& node)
{
    return node.kind() == CXCursor_ParenExpr ? withoutParentheses(node.children.at(0)) : node;
}

/// It names a part of its first child, which is a struct or a vector.
bool isPart(const Node& node)
{
    return node.operation == "." ||
           (node.kind() == CXCursor_ArraySubscriptExpr && node.children.at(0).type().isVector());
}

bool goesThroughPointer(const Node& node)
{
    return node.kind() == CXCursor_ArraySubscriptExpr || node.operation == "->" ||
           (node.kind() == CXCursor_UnaryOperator && node.operation == "*");
}

/// The variable, element or pointee that an expression is a part of.
const Node& wholeOf(const Node& expression)
{
    const Node& node = withoutParentheses(expression);
    return isPart(node) ? wholeOf(node.children.at(0)) : node;
}

/// The smallest part around it that has an address: a vector's components have none.
const Node& addressablePart(const Node& expression)
{
    const Node& node = withoutParentheses(expression);
    return isPart(node) && node.kind() != CXCursor_MemberRefExpr ? addressablePart(node.children.at(0)) : node;
}

/// A pointer to a member of a packed struct would promise an alignment that it lacks.
bool mayBeUnaligned(const Node& expression, long long alignment)
{
    const Node& node = expression.bare();
    if (node.kind() == CXCursor_MemberRefExpr) {
        const Type outer = node.children.at(0).type();
        if (libclang.Cursor_isBitField(libclang.getCursorReferenced(node.cursor)) != 0 ||
            libclang.Type_getAlignOf((outer.isPointer() ? outer.element() : outer).canonical) < alignment) {
            return true;
        }
        return node.operation == "." && mayBeUnaligned(node.children[0], alignment);
    }
    return node.kind() == CXCursor_ArraySubscriptExpr && node.children.at(0).bare().type().isArray() &&
           mayBeUnaligned(node.children[0], alignment);
}

} // namespace

bool FunctionWalk::access(const Node& expression, Use use)
{
    const Node& whole = wholeOf(expression);
    if (whole.kind() != CXCursor_DeclRefExpr && !goesThroughPointer(whole)) {
        if (use != Use::Load) {
            value(whole);
        }
        return false;
    }
    const Space space = (whole.operation == "->" ? whole.children.at(0).type().element() : whole.type()).space();
    const bool isVariable =
        whole.kind() == CXCursor_DeclRefExpr && (space == Space::Private || space == Space::Unnamed);
    const Type type = expression.type();
    const bool isData = type.isNumber() || type.isPointer() || type.canonical.kind == CXType_Record ||
                        type.canonical.kind == CXType_Enum;
    if (isVariable || !isData) {
        address(expression);
        return true;
    }
    const Node& part = addressablePart(expression);
    const Type partType = part.type();
    const long long alignment = libclang.Type_getAlignOf(partType.canonical);
    const bool hasAddress = !part.picksComponents() && !mayBeUnaligned(part, alignment) &&
                            libclang.Type_getAlignOf(partType.written) == alignment;
    const std::string start =
        accessThrough(part.location, hasAddress ? partType.spelling() : "", space, use, type.bytes());
    program_.insert(part.begin, start.empty() ? "" : "(*" + start + "&(");
    address(expression, start.empty() ? nullptr : &part);
    return true;
}

void FunctionWalk::address(const Node& expression, const Node* wrapped)
{
    const Node& node = withoutParentheses(expression);
    const bool isPlace = isPart(node) || goesThroughPointer(node);
    for (const Node& child : node.children) {
        if (isPlace) {
            isPart(node) && &child == node.children.data() ? address(child, wrapped) : value(child);
        }
    }
    if (!isPlace && node.kind() != CXCursor_DeclRefExpr) {
        value(node);
    }
    if (&node == wrapped) {
        program_.insert(node.end, ")))");
    }
}

std::string FunctionWalk::accessThrough(Offset at, const std::string& pointee, Space space, Use use, std::int64_t bytes,
                                        std::int64_t offsetBytes)
{
    execute(at);
    Prelude::Access hook{at, now_, bytes, offsetBytes, use == Use::Both ? 2 : 1, scope_, -1};
    if (space != Space::Generic) {
        tallyAccess(at, space, use, now_, bytes);
        const bool isLogged = space == Space::Global && prelude_.countsWarps() && !pointee.empty();
        return isLogged ? fmt::format("(__global {}*){}", pointee, prelude_.access(hook)) : "";
    }
    if (pointee.empty()) {
        throw wire::NoTwin(fmt::format("The address space of an access on {} cannot be told.", program_.describe(at)));
    }
    hook.spaceCounters = plan_.newCounter();
    hook.flow = Flow(hook.spaceCounters);
    const Flow local(plan_.newCounter());
    tallyAccess(at, Space::Global, use, hook.flow, bytes);
    tallyAccess(at, Space::Local, use, local, bytes);
    tallyAccess(at, Space::Private, use, now_ - hook.flow - local, bytes);
    return fmt::format("({}*){}", pointee, prelude_.access(hook));
}

void FunctionWalk::tallyAccess(Offset at, Space space, Use use, const Flow& flow, std::int64_t bytes)
{
    const Counter loads = space == Space::Global     ? Counter::GlobalLoads
                          : space == Space::Local    ? Counter::LocalLoads
                          : space == Space::Constant ? Counter::ConstantLoads
                                                     : Counter::PrivateLoads;
    const auto add = [&](int first) {
        plan_.tally(at, static_cast<Counter>(static_cast<int>(loads) + first), flow);
        plan_.tally(at, static_cast<Counter>(static_cast<int>(loads) + first + 1), flow, bytes);
    };
    if (use != Use::Store) {
        add(0);
    }
    if (use != Use::Load) {
        add(2);
    }
}

} // namespace warpline::twin
