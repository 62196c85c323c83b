#include "model/generator/model_change.h"

#include "model/uml/xmi_edit.h"

#include <algorithm>
#include <fmt/format.h>

namespace warpline::generator {
namespace {

using uml::ModelError;
using uml::toText;

std::int64_t divideUp(std::int64_t count, std::int64_t unit)
{
    return (count + unit - 1) / unit;
}

Shape times(Shape vector, std::int64_t factor)
{
    std::ranges::for_each(vector, [factor](std::int64_t& one) { one *= factor; });
    return vector;
}

bool isCalled(const uml::Node& node, const std::string& name)
{
    return node.id == name || node.name() == name;
}

std::vector<const Instance*> instancesCalled(const Chain& chain, const std::string& name)
{
    std::vector<const Instance*> found;
    for (const bool isExact : {true, false}) {
        for (const Instance& one : chain.instances) {
            const bool isItself = one.path == name || chain.map[one.element].id == name || one.node().id == name;
            const bool isAllocated = one.isElementary() && isCalled(*one.allocation->node, name);
            found.insert(found.end(), (isExact ? isItself : isCalled(one.node(), name) || isAllocated) ? 1 : 0, &one);
        }
        if (!found.empty()) {
            return found;
        }
    }
    throw ModelError(fmt::format("{} has no task or allocation \"{}\".", chain.xmi.path().string(), name));
}

/// The one thing that `choose` gives for the instances of that name.
template <typename Choose>
auto onlyOne(const Chain& chain, const std::string& name, const Choose& choose)
{
    const auto instances = instancesCalled(chain, name);
    const auto chosen = choose(*instances.front());
    for (const Instance* other : instances) {
        if (choose(*other) != chosen) {
            throw ModelError(fmt::format("\"{}\" could be {} or {}. Give one of those.", name, instances.front()->path,
                                         other->path));
        }
    }
    return std::pair(instances.front(), chosen);
}

/// How many repetitions along the first dimension still reach an output. The rest only filled the last block.
std::int64_t usefulCount(const std::vector<Tiling>& tilings, std::int64_t count)
{
    std::int64_t most = 0;
    for (const Tiling& tiling : tilings) {
        std::int64_t useful = count;
        for (std::size_t axis = 0; tiling.clips() && axis < tiling.array.size(); ++axis) {
            const auto goesBack = [axis](const Shape& vector) { return vector[axis] < 0; };
            if (const std::int64_t step = tiling.paving[0][axis]; step > 0 &&
                                                                  std::ranges::none_of(tiling.paving, goesBack) &&
                                                                  std::ranges::none_of(tiling.fitting, goesBack)) {
                useful = std::min(useful, divideUp(tiling.array[axis] - tiling.origin[axis], step));
            }
        }
        most = std::max(most, tiling.isOutput ? useful : 0);
    }
    return most > 0 ? most : count;
}

ModelChange reshape(const Chain& chain, const Instance& task, std::int64_t block)
{
    const uml::Part& part = *task.part;
    std::vector<Tiling> tilings;
    uml::Nodes tilers;
    for (const auto& [port, view] : task.views) {
        if (!view.stages.empty() && view.stages.back().repeated == &task) {
            tilings.push_back(view.stages.back().tiling);
            tilers.push_back(view.stages.back().connector->tiler.value_or(uml::Tiler()).node);
        }
    }
    // Where the second dimension goes on from the first, the two are divided anew. Else the first is split.
    Shape shape = part.shape;
    const bool merges = shape.size() > 1 && std::ranges::all_of(tilings, [&shape](const Tiling& one) {
                            return shape[1] == 1 || one.paving[1] == times(one.paving[0], shape[0]);
                        });
    const std::int64_t count = usefulCount(tilings, merges ? shape[0] * shape[1] : shape[0]);
    shape.erase(shape.begin(), shape.begin() + (merges ? 2 : 1));
    shape.insert(shape.begin(), {block, divideUp(count, block)});

    const uml::Node* shaped = chain.xmi.stereotype(*part.node, "Shaped");
    if (shaped == nullptr) {
        chain.xmi.fail(*part.node, "has a multiplicity in place of a shape. Apply Shaped to it");
    }
    if (shape == part.shape) {
        chain.xmi.fail(*part.node, "has the shape " + toText(shape) + " already");
    }
    uml::XmiEdit edit(chain.xmi);
    edit.set(*shaped, "shape", toText(shape));
    for (std::size_t index = 0; index < tilers.size(); ++index) {
        Matrix paving = tilings[index].paving;
        paving.insert(paving.begin() + 1, merges ? 0 : 1, Shape());
        paving[1] = times(paving[0], block);
        edit.set(*tilers[index], "paving", toText(paving));
    }
    return {fmt::format("{}: {} → {}", part.node->name(), toText(part.shape), toText(shape)), edit.result(), shape};
}

const uml::Resource& processorCalled(const Chain& chain, const uml::Allocation& allocation, std::string name)
{
    using Kind = uml::Resource::Kind;
    name = !name.empty() ? name : allocation.target->kind == Kind::Host ? "device" : "host";
    std::vector<std::string> names;
    for (const bool byKind : {false, true}) {
        for (const uml::Resource& one : chain.platform.resources) {
            const char* kind = one.kind == Kind::Host ? "host" : "device";
            if (one.kind != Kind::Memory && (byKind ? name == kind : isCalled(*one.node, name))) {
                return one;
            }
            names.insert(names.end(), byKind && one.kind != Kind::Memory ? 1 : 0,
                         fmt::format("{} ({})", one.node->name(), kind));
        }
    }
    throw ModelError(
        fmt::format("{} has no processor \"{}\". It has {}.", chain.xmi.path().string(), name, fmt::join(names, ", ")));
}

/// A change is handed out only if the model still generates with it.
template <typename Change>
Result<ModelChange> checked(const uml::Xmi& model, const Change& change)
{
    auto made = uml::guarded([&] {
        Chain chain(model, false);
        runSteps(chain);
        return change(chain);
    });
    if (!made) {
        return made;
    }
    const auto changed = uml::Xmi::parse({made->text}, model.path());
    const auto check = !changed ? changed.error() : uml::guarded([&] {
        Chain chain(*changed, false);
        runSteps(chain);
        return true;
    });
    return check ? made
                 : Error{fmt::format("the change \"{}\" does not fit the model: {}", made->summary,
                                     check.error().message)};
}

} // namespace

Result<ModelChange> withBlock(const uml::Xmi& model, const std::string& task, std::int64_t block)
{
    return checked(model, [&](const Chain& chain) {
        const auto [instance, part] = onlyOne(chain, task, [](const Instance& one) {
            return one.shapeOwner() != nullptr ? one.shapeOwner()->part : nullptr;
        });
        if (part == nullptr) {
            model.fail(instance->node(), "is not repeated, so it has no block");
        }
        return reshape(chain, *instance->shapeOwner(), block);
    });
}

Result<ModelChange> withProcessor(const uml::Xmi& model, const std::string& task, const std::string& processor)
{
    return checked(model, [&](const Chain& chain) {
        const auto [instance, allocation] = onlyOne(chain, task, [](const Instance& one) { return one.allocation; });
        if (allocation == nullptr) {
            model.fail(instance->node(), "has no allocation of its own. Name a task inside it");
        }
        const uml::Node& target = *processorCalled(chain, *allocation, processor).node;
        if (&target == allocation->target->node) {
            model.fail(*allocation->node, "leads to " + target.describe() + " already");
        }
        uml::XmiEdit edit(model);
        edit.set(*allocation->node, "supplier", target.id);
        const std::string name = allocation->node->name();
        return ModelChange{fmt::format("{}: {} → {}", name.empty() ? instance->path : name,
                                       allocation->target->node->name(), target.name()),
                           edit.result()};
    });
}

} // namespace warpline::generator
