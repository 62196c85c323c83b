// Finds a model's processors, memories and allocations.
#include "model/uml/marte.h"

#include <algorithm>
#include <set>

namespace warpline::uml {
namespace {

/// The description decides, then the element's name, then its type's.
Resource::Kind kindOfProcessor(const Xmi& xmi, const Node& element, const Node& stereotype)
{
    const Node* type = xmi.reference(element, "type");
    for (const std::string& text :
         {stereotype.value("description"), element.name(), type != nullptr ? type->name() : ""}) {
        const auto has = [words = lowered(text)](const char* word) { return words.find(word) != std::string::npos; };
        if (has("device") || has("gpu") || has("opencl")) {
            return Resource::Kind::Device;
        }
        if (has("host") || has("cpu")) {
            return Resource::Kind::Host;
        }
    }
    return Resource::Kind::Device;
}

std::optional<Resource::Kind> kindOf(const Xmi& xmi, const Node& element)
{
    const Node* applied = hardwareStereotype(xmi, element);
    const std::string name = applied != nullptr ? applied->type : "";
    if (name == "HwProcessor" || name == "HwComputingResource") {
        return kindOfProcessor(xmi, element, *applied);
    }
    const bool isMemory = name == "HwRAM" || name == "HwMemory" || name == "HwROM" || name == "HwCache";
    return isMemory ? std::optional(Resource::Kind::Memory) : std::nullopt;
}

} // namespace

const Node* hardwareStereotype(const Xmi& xmi, const Node& element)
{
    for (const Node* bearer : {&element, xmi.reference(element, "type")}) {
        for (const Node* applied : bearer != nullptr ? xmi.stereotypesOf(*bearer) : Nodes()) {
            if (applied->type.starts_with("Hw")) {
                return applied;
            }
        }
    }
    return nullptr;
}

Platform platformOf(const Xmi& xmi)
{
    Platform platform;
    std::set<const Node*> types;
    std::set<const Node*> suppliers;
    for (const Node* element : xmi.elements()) {
        types.insert(xmi.reference(*element, "type"));
        if (xmi.stereotype(*element, "Allocate") != nullptr) {
            platform.allocations.push_back({element, xmi.references(*element, "client"), nullptr});
            suppliers.insert(xmi.reference(*element, "supplier"));
        }
    }
    // A class is a resource itself only where no part stands for it, or something is allocated to it.
    std::unordered_map<const Node*, const Resource*> resources;
    for (const Node* element : xmi.elements()) {
        if (const auto kind = kindOf(xmi, *element);
            kind && (!types.contains(element) || suppliers.contains(element))) {
            resources[element] = &platform.resources.emplace_back(Resource{element, *kind});
        }
    }
    for (Allocation& allocation : platform.allocations) {
        allocation.target = resources[xmi.reference(*allocation.node, "supplier")];
    }
    return platform;
}

} // namespace warpline::uml
