// A design, and what a generator made of it: elements, the links of each step, and the symbols of the generated code.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace warpline {

using ElementIndex = std::size_t;
using ElementList = std::vector<ElementIndex>;
inline constexpr ElementIndex noElement = SIZE_MAX;

/// The `generator` of the maps that Warpline writes itself.
inline constexpr const char* ownGenerator = "warpline generate";

/// How the diagram draws an element. One with no role is a plain box, or is left out where others have roles.
enum class Role : std::uint8_t { None, Task, Input, Output, Processor, Memory, Connector, Allocation };

struct Element {
    std::string id;
    std::string type;
    std::string name;
    std::string detail; ///< A few more words, such as a task's class and shape.
    ElementIndex parent = noElement;
    std::string file;
    int line = 0;
    Role role = Role::None;
    ElementList ends; ///< Of a connector or an allocation: its sources, and last its target.
};

/// All of `to` was made from all of `from`.
struct Link {
    std::size_t step;
    ElementList from;
    ElementList to;
};

/// Ties the kernels or ranges that have this name, or whose name ends in this uid, to an element.
struct Symbol {
    ElementIndex element;
    std::string text;
    bool isUid;
};

class TraceMap {
public:
    std::string model;
    std::string generator;
    std::vector<std::string> steps;
    std::map<std::string, std::vector<std::string>> attach; ///< The types that take "time", or a rule's advice.

    /// Where the id is taken, the element that has it stays.
    ElementIndex add(Element element);
    void link(std::size_t step, ElementList from, ElementList to);
    void addSymbol(const Symbol& symbol);

    [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
    Element& operator[](ElementIndex index) { return elements_.at(index); }
    const Element& operator[](ElementIndex index) const { return elements_.at(index); }
    [[nodiscard]] ElementIndex find(const std::string& id) const;

    /// The elements of the symbols that fit best: by the whole name, else by the longest uid, else by the short name.
    [[nodiscard]] ElementList elementsNamed(const std::string& name, const std::string& rawName) const;

    /// The elements themselves and all that they were made from, or that was made from them, the nearest first.
    [[nodiscard]] ElementList behind(const ElementList& elements) const { return walk(elements, true); }
    [[nodiscard]] ElementList ahead(const ElementList& elements) const { return walk(elements, false); }

    /// The step that made it. Nothing for an element of the design.
    [[nodiscard]] std::optional<std::size_t> stepOf(ElementIndex element) const;

    /// The elements of the design that lie behind these.
    [[nodiscard]] ElementList originsOf(const ElementList& elements) const;

    /// Those of them that `attach` chooses for a measure or a rule.
    [[nodiscard]] ElementList takersOf(const ElementList& elements, const std::string& what) const;

    /// The elements and their parents up to the roots, each once.
    [[nodiscard]] ElementList withAncestors(const ElementList& elements) const;

    /// An element that was made from itself, or that is its own ancestor.
    [[nodiscard]] ElementIndex cycleOfLinks() const;
    [[nodiscard]] ElementIndex cycleOfParents() const;

    /// `Property "m" (p1)`
    [[nodiscard]] std::string describe(ElementIndex element) const;

private:
    using LinksOfElements = std::unordered_map<ElementIndex, std::vector<std::size_t>>;

    [[nodiscard]] ElementList walk(const ElementList& start, bool backwards) const;

    std::vector<Element> elements_;
    std::vector<Link> links_;
    std::vector<Symbol> symbols_;
    std::unordered_map<std::string, ElementIndex> byId_;
    std::unordered_map<std::string, ElementList> byName_;
    std::unordered_map<std::string, ElementList> byUid_;
    std::size_t longestUid_ = 0;
    LinksOfElements making_;
    LinksOfElements using_;
};

} // namespace warpline
