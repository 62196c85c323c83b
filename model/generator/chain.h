// The models between a UML design and its code. Each step adds one, and leaves its links in the trace map.
#pragma once

#include "model/design/trace_map.h"
#include "model/generator/tiling.h"
#include "model/uml/marte.h"

#include <set>

namespace warpline::generator {

struct Instance;

/// 0 is the host, and the devices follow.
using Place = int;
inline constexpr Place host = 0;

/// Each element is written once, by one task. In a repeated task there is one copy for each repetition.
struct Array {
    std::string name;
    const uml::Port* port; ///< For its type and shape.
    std::int64_t copies = 1;
    const Instance* producer = nullptr; ///< Null for an input of the application, and the loop for what it carries.
    Place home = host;                  ///< Where it is written.
    std::set<Place> places;
    bool hasSpare = false; ///< One more element, for the writes that a tiler drops.
    ElementIndex element = noElement;
    std::string variable;

    [[nodiscard]] std::int64_t size() const { return uml::volumeOf(port->shape) * copies; }
};

/// What a port sees of an array: all of it, or a tile of a tile.
struct View {
    struct Stage {
        const Instance* repeated;
        Tiling tiling;
        const uml::Connector* connector;
    };

    Array* array = nullptr;
    std::vector<Stage> stages; ///< The outermost first.

    [[nodiscard]] bool clips() const;
};

/// What a loop takes from one round to the next.
struct Carry {
    Array* first;
    Array* current;
    Array* next;
};

/// A part in its place in the hierarchy. Only the application has no part.
struct Instance {
    const uml::Part* part = nullptr;
    const uml::Component* component = nullptr;
    const Instance* parent = nullptr;
    std::vector<Instance*> children;
    std::string path; ///< "cg.dot.m"
    std::string uid;
    const uml::Allocation* allocation = nullptr; ///< Its own, or else the nearest around it.
    Place place = host;
    std::int64_t items = 1; ///< Its repetitions, times those of all around it.
    std::map<const uml::Port*, View> views;
    std::vector<Carry> carries;
    std::map<const void*, ElementIndex> features; ///< The instances of its component's ports and connectors.
    ElementIndex element = noElement;
    ElementIndex latest = noElement; ///< What the last step made of it.
    std::string function;            ///< The kernel's, or the host task's.

    [[nodiscard]] bool isElementary() const { return component->parts.empty(); }
    [[nodiscard]] bool isLoop() const { return part != nullptr && part->isLoop; }
    [[nodiscard]] const uml::Node& node() const { return *(part != nullptr ? part->node : component->node); }

    /// The innermost repeated part, whose first dimension is the block. Null where there is none.
    [[nodiscard]] const Instance* shapeOwner() const;

    /// Itself and those around it that are loops, the outermost first.
    [[nodiscard]] std::vector<const Instance*> loops() const;
};

struct Action {
    enum class Kind : std::uint8_t { Run, Loop, Transfer, Copy };

    Kind kind;
    const Instance* instance = nullptr; ///< That runs, loops, or needs the data.
    Array* array = nullptr;
    Array* source = nullptr; ///< Of a copy, which stays at the array's home.
    Place from = host;
    Place to = host;
    std::vector<Action> body; ///< Of a loop.
    ElementIndex element = noElement;
};

struct Chain {
    explicit Chain(const uml::Xmi& model, bool forCode = true) : xmi(model), writesCode(forCode) {}

    const uml::Xmi& xmi;
    bool writesCode; ///< Else the bodies are not needed, and a copy of the model in another folder serves.
    uml::Platform platform;
    std::list<uml::Component> components;
    std::list<Instance> instances;         ///< The application first, and each before its children.
    std::vector<const uml::Node*> devices; ///< By place, less one.
    std::list<Array> arrays;
    std::vector<Action> prologue; ///< Once, however often the application runs.
    std::vector<Action> actions;
    std::vector<Action> epilogue;
    TraceMap map;

    /// Adds an element to the model of the current step.
    ElementIndex derive(const ElementList& from, Element element);

    /// What the first step made of a UML element.
    [[nodiscard]] ElementIndex marteOf(const uml::Node& node) const { return map.find("marte:" + idOf(node)); }
    [[nodiscard]] static std::string idOf(const uml::Node& node);
    [[nodiscard]] std::string nameOf(Place place) const;
};

/// The steps, in their order. Each throws a ModelError that names the element at fault.
void readDesign(Chain& chain);
void identifyInstances(Chain& chain);
void resolveTilers(Chain& chain);
void buildSchedule(Chain& chain);
void allocateMemory(Chain& chain);
void addIdentifiers(Chain& chain);

void runSteps(Chain& chain);

/// The nearest that C allows.
std::string identifierOf(std::string_view name);

/// Whether C code uses this name.
bool mentions(std::string_view code, std::string_view name);

} // namespace warpline::generator
