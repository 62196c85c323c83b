// Follows the connectors, and finds for each port the array behind it and the tilers on the way there.
#include "model/generator/chain.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace warpline::generator {
namespace {

using uml::Connector;
using uml::End;
using uml::Port;
using uml::toText;

Array& newArray(Chain& chain, const Instance& owner, const Port& port, std::int64_t copies)
{
    const std::string name = owner.path + (owner.path.empty() ? "" : ".") + port.node->name();
    Array& array = chain.arrays.emplace_back(Array{name, &port, copies});
    if (array.size() > uml::largestCount) {
        chain.xmi.fail(*port.node, fmt::format("has more than {} elements over all repetitions", uml::largestCount));
    }
    array.element =
        chain.derive({owner.features.at(&port)}, {fmt::format("array:{}:{}", owner.uid, Chain::idOf(*port.node)),
                                                  "Array", name, fmt::format("{} × {}", array.size(), port.type)});
    return array;
}

/// The inside of one composite instance, whose own ports have their views.
class Scope {
public:
    Scope(Chain& chain, Instance& owner) : chain_(chain), owner_(owner)
    {
        for (Instance* child : owner.children) {
            instances_[child->part] = child;
        }
        for (const Connector& connector : owner.component->connectors) {
            check(connector);
            auto& feeders = connector.isCarry ? carries_ : feeders_;
            if (const auto [other, isNew] = feeders.try_emplace(connector.to, &connector); !isNew) {
                fail(connector, fmt::format("feeds {}, as {} does. Each array has one writer", connector.to.name(),
                                            other->second->node->describe()));
            }
            if (!connector.isCarry) {
                takers_[connector.from].push_back(&connector);
            }
        }
    }

    void resolve()
    {
        for (const Port& port : owner_.component->ports) {
            if (port.kind != Port::Kind::Input) {
                static_cast<void>(feederOf({nullptr, &port}));
            }
        }
        for (Instance* child : owner_.children) {
            for (const Port& port : child->component->ports) {
                if (port.kind != Port::Kind::Array) {
                    const End end{child->part, &port};
                    child->views[&port] = port.kind == Port::Kind::Input ? inputOf(end) : outputOf(end);
                }
            }
        }
        for (const Connector& carry : owner_.component->connectors) {
            if (carry.isCarry) {
                Instance& loop = *instances_.at(carry.to.part);
                Array& current = newArray(chain_, loop, *carry.to.port, 1);
                current.producer = &loop;
                loop.carries.push_back({std::exchange(loop.views.at(carry.to.port).array, &current), &current,
                                        loop.views.at(carry.from.port).array});
            }
        }
    }

private:
    [[noreturn]] void fail(const Connector& connector, const std::string& problem) const
    {
        chain_.xmi.fail(*connector.node,
                        fmt::format("({} → {}) {}", connector.from.name(), connector.to.name(), problem));
    }

    void check(const Connector& connector) const
    {
        const auto& [from, to] = std::tie(connector.from, connector.to);
        if (from.port->type != to.port->type) {
            fail(connector, fmt::format("joins {} to {}", from.port->type, to.port->type));
        }
        if (from.part != nullptr && from.part == to.part && !from.part->shape.empty() && !connector.isCarry) {
            fail(connector, "makes a cycle in the task graph. For a loop, make it an InterRepetition");
        }
        if (from.isRepeated() && to.isRepeated()) {
            fail(connector, "joins two repeated tasks. Put an array between them, with a Tiler on each side");
        }
        if (from.part == nullptr && to.part == nullptr && from.port->kind == Port::Kind::Input) {
            fail(connector, "passes no task. Connect those who need the data to its source");
        }
        if (connector.tiler ? !from.isRepeated() && !to.isRepeated() : from.isRepeated()) {
            fail(connector, connector.tiler ? "has a Tiler, but neither end is on a repeated task"
                                            : "leaves a repeated task, so it needs a Tiler");
        }
        const bool areSingle = uml::volumeOf(from.port->shape) == 1 && uml::volumeOf(to.port->shape) == 1;
        if (!connector.tiler && from.port->shape != to.port->shape && !areSingle) {
            fail(connector, fmt::format("joins the shapes {} and {}, and has no Tiler", toText(from.port->shape),
                                        toText(to.port->shape)));
        }
    }

