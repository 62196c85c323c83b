#include "model/clang/syntax_tree.h"

#include <algorithm>

namespace warpline::clang {
namespace {

constexpr const char* fileName = "program.cl";

/// A process parses one text, so this is that of its latest parse.
CXFile programFile = nullptr;

std::optional<Offset> offsetOf(CXSourceLocation location)
{
    CXFile file = nullptr;
    unsigned offset = 0;
    libclang.getFileLocation(location, &file, nullptr, nullptr, &offset);
    return file != nullptr && file == programFile ? std::optional(offset) : std::nullopt;
}

std::vector<CXCursor> childrenOf(CXCursor parent)
{
    std::vector<CXCursor> children;
    libclang.visitChildren(
        parent,
        [](CXCursor child, CXCursor, CXClientData list) {
            static_cast<std::vector<CXCursor>*>(list)->push_back(child);
            return CXChildVisit_Continue;
        },
        &children);
    return children;
}

void findOperation(Node& node, const ProgramText& program)
{
    if (node.children.empty()) {
        return;
    }
    const Node& first = node.children.front();
    const bool isBinary = node.kind() == CXCursor_BinaryOperator || node.kind() == CXCursor_CompoundAssignOperator;
    if (isBinary || node.kind() == CXCursor_ConditionalOperator) {
        node.operation = program.between(first.end, node.children.at(1).begin);
    } else if (node.kind() == CXCursor_UnaryOperator) {
        node.operation =
            node.begin < first.begin ? program.between(node.begin, first.begin) : program.between(first.end, node.end);
    } else if (node.kind() == CXCursor_MemberRefExpr) {
        node.operation = first.type().isPointer() ? "->" : ".";
        return;
    } else if (node.kind() == CXCursor_UnexposedExpr && node.children.size() == 1 && node.begin == first.begin) {
        const std::string_view rest = program.between(first.end, node.end);
        node.operation = rest.substr(0, rest.starts_with("->") ? 2 : rest.starts_with('.') ? 1 : 0);
    }
    node.location = node.operation.empty() ? node.location : node.operation.data() - program.text().data();
}

bool namesConstant(const Node& reference)
{
    const CXCursor named = libclang.getCursorReferenced(reference.cursor);
    if (named.kind != CXCursor_VarDecl) {
        return named.kind == CXCursor_EnumConstantDecl;
    }
    const Type type = reference.type();
    const bool isFixed = libclang.isConstQualifiedType(type.canonical) != 0 || type.space() == Space::Constant;
    CXEvalResult value = isFixed && type.isNumber() ? libclang.Cursor_Evaluate(named) : nullptr;
    if (value != nullptr) {
        libclang.EvalResult_dispose(value);
    }
    return value != nullptr;
}

bool isConstant(const Node& node)
{
    switch (node.kind()) {
    case CXCursor_DeclRefExpr:
        return namesConstant(node);
    case CXCursor_UnaryExpr: // sizeof and its like.
        return true;
    case CXCursor_CallExpr:
        return node.children.size() == 1 && node.name().starts_with("__builtin_") && node.type().flops(); // INFINITY
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_StmtExpr:
    case CXCursor_BlockExpr:
        return false;
    default:
        return node.isExpression() && std::ranges::all_of(node.children, &Node::isConstant);
    }
}

Node nodeOf(CXCursor cursor, const ProgramText& program)
{
    const CXSourceRange extent = libclang.getCursorExtent(cursor);
    Node node{.cursor = cursor,
              .begin = offsetOf(libclang.getRangeStart(extent)).value_or(0),
              .end = offsetOf(libclang.getRangeEnd(extent)).value_or(0)};
    node.location = offsetOf(libclang.getCursorLocation(cursor)).value_or(node.begin);
    for (const CXCursor child : childrenOf(cursor)) {
        if ((child.kind >= CXCursor_FirstExpr && child.kind <= CXCursor_LastStmt) || child.kind == CXCursor_VarDecl ||
            child.kind == CXCursor_ParmDecl || child.kind == CXCursor_FunctionDecl) {
            node.children.push_back(nodeOf(child, program));
        }
    }
    findOperation(node, program);
    node.isConstant = isConstant(node);
    return node;
}

} // namespace

Space Type::space() const
{
    const unsigned number = canonical.kind == CXType_Invalid ? 0 : libclang.getAddressSpace(canonical);
    return number <= static_cast<unsigned>(Space::Generic) ? static_cast<Space>(number) : Space::Global;
}

Type Type::element() const
{
    const CXType outer = written.kind == canonical.kind ? written : canonical;
    return Type(isPointer() ? libclang.getPointeeType(outer) : libclang.getElementType(outer));
}

std::optional<wire::Counter> Type::flops() const
{
    switch ((isVector() ? element() : *this).canonical.kind) {
    case CXType_Half:
    case CXType_Float16:
        return wire::Counter::FlopsHalf;
    case CXType_Float:
        return wire::Counter::FlopsSingle;
    case CXType_Double:
        return wire::Counter::FlopsDouble;
    default:
        return std::nullopt;
    }
}

std::string Type::spelling() const
{
    // A number goes by the language's own name, which no variable can hide.
    const std::string text =
        textOf(libclang.getTypeSpelling(isNumber() ? (isVector() ? element() : *this).canonical : written));
    if (isPointer() || text.find_first_of("([") != std::string::npos) {
        return {};
    }
    std::string name;
    for (const std::string& word : identifiersOf(text)) {
        constexpr std::array dropped{"__global",  "__local", "__constant", "__private",
                                     "__generic", "const",   "volatile"};
        if (isVector() && word == "unsigned") {
            name += 'u';
        } else if (std::ranges::find(dropped, word) == dropped.end()) {
            name += word + (isVector() ? std::to_string(lanes()) : "") + ' ';
        }
    }
    return (textOf(libclang.getTypeSpelling(canonical)).find("volatile ") != std::string::npos ? "volatile " : "") +
           name;
}

bool Node::writes() const
{
    return kind() == CXCursor_CompoundAssignOperator || (kind() == CXCursor_BinaryOperator && operation == "=") ||
           (kind() == CXCursor_UnaryOperator && (operation == "++" || operation == "--"));
}

const Node& Node::bare() const
{
    const bool isConversion = kind() == CXCursor_UnexposedExpr && children.size() == 1 && children[0].begin == begin &&
                              children[0].end == end;
    return isConversion || kind() == CXCursor_ParenExpr ? children.at(0).bare() : *this;
}

std::optional<Offset> Node::definition() const
{
    return offsetOf(libclang.getCursorLocation(libclang.getCursorDefinition(libclang.getCursorReferenced(cursor))));
}

SyntaxTree parse(const ProgramText& program, const std::vector<std::string>& flags)
{
    std::vector<const char*> words;
    std::ranges::transform(flags, std::back_inserter(words), &std::string::c_str);
    CXUnsavedFile file{fileName, program.text().c_str(), program.text().size()};
    CXTranslationUnit unit = nullptr;
    if (libclang.parseTranslationUnit2(libclang.createIndex(0, 0), fileName, words.data(),
                                       static_cast<int>(words.size()), &file, 1, CXTranslationUnit_KeepGoing,
                                       &unit) != CXError_Success) {
        throw wire::NoTwin("libclang failed on its program.");
    }
    programFile = libclang.getFile(unit, fileName);
    SyntaxTree tree;
    for (unsigned index = 0; index < libclang.getNumDiagnostics(unit); ++index) {
        if (CXDiagnostic one = libclang.getDiagnostic(unit, index);
            libclang.getDiagnosticSeverity(one) >= CXDiagnostic_Error) {
            tree.errors.push_back({offsetOf(libclang.getDiagnosticLocation(one)).value_or(0),
                                   textOf(libclang.getDiagnosticSpelling(one))});
        }
    }
    for (const CXCursor cursor : childrenOf(libclang.getTranslationUnitCursor(unit))) {
        if ((cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl) &&
            offsetOf(libclang.getCursorLocation(cursor))) {
            tree.declarations.push_back(nodeOf(cursor, program));
        }
    }
    return tree;
}

} // namespace warpline::clang
