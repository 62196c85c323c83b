// The MARTE view of a UML model: an application's components, the hardware, and what is allocated to what.
#pragma once

#include "model/uml/shape.h"
#include "model/uml/xmi.h"

#include <array>
#include <list>

namespace warpline::uml {

struct Component;

/// A flow port, or an array that a component keeps between its parts.
struct Port {
    enum class Kind : std::uint8_t { Input, Output, Array };

    const Node* node;
    Kind kind;
    std::string type;    ///< As C names it.
    Shape shape;         ///< {1} for a single value.
    std::string initial; ///< A C expression in `i`, for an input of the application.
};

struct Part {
    const Node* node;
    const Component* component;
    Shape shape;           ///< Its repetition space, or for a loop the most rounds. Empty for one that runs once.
    bool isLoop = false;   ///< An InterRepetition leads from an output of its own to an input.
    std::string condition; ///< A C expression: the loop goes on while it holds.

    [[nodiscard]] bool isRepeated() const { return !shape.empty() && !isLoop; }
};

struct Tiler {
    const Node* node; ///< The stereotype's application.
    Shape origin;
    Matrix paving;
    Matrix fitting;
};

struct End {
    const Part* part = nullptr; ///< Null for a port or an array of the component itself.
    const Port* port = nullptr;

    auto operator<=>(const End&) const = default;
    [[nodiscard]] bool isRepeated() const { return part != nullptr && part->isRepeated(); }
    [[nodiscard]] std::string name() const
    {
        return (part != nullptr ? part->node->name() + '.' : "") + port->node->name();
    }
};

struct Connector {
    const Node* node;
    End from;
    End to;
    std::optional<Tiler> tiler;
    bool isCarry = false; ///< It takes a loop's output to the next round.
};

struct Component {
    const Node* node;
    std::list<Port> ports;
    std::list<Part> parts;
    std::list<Connector> connectors;
    std::string body;     ///< Of an elementary one.
    std::string bodyFile; ///< From the model's folder. Empty where the body is in the model.
};

struct Resource {
    enum class Kind : std::uint8_t { Host, Device, Memory };

    const Node* node;
    Kind kind;
};

struct Allocation {
    const Node* node;
    Nodes clients;
    const Resource* target; ///< Null where it is neither a processor nor a memory.
};

struct Platform {
    std::list<Resource> resources;
    std::list<Allocation> allocations;
};

/// Any model has one, if only an empty one.
Platform platformOf(const Xmi& xmi);

/// The components that the application is made of, each after those of its parts, so the application is last. Throws a
/// ModelError for what cannot be generated.
std::list<Component> applicationOf(const Xmi& xmi, bool readsBodies);

/// The stereotype's application on the element itself, or else on its type.
const Node* hardwareStereotype(const Xmi& xmi, const Node& element);

} // namespace warpline::uml
