#include "model/generator/chain.h"

#include "model/kernels/kernel_definition.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::generator {

bool View::clips() const
{
    return std::ranges::any_of(stages, [](const Stage& stage) { return stage.tiling.clips(); });
}

const Instance* Instance::shapeOwner() const
{
    const Instance* owner = this;
    while (owner->part != nullptr && !owner->part->isRepeated()) {
        owner = owner->parent;
    }
    return owner->part != nullptr ? owner : nullptr;
}

std::vector<const Instance*> Instance::loops() const
{
    std::vector<const Instance*> found;
    for (const Instance* one = this; one != nullptr; one = one->parent) {
        found.insert(found.begin(), one->isLoop() ? 1 : 0, one);
    }
    return found;
}

ElementIndex Chain::derive(const ElementList& from, Element element)
{
    const ElementIndex made = map.add(std::move(element));
    map.link(map.steps.size() - 1, from, {made});
    return made;
}

std::string Chain::idOf(const uml::Node& node)
{
    return node.id.empty() ? fmt::format("at-{}", node.offset) : node.id;
}

std::string Chain::nameOf(Place place) const
{
    return place == host ? "host" : devices.at(static_cast<std::size_t>(place) - 1)->name();
}

void addIdentifiers(Chain& chain)
{
    chain.map.steps.emplace_back("identifiers");
    for (Instance& task : chain.instances) {
        if (!task.isElementary()) {
            continue;
        }
        const bool isKernel = task.place != host;
        const std::string name = identifierOf(task.path).substr(0, 100) + (isKernel ? "_KRN" : "_HOST");
        task.function = name + task.uid;
        task.latest = chain.derive({task.latest}, {"code:" + task.uid, isKernel ? "Kernel" : "HostTask", name});
        chain.map.addSymbol({task.latest, task.uid, true});
    }
    int number = 0;
    for (Array& array : chain.arrays) {
        array.variable = fmt::format("a{}_{}", number++, identifierOf(array.name).substr(0, 100));
    }
}

void runSteps(Chain& chain)
{
    for (const auto step :
         {readDesign, identifyInstances, resolveTilers, buildSchedule, allocateMemory, addIdentifiers}) {
        step(chain);
    }
}

std::string identifierOf(std::string_view name)
{
    std::string word = name.empty() || (name.front() >= '0' && name.front() <= '9') ? "_" : "";
    std::ranges::transform(name, std::back_inserter(word), [](char letter) {
        return static_cast<unsigned char>(letter) < 0x80 && isWordLetter(letter) ? letter : '_';
    });
    return word;
}

bool mentions(std::string_view code, std::string_view name)
{
    const std::string text = ' ' + withoutComments(code) + ' ';
    for (std::size_t at = 0; !name.empty() && (at = text.find(name, at + 1)) != std::string::npos;) {
        if (!isWordLetter(text[at - 1]) && !isWordLetter(text[at + name.size()])) {
            return true;
        }
    }
    return false;
}

} // namespace warpline::generator