    [[nodiscard]] const Connector& feederOf(const End& end) const
    {
        const auto found = feeders_.find(end);
        if (found == feeders_.end()) {
            chain_.xmi.fail(end.part != nullptr ? *end.part->node : *owner_.component->node,
                            fmt::format("has nothing connected to {}{}", end.port->node->describe(),
                                        carries_.contains(end) ? " for the first round" : ""));
        }
        return *found->second;
    }

    View tiled(View view, const Connector& connector)
    {
        if (!connector.tiler) {
            return view;
        }
        const bool isOutput = connector.from.isRepeated();
        const auto& [inner, outer] =
            isOutput ? std::tie(connector.from, connector.to) : std::tie(connector.to, connector.from);
        const uml::Tiler& tiler = *connector.tiler;
        Tiling tiling{outer.port->shape, inner.part->shape, inner.port->shape, tiler.origin,
                      tiler.paving,      tiler.fitting,     isOutput};
        auto fault = complete(tiling);
        if (fault = fault || !isOutput ? fault : coverageFault(tiling); fault) {
            fail(connector, "has a Tiler that disagrees with the shapes: " + *fault);
        }
        const ElementIndex source = owner_.features.at(&connector);
        chain_.derive({source, view.array->element},
                      {"tiler:" + chain_.map[source].id, "Tiler", chain_.map[source].name,
                       fmt::format("origin {}, paving {}, fitting {}", toText(tiling.origin), toText(tiling.paving),
                                   toText(tiling.fitting))});
        view.stages.push_back({instances_.at(inner.part), std::move(tiling), &connector});
        return view;
    }

    /// Of an end that stands for a whole array: any but an output of a repeated part.
    View whole(const End& end)
    {
        if (end.part == nullptr && end.port->kind != Port::Kind::Array) {
            return owner_.views.at(end.port);
        }
        if (const auto known = views_.find(end); known != views_.end()) {
            return known->second;
        }
        const auto& takers = takers_[end];
        const Connector* onward = nullptr;
        for (const Connector* one : takers) {
            if (one->to.part == nullptr && std::exchange(onward, one) != nullptr) {
                fail(*one, "is the second that stores this output. Connect it to one port or array of its own class");
            }
        }
        const Instance& owner = end.part != nullptr ? *instances_.at(end.part) : owner_;
        const View view =
            onward != nullptr ? whole(onward->to) : View{&newArray(chain_, owner, *end.port, owner_.items)};
        if (view.clips() && takers.size() > 1) {
            fail(*takers[1], "shares an output of which a Tiler outside drops a part, so it cannot be read again");
        }
        return views_[end] = view;
    }

    View inputOf(const End& end)
    {
        const Connector& feeder = feederOf(end);
        return feeder.from.isRepeated() ? whole(end) : tiled(whole(feeder.from), feeder);
    }

    View outputOf(const End& end)
    {
        if (!end.isRepeated()) {
            return whole(end);
        }
        const auto& takers = takers_[end];
        if (takers.size() > 1) {
            fail(*takers[1], "is the second from this output of a repeated task. Connect it to one array, and the "
                             "others to that");
        }
        const Instance& task = *instances_.at(end.part);
        return takers.empty() ? View{&newArray(chain_, task, *end.port, task.items)}
                              : tiled(whole(takers[0]->to), *takers[0]);
    }

    Chain& chain_;
    Instance& owner_;
    std::map<const uml::Part*, Instance*> instances_;
    std::map<End, const Connector*> feeders_;
    std::map<End, const Connector*> carries_;
    std::map<End, std::vector<const Connector*>> takers_;
    std::map<End, View> views_;
};

} // namespace

void resolveTilers(Chain& chain)
{
    chain.map.steps.emplace_back("tilers");
    Instance& application = chain.instances.front();
    for (const Port& port : application.component->ports) {
        if (port.kind != Port::Kind::Array) {
            application.views[&port] = {&newArray(chain, application, port, 1)};
        }
    }
    for (Instance& instance : chain.instances) {
        if (!instance.isElementary()) {
            Scope(chain, instance).resolve();
            continue;
        }
        for (const auto& [port, view] : instance.views) {
            if (port->kind == Port::Kind::Output) {
                view.array->producer = &instance;
                view.array->home = instance.place;
                view.array->hasSpare = view.clips() && uml::volumeOf(port->shape) > 1;
            }
        }
    }
    for (const Instance& loop : chain.instances) {
        for (const Carry& carry : loop.carries) {
            carry.current->home = carry.next->home;
            carry.current->hasSpare = carry.next->hasSpare; // They change places.
        }
    }
}

} // namespace warpline::generator
