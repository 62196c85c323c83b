// Gives each array a buffer wherever it is used, and adds the transfers: each once, and outside every loop it can be.
#include "model/generator/chain.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace warpline::generator {
namespace {

class Placer {
public:
    explicit Placer(Chain& chain) : chain_(chain) {}

    void run()
    {
        for (Array& array : chain_.arrays) {
            addBuffer(array, array.home);
        }
        const std::vector<Action> scheduled = std::exchange(chain_.actions, {});
        place(scheduled, nullptr, chain_.actions);
        open_.emplace_back(nullptr, &chain_.epilogue);
        const Instance& application = chain_.instances.front();
        for (const uml::Port& port : application.component->ports) {
            if (port.kind == uml::Port::Kind::Output) {
                Array& array = *application.views.at(&port).array;
                require(array, host, *array.producer);
            }
        }
    }

private:
    ElementIndex addBuffer(Array& array, Place place)
    {
        array.places.insert(place);
        const Element source = chain_.map[array.element];
        return chain_.derive({array.element}, {fmt::format("buffer:{}:{}", place, source.id), "Buffer", source.name,
                                               source.detail + ", " + chain_.nameOf(place)});
    }

    /// The open list of the innermost loop in which the array changes.
    std::vector<Action>& listFor(const Array& array)
    {
        if (array.producer == nullptr) {
            return chain_.prologue;
        }
        const auto loops = array.producer->loops();
        std::size_t level = 0;
        while (level < loops.size() && level + 1 < open_.size() && open_[level + 1].first == loops[level]) {
            ++level;
        }
        return *open_[level].second;
    }

    void require(Array& array, Place place, const Instance& user)
    {
        if (array.places.contains(place)) {
            return;
        }
        if (place != host) {
            require(array, host, user);
        }
        const Place from = place == host ? array.home : host;
        const ElementIndex buffer = addBuffer(array, place);
        // A loop that needs data has no allocation to take the time, so the writer's does.
        const Instance& cause = user.isElementary() || array.producer == nullptr ? user : *array.producer;
        listFor(array).push_back({.kind = Action::Kind::Transfer,
                                  .instance = &user,
                                  .array = &array,
                                  .from = from,
                                  .to = place,
                                  .element = chain_.derive({cause.latest, buffer},
                                                           {"transfer:" + chain_.map[buffer].id, "Transfer", array.name,
                                                            chain_.nameOf(from) + " → " + chain_.nameOf(place)})});
    }

    void placeLoop(const Action& scheduled, std::vector<Action>& placed)
    {
        const Instance& loop = *scheduled.instance;
        for (const Carry& carry : loop.carries) {
            const Instance& writer = *carry.next->producer;
            require(*carry.first, carry.current->home, writer);
            const Element current = chain_.map[carry.current->element];
            placed.push_back(
                {.kind = Action::Kind::Copy,
                 .instance = &loop,
                 .array = carry.current,
                 .source = carry.first,
                 .element = chain_.derive({writer.latest, carry.current->element},
                                          {"copy:" + current.id, "Transfer", current.name, "← " + carry.first->name})});
        }
        Action made{.kind = Action::Kind::Loop, .instance = &loop};
        place(scheduled.body, &loop, made.body);
        placed.push_back(std::move(made));
    }

    void place(const std::vector<Action>& scheduled, const Instance* loop, std::vector<Action>& placed)
    {
        open_.emplace_back(loop, &placed);
        for (const Action& action : scheduled) {
            if (action.kind == Action::Kind::Loop) {
                placeLoop(action, placed);
                continue;
            }
            for (const uml::Port& port : action.instance->component->ports) {
                require(*action.instance->views.at(&port).array, action.instance->place, *action.instance);
            }
            placed.push_back(action);
        }
        if (loop != nullptr) {
            for (const uml::Port& port : loop->component->ports) {
                if (port.kind != uml::Port::Kind::Array && mentions(loop->part->condition, port.node->name())) {
                    if (uml::volumeOf(port.shape) > 1) {
                        chain_.xmi.fail(loop->node(),
                                        "has a condition on " + port.node->describe() + ", which is no single value");
                    }
                    require(*loop->views.at(&port).array, host, *loop);
                }
            }
        }
        open_.pop_back();
    }

    Chain& chain_;
    std::vector<std::pair<const Instance*, std::vector<Action>*>> open_; ///< The application, and then the loops.
};

} // namespace

void allocateMemory(Chain& chain)
{
    chain.map.steps.emplace_back("memory");
    Placer(chain).run();
}

} // namespace warpline::generator
