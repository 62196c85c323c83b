// What a C function's integers and pointers are at some place, as Lua formulas of its parameters and loop indices.
#pragma once

#include "model/clang/syntax_tree.h"

#include <set>
#include <span>
#include <stdexcept>
#include <variant>

namespace warpline::extraction {

using clang::Node;

/// "file:line: "
std::string placeText(const clang::ProgramText& program, clang::Offset at);

struct NotAffine : std::runtime_error {
    using runtime_error::runtime_error;
};

struct Formula {
    enum class Binding : std::uint8_t { Sum, Product, Atom };

    std::string text;
    Binding binding = Binding::Atom;
    bool hasIndex = false;
    std::set<std::string> parameters; ///< The lines that declare them.

    /// For + - * / % << and >>. Throws NotAffine.
    [[nodiscard]] Formula with(std::string_view operation, const Formula& other) const;
};

/// An element, or a pointer to it.
struct Element {
    std::string array;
    std::vector<Formula> subscripts;
    bool isInside = false; ///< It is some part of that element.
};

bool isArray(const clang::Type& type);
bool isInteger(const clang::Type& type);

/// Without parentheses and casts.
const Node& stripped(const Node& node);

class CValues {
public:
    /// By the place of each variable's name. A text says why it is not known.
    using Known = std::map<clang::Offset, std::variant<Formula, Element, std::string>>;

    CValues(const clang::ProgramText& program, const clang::SyntaxTree& tree);

    /// Of the declaration of the variable that it is or names.
    [[nodiscard]] clang::Offset placeOf(const Node& variable) const;

    /// These throw NotAffine.
    Formula integerOf(const Node& expression);
    Element elementOf(const Node& expression);

    /// `variable` declares or names one. Outside loops, an integer that cannot be followed becomes a parameter.
    void assign(const Node& variable, const Node& value, bool isInLoop);
    void forget(const Node& variable, const char* why);
    void forgetAssignedIn(const Node& statement, const char* why);

    /// One that neither the language nor the model has yet.
    std::string newName(std::string wanted);
    Formula parameter(const std::string& name, const std::string& otherwise, clang::Offset at);

    /// Its text, for the model, which then declares what it needs.
    std::string use(const Formula& formula);
    std::string use(const Element& element);
    [[nodiscard]] std::string declarations() const;

    Known known;

private:
    Formula variableOf(const Node& reference);
    Element pointerOf(const Node& expression);
    Element arrayFor(const Node& variable, const std::string& name);
    [[nodiscard]] std::string sourceOf(const Node& node) const;

    struct Array {
        std::vector<Formula> extents;
        std::int64_t bytes;
        std::size_t order;
        bool isUsed = false;
    };

    const clang::ProgramText& program_;
    std::map<clang::Offset, const Node*> declarations_;
    std::map<std::string, clang::Offset> globals_;
    std::set<std::string> names_;
    std::map<std::string, Formula> parameters_;
    std::set<std::string> usedParameters_;
    std::map<std::string, std::string> arrayNames_;
    std::map<std::string, Array> arrays_;
};

} // namespace warpline::extraction
