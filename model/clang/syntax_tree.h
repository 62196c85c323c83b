// libclang's syntax tree of a program, with what its C interface leaves out: operators, and which nodes are constant.
#pragma once

#include "model/clang/clang_library.h"
#include "model/clang/program_text.h"

namespace warpline::clang {

/// Numbered as Clang numbers them.
enum class Space : std::uint8_t { Unnamed, Global, Local, Constant, Private, Generic };

struct Type {
    CXType written;
    CXType canonical;

    explicit Type(CXType type) : written(type), canonical(libclang.getCanonicalType(type)) {}

    [[nodiscard]] bool isVector() const
    {
        return canonical.kind == CXType_ExtVector || canonical.kind == CXType_Vector;
    }
    [[nodiscard]] bool isArray() const
    {
        return canonical.kind == CXType_ConstantArray || canonical.kind == CXType_IncompleteArray;
    }
    [[nodiscard]] bool isPointer() const { return canonical.kind == CXType_Pointer; }
    [[nodiscard]] bool isNumber() const
    {
        return isVector() || (canonical.kind > CXType_Void && canonical.kind <= CXType_LastBuiltin);
    }
    [[nodiscard]] std::int64_t bytes() const { return std::max(libclang.Type_getSizeOf(canonical), 0LL); }
    [[nodiscard]] std::int64_t lanes() const { return isVector() ? libclang.getNumElements(canonical) : 1; }
    [[nodiscard]] Space space() const;

    /// What a pointer points to, or an array or a vector is made of.
    [[nodiscard]] Type element() const;

    /// The counter for operations on it, where it is floating.
    [[nodiscard]] std::optional<wire::Counter> flops() const;

    /// As a cast can name it, without its address space. Empty for an unnamed struct and the like.
    [[nodiscard]] std::string spelling() const;
};

struct Node {
    CXCursor cursor;
    Offset begin = 0;
    Offset end = 0;
    Offset location = 0;        ///< Of its operator or name.
    std::string_view operation; ///< "+=", "++", "->", and "." also for the components of a vector.
    bool isConstant = false;
    std::vector<Node> children; ///< Statements, expressions, variables and parameters.

    [[nodiscard]] CXCursorKind kind() const { return cursor.kind; }
    [[nodiscard]] Type type() const { return Type(libclang.getCursorType(cursor)); }
    [[nodiscard]] std::string name() const { return textOf(libclang.getCursorSpelling(cursor)); }
    [[nodiscard]] bool isExpression() const { return kind() >= CXCursor_FirstExpr && kind() <= CXCursor_LastExpr; }
    [[nodiscard]] bool picksComponents() const { return kind() == CXCursor_UnexposedExpr && !operation.empty(); }

    /// It assigns to its first child, or steps it.
    [[nodiscard]] bool writes() const;

    /// What is inside its parentheses and implicit conversions.
    [[nodiscard]] const Node& bare() const;

    /// The location of the definition that it names or declares, where that is in the program.
    [[nodiscard]] std::optional<Offset> definition() const;

    void forEach(const auto& use) const
    {
        use(*this);
        for (const Node& child : children) {
            child.forEach(use);
        }
    }
};

struct SyntaxTree {
    struct Error {
        Offset at;
        std::string message;
    };

    std::vector<Node> declarations; ///< Functions and variables.
    std::vector<Error> errors;
};

SyntaxTree parse(const ProgramText& program, const std::vector<std::string>& flags);

} // namespace warpline::clang
