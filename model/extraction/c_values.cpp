#include "model/extraction/c_values.h"

#include <algorithm>
#include <fmt/format.h>

namespace warpline::extraction {
namespace {

using clang::libclang;
using clang::Type;

std::optional<std::int64_t> evaluated(CXCursor cursor)
{
    if (cursor.kind == CXCursor_EnumConstantDecl) {
        return libclang.getEnumConstantDeclValue(cursor);
    }
    CXEvalResult result = libclang.Cursor_Evaluate(cursor);
    if (result == nullptr) {
        return std::nullopt;
    }
    std::optional<std::int64_t> value;
    if (libclang.EvalResult_getKind(result) == CXEval_Int) {
        value = libclang.EvalResult_getAsLongLong(result);
    }
    libclang.EvalResult_dispose(result);
    return value;
}

Formula number(std::int64_t value)
{
    return {std::to_string(value), value < 0 ? Formula::Binding::Sum : Formula::Binding::Atom};
}

} // namespace

std::string placeText(const clang::ProgramText& program, clang::Offset at)
{
    const auto place = program.placeOf(at);
    return fmt::format("{}:{}: ", program.files().at(place.file).name, place.line);
}

Formula Formula::with(std::string_view operation, const Formula& other) const
{
    if (operation == "<<" || operation == ">>") {
        if (other.hasIndex) {
            throw NotAffine("it shifts by a loop's index");
        }
        return with(operation == "<<" ? "*" : "/",
                    {"(1 << " + other.text + ")", Binding::Atom, false, other.parameters});
    }
    const bool isSum = operation == "+" || operation == "-";
    if (operation == "*" ? hasIndex && other.hasIndex : !isSum && (hasIndex || other.hasIndex)) {
        throw NotAffine(operation == "*" ? "it multiplies two loops' indices"
                                         : fmt::format("it applies {} to a loop's index", operation));
    }
    if (isSum && (other.text == "0" || (text == "0" && operation == "+"))) {
        return other.text == "0" ? *this : other;
    }
    if (!isSum && operation != "*" && operation != "/" && operation != "%") {
        throw NotAffine(fmt::format("it uses {}", operation));
    }
    const Binding own = isSum ? Binding::Sum : Binding::Product;
    Formula result{fmt::format("{} {} {}", binding < own ? '(' + text + ')' : text, operation == "/" ? "//" : operation,
                               other.binding <= own ? '(' + other.text + ')' : other.text),
                   own, hasIndex || other.hasIndex, parameters};
    result.parameters.insert(other.parameters.begin(), other.parameters.end());
    if (result.text.size() > 2000) {
        throw NotAffine("its formula is too long");
    }
    return result;
}

bool isArray(const Type& type)
{
    return type.isArray() || type.canonical.kind == CXType_VariableArray;
}

bool isInteger(const Type& type)
{
    return (type.canonical.kind >= CXType_Bool && type.canonical.kind <= CXType_Int128) ||
           type.canonical.kind == CXType_Enum;
}

const Node& stripped(const Node& node)
{
    const Node& inner = node.bare();
    return inner.kind() == CXCursor_CStyleCastExpr && !inner.children.empty() ? stripped(inner.children.back()) : inner;
}

CValues::CValues(const clang::ProgramText& program, const clang::SyntaxTree& tree)
    : program_(program), names_{"and",     "elseif", "end",    "false",     "function", "in",      "local", "nil",
                                "not",     "or",     "repeat", "then",      "true",     "until",   "array", "branch",
                                "compute", "loop",   "math",   "parameter", "read",     "subtask", "write"}
{
    for (const Node& declaration : tree.declarations) {
        globals_[declaration.name()] = declaration.location;
        declaration.forEach([this](const Node& node) {
            if (node.kind() == CXCursor_VarDecl || node.kind() == CXCursor_ParmDecl) {
                declarations_[node.location] = &node;
            }
        });
    }
}

clang::Offset CValues::placeOf(const Node& variable) const
{
    // A global without an initialiser is no definition to Clang.
    const auto global = variable.kind() == CXCursor_DeclRefExpr ? globals_.find(variable.name()) : globals_.end();
    return variable.definition().value_or(global != globals_.end() ? global->second : variable.location);
}

std::string CValues::sourceOf(const Node& node) const
{
    return std::string(program_.between(node.begin, node.end).substr(0, 80));
}

std::string CValues::newName(std::string wanted)
{
    std::ranges::replace_if(wanted, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    std::string name = wanted;
    for (int count = 2; !names_.insert(name).second; ++count) {
        name = fmt::format("{}_{}", wanted, count);
    }
    return name;
}

Formula CValues::parameter(const std::string& name, const std::string& otherwise, clang::Offset at)
{
    const auto [found, isNew] = parameters_.try_emplace(name);
    if (isNew) {
        found->second.text = newName(name);
        found->second.parameters = {fmt::format("local {} = parameter({:?}{}{}) -- line {}\n", found->second.text, name,
                                                otherwise.empty() ? "" : ", ", otherwise, program_.placeOf(at).line)};
    }
    return found->second;
}

Formula CValues::variableOf(const Node& reference)
{
    const CXCursor named = libclang.getCursorReferenced(reference.cursor);
    const clang::Offset at = placeOf(reference);
    if (const auto found = known.find(at); found != known.end()) {
        const auto* why = std::get_if<std::string>(&found->second);
        return std::holds_alternative<Formula>(found->second)
                   ? std::get<Formula>(found->second)
                   : throw NotAffine(reference.name() + ' ' + (why != nullptr ? *why : "is a pointer"));
    }
    const auto value = named.kind != CXCursor_ParmDecl ? evaluated(named) : std::nullopt;
    return value && program_.placeOf(at).file != 0
               ? number(*value)
               : parameter(reference.name(), value ? std::to_string(*value) : "", at);
}

Formula CValues::integerOf(const Node& expression)
{
    const Node& node = stripped(expression);
    if (!isInteger(node.type())) {
        throw NotAffine(sourceOf(node) + " is no integer");
    }
    if (node.kind() == CXCursor_DeclRefExpr) {
        return variableOf(node);
    }
    if (node.kind() == CXCursor_BinaryOperator) {
        return integerOf(node.children[0]).with(node.operation, integerOf(node.children[1]));
    }
    if (node.kind() == CXCursor_UnaryOperator && (node.operation == "-" || node.operation == "+")) {
        return number(0).with(node.operation, integerOf(node.children[0]));
    }
    if (node.kind() == CXCursor_MemberRefExpr && !node.children.empty() &&
        stripped(node.children[0]).kind() == CXCursor_DeclRefExpr) {
        return parameter(stripped(node.children[0]).name() + '.' + node.name(), "", node.location);
    }
    const auto value = node.isConstant ? evaluated(node.cursor) : std::nullopt;
    return value ? number(*value) : throw NotAffine(sourceOf(node) + " is not known before the program runs");
}

Element CValues::arrayFor(const Node& variable, const std::string& name)
{
    const clang::Offset at = placeOf(variable);
    const auto [found, isNew] = arrayNames_.try_emplace(fmt::format("{} {}", at, name));
    if (isNew) {
        Type type = variable.type();
        Array array{.order = at};
        std::vector<std::int64_t> sizes{isArray(type) ? std::max(libclang.getNumElements(type.canonical), 0LL) : 0};
        for (type = type.element(); isArray(type); type = type.element()) {
            sizes.push_back(libclang.getNumElements(type.canonical));
        }
        // The extents as they were written keep their names.
        std::map<clang::Offset, const Node*, std::greater<>> written;
        for (const Node& child :
             declarations_.contains(at) ? std::span(declarations_[at]->children) : std::span<const Node>()) {
            if (program_.between(child.end, program_.text().size()).starts_with(']')) {
                written[child.begin] = &child;
            }
        }
        const bool areWritten = written.size() == sizes.size() || (written.size() + 1 == sizes.size() && sizes[0] == 0);
        for (auto extent = written.begin(); !sizes.empty(); sizes.pop_back()) {
            array.extents.insert(array.extents.begin(), areWritten && extent != written.end()
                                                            ? integerOf(*extent++->second)
                                                            : number(sizes.back()));
            if (array.extents[0].hasIndex || array.extents[0].text == "-1") {
                arrayNames_.erase(found);
                throw NotAffine(fmt::format("the extents of {} are not fixed", name));
            }
        }
        array.bytes = std::max<std::int64_t>(type.bytes(), 1);
        arrays_[found->second = newName(name)] = std::move(array);
    }
    return {found->second, {number(0)}};
}

Element CValues::pointerOf(const Node& expression)
{
    const Node& node = stripped(expression);
    const Type outer = expression.type();
    const bool isPointer = node.type().isPointer() || isArray(node.type());
    if (!isPointer || (outer.isPointer() && outer.element().bytes() != node.type().element().bytes())) {
        throw NotAffine(sourceOf(node) + " is cast to another type");
    }
    if (node.kind() == CXCursor_DeclRefExpr) {
        const auto found = known.find(placeOf(node));
        const auto* why = found != known.end() ? std::get_if<std::string>(&found->second) : nullptr;
        return why != nullptr         ? throw NotAffine(node.name() + ' ' + *why)
               : found != known.end() ? std::get<Element>(found->second)
                                      : arrayFor(node, node.name());
    }
    if (node.kind() == CXCursor_BinaryOperator && (node.operation == "+" || node.operation == "-")) {
        const std::size_t side = isInteger(node.children[0].type()) ? 1 : 0;
        Element element = pointerOf(node.children[side]);
        element.subscripts.back() = element.subscripts.back().with(node.operation, integerOf(node.children[1 - side]));
        return element;
    }
    if (node.kind() == CXCursor_UnaryOperator && node.operation == "&") {
        return elementOf(node.children[0]);
    }
    if (node.kind() == CXCursor_MemberRefExpr && !node.children.empty() &&
        stripped(node.children[0]).kind() == CXCursor_DeclRefExpr) {
        return arrayFor(node, stripped(node.children[0]).name() + '.' + node.name());
    }
    if (!isArray(node.type())) {
        throw NotAffine(sourceOf(node) + " is a pointer that only the running program knows");
    }
    Element element = elementOf(node);
    element.subscripts.insert(element.subscripts.end(), element.isInside ? 0 : 1, number(0));
    return element;
}

Element CValues::elementOf(const Node& expression)
{
    const Node& node = expression.bare();
    if (node.kind() == CXCursor_ArraySubscriptExpr) {
        const std::size_t side = isInteger(node.children[0].type()) ? 1 : 0;
        Element element = pointerOf(node.children[side]);
        element.subscripts.back() =
            element.subscripts.back().with("+", element.isInside ? number(0) : integerOf(node.children[1 - side]));
        return element;
    }
    if (node.kind() == CXCursor_UnaryOperator && node.operation == "*") {
        return pointerOf(node.children[0]);
    }
    if (node.kind() != CXCursor_MemberRefExpr || node.children.empty()) {
        throw NotAffine(sourceOf(node) + " is in no array");
    }
    Element element = node.operation == "->" ? pointerOf(node.children[0]) : elementOf(node.children[0]);
    element.isInside = true;
    return element;
}

void CValues::assign(const Node& variable, const Node& value, bool isInLoop)
{
    const clang::Offset at = placeOf(variable);
    const bool isNumber = isInteger(variable.type());
    try {
        if (isNumber) {
            known.insert_or_assign(at, integerOf(value));
        } else if (variable.type().isPointer() || (isArray(variable.type()) && variable.kind() == CXCursor_ParmDecl)) {
            const bool isAllocated = stripped(value).kind() == CXCursor_CallExpr;
            known.insert_or_assign(at, isAllocated ? arrayFor(variable, variable.name()) : pointerOf(value));
        }
    } catch (const NotAffine& cause) {
        if (isNumber && !isInLoop) {
            known[at] = parameter(variable.name(), "", at);
        } else {
            known[at] = std::string("is unknown, since ") + cause.what();
        }
    }
}

void CValues::forget(const Node& variable, const char* why)
{
    known[placeOf(variable)] = why;
}

void CValues::forgetAssignedIn(const Node& statement, const char* why)
{
    statement.forEach([&](const Node& node) {
        if (node.writes() && node.children[0].bare().kind() == CXCursor_DeclRefExpr) {
            forget(node.children[0].bare(), why);
        }
    });
}

std::string CValues::use(const Formula& formula)
{
    usedParameters_.insert(formula.parameters.begin(), formula.parameters.end());
    return formula.text;
}

std::string CValues::use(const Element& element)
{
    Array& array = arrays_.at(element.array);
    array.isUsed = true;
    std::ranges::for_each(array.extents, [this](const Formula& extent) { use(extent); });
    std::string text = element.array;
    for (std::size_t place = 0; place < array.extents.size(); ++place) {
        text += ", " + (place < element.subscripts.size() ? use(element.subscripts[place]) : "0");
    }
    return text;
}

std::string CValues::declarations() const
{
    std::string text = fmt::format("{}", fmt::join(usedParameters_, ""));
    std::multimap<std::size_t, std::string> lines;
    for (const auto& [name, array] : arrays_) {
        std::string extents;
        std::ranges::for_each(array.extents, [&extents](const Formula& extent) { extents += extent.text + ", "; });
        if (array.isUsed) {
            lines.emplace(array.order, fmt::format("local {} = array{{{}bytes = {}}} -- line {}\n", name, extents,
                                                   array.bytes, program_.placeOf(array.order).line));
        }
    }
    std::ranges::for_each(lines, [&text](const auto& line) { text += line.second; });
    return text;
}

} // namespace warpline::extraction
