// Builds the task graph from who reads whose arrays, and puts it in an order that keeps to the model's where it can.
#include "model/generator/chain.h"

#include <algorithm>
#include <fmt/format.h>

namespace warpline::generator {
namespace {

/// A task or a loop. An elementary loop is both, one inside the other.
struct Vertex {
    Instance* instance;
    bool isLoop;
    std::vector<Vertex*> needs; ///< In the same loop.
    std::vector<Vertex*> body;
    Vertex* outer = nullptr;
    enum class State : std::uint8_t { Waiting, Open, Done } state = State::Waiting;
};

class TaskGraph {
public:
    explicit TaskGraph(Chain& chain) : chain_(chain)
    {
        chain.map.steps.emplace_back("task-graph");
        add(chain.instances.front(), top_);
        for (Vertex& vertex : vertices_) {
            std::set<std::string> sources;
            for (const Array* array : arraysRead(vertex)) {
                if (const auto producer = tasks_.find(array->producer);
                    producer != tasks_.end() && !isCarried(*array)) {
                    depend(vertex, *producer->second);
                    sources.insert(array->producer->path);
                }
            }
            Instance& instance = *vertex.instance;
            if (vertex.isLoop != instance.isElementary()) {
                instance.latest = chain.derive({instance.latest},
                                               {"node:" + instance.uid, "GraphNode", instance.path,
                                                sources.empty() ? "" : fmt::format("← {}", fmt::join(sources, ", "))});
            }
        }
    }

    std::vector<Action> schedule()
    {
        chain_.map.steps.emplace_back("schedule");
        return order(top_);
    }

private:
    static bool isCarried(const Array& array)
    {
        return std::ranges::count(array.producer->carries, &array, &Carry::current) > 0;
    }

    static std::vector<const Array*> arraysRead(const Vertex& vertex)
    {
        std::vector<const Array*> arrays;
        const Instance& instance = *vertex.instance;
        if (vertex.isLoop) {
            std::ranges::transform(instance.carries, std::back_inserter(arrays), &Carry::first);
            return arrays;
        }
        for (const uml::Port& port : instance.component->ports) {
            if (port.kind == uml::Port::Kind::Input) {
                arrays.push_back(instance.views.at(&port).array);
            }
        }
        return arrays;
    }

    void add(Instance& instance, Vertex& outer)
    {
        const auto addTo = [&](Vertex& owner, bool isLoop) {
            return owner.body.emplace_back(&vertices_.emplace_back(Vertex{&instance, isLoop, {}, {}, &owner}));
        };
        Vertex& owner = instance.isLoop() ? *addTo(outer, true) : outer;
        if (instance.isElementary()) {
            tasks_[&instance] = addTo(owner, false);
        }
        for (Instance* child : instance.children) {
            add(*child, owner);
        }
    }

    /// The edge joins the two in the innermost loop that holds both.
    static void depend(Vertex& reader, Vertex& writer)
    {
        for (Vertex* from = &reader; from != nullptr; from = from->outer) {
            for (Vertex* to = &writer; to != nullptr; to = to->outer) {
                if (from->outer == to->outer) {
                    from->needs.push_back(to);
                    return;
                }
            }
        }
    }

    std::vector<Action> order(Vertex& block)
    {
        std::vector<Action> actions;
        for (Vertex* first : block.body) {
            for (std::vector path{first}; first->state != Vertex::State::Done;) {
                Vertex& vertex = *path.back();
                vertex.state = Vertex::State::Open;
                const auto next =
                    std::ranges::find_if(vertex.needs, [](auto* one) { return one->state != Vertex::State::Done; });
                if (next == vertex.needs.end()) {
                    vertex.state = Vertex::State::Done;
                    actions.push_back(actionOf(vertex));
                    path.pop_back();
                } else if ((*next)->state == Vertex::State::Open) {
                    failOnCycle(path, **next);
                } else {
                    path.push_back(*next);
                }
            }
        }
        return actions;
    }

    Action actionOf(Vertex& vertex)
    {
        Instance& instance = *vertex.instance;
        if (vertex.isLoop != instance.isElementary()) {
            instance.latest = chain_.derive({instance.latest}, {"slot:" + instance.uid, "Slot",
                                                                fmt::format("{}. {}", ++slots_, instance.path),
                                                                vertex.isLoop ? "" : chain_.nameOf(instance.place)});
        }
        return {.kind = vertex.isLoop ? Action::Kind::Loop : Action::Kind::Run,
                .instance = &instance,
                .body = order(vertex)};
    }

    [[noreturn]] void failOnCycle(const std::vector<Vertex*>& path, const Vertex& start) const
    {
        std::string cycle = start.instance->path;
        for (auto one = path.rbegin(); *one != &start; ++one) {
            cycle += " → " + (*one)->instance->path;
        }
        chain_.xmi.fail(start.instance->node(), fmt::format("is on a cycle in the task graph: {} → {}. For a loop, use "
                                                            "an InterRepetition",
                                                            cycle, start.instance->path));
    }

    Chain& chain_;
    Vertex top_{nullptr, true};
    std::list<Vertex> vertices_;
    std::map<const Instance*, Vertex*> tasks_;
    int slots_ = 0;
};

} // namespace

void buildSchedule(Chain& chain)
{
    chain.actions = TaskGraph(chain).schedule();
}

} // namespace warpline::generator
