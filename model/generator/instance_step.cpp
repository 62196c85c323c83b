// Unfolds the hierarchy: an instance for each use of a part, with its ports, its connectors and its processor.
#include "model/generator/chain.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::generator {
namespace {

constexpr std::size_t mostInstances = 10'000;

/// It follows from the ids of the parts alone, so it outlasts a change of name, shape or allocation.
std::string uidOf(std::string_view key)
{
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : key) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    }
    std::string uid = "_";
    for (constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz"; uid.size() < 11;
         hash /= digits.size()) {
        uid += digits[hash % digits.size()];
    }
    return uid;
}

class Unfolding {
public:
    explicit Unfolding(Chain& chain) : chain_(chain), map_(chain.map)
    {
        for (const uml::Allocation& allocation : chain.platform.allocations) {
            for (const uml::Node* client : allocation.clients) {
                allocations_[client].push_back(&allocation);
            }
        }
    }

    void run()
    {
        unfold(nullptr, nullptr);
        for (const auto& [allocation, clients] : clients_) {
            Element& element = map_[map_.find(Chain::idOf(*allocation->node))];
            element.role = Role::Allocation;
            element.ends = clients;
            element.ends.push_back(map_.find(Chain::idOf(*allocation->target->node)));
        }
    }

private:
    /// To a processor. Those to a memory are only drawn: data goes where its tasks are.
    const uml::Allocation* ownAllocation(const uml::Node& node)
    {
        const uml::Allocation* found = nullptr;
        for (const uml::Allocation* one : allocations_[&node]) {
            if (one->target == nullptr) {
                chain_.xmi.fail(*one->node, "allocates " + node.describe() + " to something that is no HwProcessor");
            }
            if (one->target->kind != uml::Resource::Kind::Memory) {
                if (found != nullptr) {
                    chain_.xmi.fail(node, fmt::format("is allocated twice, by {} and {}", found->node->describe(),
                                                      one->node->describe()));
                }
                found = one;
            }
        }
        return found;
    }

    Place placeOf(const Instance& task)
    {
        if (task.allocation == nullptr) {
            chain_.xmi.fail(task.node(), fmt::format("is a task with no allocation (at {}). Draw an Allocate from it, "
                                                     "or from a part around it, to a HwProcessor",
                                                     task.path));
        }
        const uml::Resource& target = *task.allocation->target;
        if (target.kind == uml::Resource::Kind::Host) {
            return host;
        }
        if (std::ranges::count(chain_.devices, target.node) == 0) {
            chain_.devices.push_back(target.node);
        }
        return static_cast<Place>(std::ranges::find(chain_.devices, target.node) - chain_.devices.begin()) + 1;
    }

    void enter(Instance& made, bool hasOwnAllocation)
    {
        // The parts around a task shape its kernel only where they repeat it.
        ElementList sources{chain_.marteOf(*made.component->node)};
        const Instance* owner = made.shapeOwner();
        for (const Instance* one = owner; made.isElementary() && one != nullptr; one = one->parent->shapeOwner()) {
            sources.push_back(chain_.marteOf(one->node()));
        }
        if (made.part != nullptr && (owner != &made || !made.isElementary())) {
            sources.push_back(chain_.marteOf(made.node()));
        }
        if (made.allocation != nullptr && (made.isElementary() || hasOwnAllocation)) {
            sources.push_back(chain_.marteOf(*made.allocation->node));
        }
        made.latest = made.element =
            chain_.derive(sources, {.id = "task:" + made.uid,
                                    .type = made.isLoop() ? "Loop" : "Task",
                                    .name = made.node().name(),
                                    .detail = map_[chain_.marteOf(made.node())].detail,
                                    .parent = made.parent != nullptr ? made.parent->element : noElement,
                                    .role = Role::Task});
        if (hasOwnAllocation) {
            clients_[made.allocation].push_back(made.element);
        }
    }

    void addPorts(Instance& made)
    {
        for (const uml::Port& port : made.component->ports) {
            const ElementIndex source = chain_.marteOf(*port.node);
            const ElementIndex element = made.features[&port] =
                chain_.derive({source}, {.id = "port:" + uidOf(made.uid + Chain::idOf(*port.node)),
                                         .type = "PortInstance",
                                         .name = map_[source].name,
                                         .detail = map_[source].detail,
                                         .parent = made.element,
                                         .role = port.kind == uml::Port::Kind::Input    ? Role::Input
                                                 : port.kind == uml::Port::Kind::Output ? Role::Output
                                                                                        : Role::Memory});
            for (const uml::Allocation* one : allocations_[port.node]) {
                if (one->target != nullptr && one->target->kind == uml::Resource::Kind::Memory) {
                    clients_[one].push_back(element);
                }
            }
        }
    }

    void addConnectors(Instance& made)
    {
        const auto elementOf = [&made](const uml::End& end) {
            const Instance& owner =
                end.part != nullptr ? **std::ranges::find(made.children, end.part, &Instance::part) : made;
            return owner.features.at(end.port);
        };
        for (const uml::Connector& connector : made.component->connectors) {
            const ElementIndex source = chain_.marteOf(*connector.node);
            made.features[&connector] =
                chain_.derive({source}, {.id = "link:" + uidOf(made.uid + Chain::idOf(*connector.node)),
                                         .type = "ConnectorInstance",
                                         .name = map_[source].detail,
                                         .parent = made.element,
                                         .role = Role::Connector,
                                         .ends = {elementOf(connector.from), elementOf(connector.to)}});
        }
    }

    Instance& unfold(const uml::Part* part, const Instance* parent)
    {
        Instance& made = chain_.instances.emplace_back(
            Instance{part, part != nullptr ? part->component : &chain_.components.back(), parent});
        const Instance& outer = parent != nullptr ? *parent : made;
        made.path = part != nullptr ? outer.path + (outer.path.empty() ? "" : ".") + part->node->name() : "";
        made.uid = uidOf(outer.uid + Chain::idOf(made.node()));
        made.items =
            uml::volumeOf({outer.items, part != nullptr && part->isRepeated() ? uml::volumeOf(part->shape) : 1});
        if (chain_.instances.size() > mostInstances) {
            chain_.xmi.fail(chain_.instances.front().node(),
                            fmt::format("unfolds into more than {} tasks", mostInstances));
        }
        if (made.items > uml::largestCount) {
            chain_.xmi.fail(made.node(),
                            fmt::format("repeats more than {} times, with the parts around it", uml::largestCount));
        }
        if (made.isLoop() && made.shapeOwner() != nullptr) {
            chain_.xmi.fail(made.node(), "is a loop inside a repeated task. Put the repetition inside the loop");
        }
        const uml::Allocation* own = ownAllocation(made.node());
        own = own != nullptr ? own : ownAllocation(*made.component->node);
        made.allocation = own != nullptr ? own : outer.allocation;
        made.place = made.isElementary() ? placeOf(made) : host;
        enter(made, own != nullptr);
        addPorts(made);
        for (const uml::Part& inner : made.component->parts) {
            made.children.push_back(&unfold(&inner, &made));
        }
        addConnectors(made);
        return made;
    }

    Chain& chain_;
    TraceMap& map_;
    std::map<const uml::Node*, std::vector<const uml::Allocation*>> allocations_;
    std::map<const uml::Allocation*, ElementList> clients_;
};

} // namespace

void identifyInstances(Chain& chain)
{
    chain.map.steps.emplace_back("instances");
    Unfolding(chain).run();
}

} // namespace warpline::generator
