// From UML to MARTE: enters the design in the trace map, and what each of its elements stands for.
#include "model/generator/chain.h"

#include <fmt/core.h>

namespace warpline::generator {
namespace {

ElementIndex enter(Chain& chain, const uml::Node& node)
{
    if (const ElementIndex known = chain.map.find(Chain::idOf(node)); known != noElement) {
        return known;
    }
    const bool isTop = node.parent == nullptr || node.parent->type == "XMI";
    return chain.map.add({.id = Chain::idOf(node),
                          .type = node.type,
                          .name = node.name().empty() ? node.type : node.name(),
                          .parent = isTop ? noElement : enter(chain, *node.parent),
                          .file = chain.map.model,
                          .line = node.line});
}

ElementIndex translate(Chain& chain, const uml::Node& node, const char* type, std::string detail = {})
{
    const ElementIndex source = enter(chain, node);
    chain.map[source].detail = detail;
    return chain.derive({source}, {"marte:" + Chain::idOf(node), type, chain.map[source].name, std::move(detail)});
}

void translateComponent(Chain& chain, const uml::Component& component)
{
    translate(chain, *component.node, "Component", component.bodyFile);
    for (const uml::Port& port : component.ports) {
        translate(chain, *port.node, port.kind == uml::Port::Kind::Array ? "Array" : "FlowPort",
                  port.type + (uml::volumeOf(port.shape) > 1 ? ' ' + uml::toText(port.shape) : ""));
    }
    for (const uml::Part& part : component.parts) {
        translate(chain, *part.node, "AssemblyPart",
                  part.component->node->name() +
                      (part.shape.empty() ? "" : (part.isLoop ? " ↻ " : " ") + uml::toText(part.shape)));
    }
    for (const uml::Connector& connector : component.connectors) {
        translate(chain, *connector.node, "AssemblyConnector", connector.from.name() + " → " + connector.to.name());
    }
}

} // namespace

void readDesign(Chain& chain)
{
    chain.map.steps.emplace_back("uml-to-marte");
    chain.platform = uml::platformOf(chain.xmi);
    chain.components = uml::applicationOf(chain.xmi, chain.writesCode);
    for (const uml::Component& component : chain.components) {
        translateComponent(chain, component);
    }
    for (const uml::Resource& resource : chain.platform.resources) {
        using Kind = uml::Resource::Kind;
        Element& element = chain.map[enter(chain, *resource.node)];
        element.role = resource.kind == Kind::Memory ? Role::Memory : Role::Processor;
        element.detail = resource.kind == Kind::Host ? "host"
                         : resource.kind == Kind::Device
                             ? "OpenCL"
                             : hardwareStereotype(chain.xmi, *resource.node)->value("memorySize");
    }
    for (const uml::Allocation& allocation : chain.platform.allocations) {
        if (allocation.target != nullptr && !allocation.clients.empty()) {
            std::string clients;
            for (const uml::Node* client : allocation.clients) {
                clients += (clients.empty() ? "" : ", ") + client->name();
            }
            translate(chain, *allocation.node, "Allocation", clients + " → " + allocation.target->node->name());
        }
    }
}

} // namespace warpline::generator
