#include "model/design/trace_map.h"

#include "model/core/function_name.h"

#include <algorithm>
#include <fmt/core.h>
#include <unordered_set>

namespace warpline {

ElementIndex TraceMap::add(Element element)
{
    const auto [place, isNew] = byId_.try_emplace(element.id, elements_.size());
    if (isNew) {
        elements_.push_back(std::move(element));
    }
    return place->second;
}

void TraceMap::link(std::size_t step, ElementList from, ElementList to)
{
    for (const ElementIndex element : from) {
        using_[element].push_back(links_.size());
    }
    for (const ElementIndex element : from.empty() ? ElementList() : to) {
        making_[element].push_back(links_.size());
    }
    links_.push_back({step, std::move(from), std::move(to)});
}

void TraceMap::addSymbol(const Symbol& symbol)
{
    symbols_.push_back(symbol);
    (symbol.isUid ? byUid_ : byName_)[symbol.text].push_back(symbol.element);
    longestUid_ = std::max(longestUid_, symbol.isUid ? symbol.text.size() : 0);
}

ElementIndex TraceMap::find(const std::string& id) const
{
    const auto found = byId_.find(id);
    return found != byId_.end() ? found->second : noElement;
}

ElementList TraceMap::elementsNamed(const std::string& name, const std::string& rawName) const
{
    for (const std::string& whole : {name, rawName}) {
        if (const auto found = byName_.find(whole); found != byName_.end()) {
            return found->second;
        }
    }
    // C++ puts template arguments and parameters after the identifier that a generator wrote.
    const std::string bare(bareName(name));
    for (std::size_t length = std::min(longestUid_, std::max(name.size(), rawName.size())); length > 0; --length) {
        for (const std::string* text : {&name, &rawName, &bare}) {
            const auto found = length <= text->size() ? byUid_.find(text->substr(text->size() - length)) : byUid_.end();
            if (found != byUid_.end()) {
                return found->second;
            }
        }
    }
    for (const std::string& part : {std::string(shortName(name)), bare}) {
        if (const auto found = byName_.find(part); found != byName_.end()) {
            return found->second;
        }
    }
    return {};
}

ElementList TraceMap::walk(const ElementList& start, bool backwards) const
{
    ElementList found;
    std::unordered_set<ElementIndex> seen;
    std::unordered_set<std::size_t> followed;
    const auto take = [&](const ElementList& elements) {
        std::ranges::copy_if(elements, std::back_inserter(found), [&](auto one) { return seen.insert(one).second; });
    };
    take(start);
    const LinksOfElements& next = backwards ? making_ : using_;
    for (std::size_t at = 0; at < found.size();) { // It grows meanwhile.
        const auto links = next.find(found[at++]);
        for (std::size_t index = 0; links != next.end() && index < links->second.size(); ++index) {
            if (const std::size_t link = links->second[index]; followed.insert(link).second) {
                take(backwards ? links_[link].from : links_[link].to);
            }
        }
    }
    return found;
}

std::optional<std::size_t> TraceMap::stepOf(ElementIndex element) const
{
    const auto found = making_.find(element);
    return found != making_.end() ? std::optional(links_[found->second.front()].step) : std::nullopt;
}

ElementList TraceMap::originsOf(const ElementList& elements) const
{
    ElementList origins = behind(elements);
    std::erase_if(origins, [this](ElementIndex element) { return making_.contains(element); });
    return origins;
}

ElementList TraceMap::takersOf(const ElementList& elements, const std::string& what) const
{
    ElementList origins = originsOf(elements);
    if (const auto types = attach.find(what); types != attach.end()) {
        for (ElementList chosen : {origins, behind(elements)}) {
            std::erase_if(chosen,
                          [&](auto one) { return std::ranges::count(types->second, elements_[one].type) == 0; });
            if (!chosen.empty()) {
                return chosen;
            }
        }
    }
    return origins;
}

ElementList TraceMap::withAncestors(const ElementList& elements) const
{
    ElementList found;
    std::unordered_set<ElementIndex> seen;
    for (ElementIndex element : elements) {
        for (; element != noElement && seen.insert(element).second; element = elements_[element].parent) {
            found.push_back(element);
        }
    }
    return found;
}

ElementIndex TraceMap::cycleOfLinks() const
{
    // Finishes each link whose sources are finished, and each element whose links are. What is left needs itself.
    std::vector<std::size_t> openSources(links_.size());
    std::ranges::transform(links_, openSources.begin(), [](const Link& link) { return link.from.size(); });
    std::vector<std::size_t> openLinks(elements_.size());
    ElementList finished;
    for (ElementIndex element = 0; element < elements_.size(); ++element) {
        openLinks[element] = making_.contains(element) ? making_.at(element).size() : 0;
        finished.insert(finished.end(), openLinks[element] == 0 ? 1 : 0, element);
    }
    for (std::size_t at = 0; at < finished.size(); ++at) {
        const auto users = using_.find(finished[at]);
        for (const std::size_t link : users != using_.end() ? users->second : std::vector<std::size_t>()) {
            if (--openSources[link] == 0) {
                std::ranges::copy_if(links_[link].to, std::back_inserter(finished),
                                     [&](ElementIndex made) { return --openLinks[made] == 0; });
            }
        }
    }
    if (finished.size() == elements_.size()) {
        return noElement;
    }
    // Going back from any that is left comes round to one that is on the cycle.
    const auto isOpen = [](const std::vector<std::size_t>& counts) {
        return [&counts](std::size_t index) { return counts[index] > 0; };
    };
    ElementIndex element = std::ranges::find_if(openLinks, std::identity()) - openLinks.begin();
    for (std::unordered_set<ElementIndex> seen; seen.insert(element).second;) {
        const Link& link = links_[*std::ranges::find_if(making_.at(element), isOpen(openSources))];
        element = *std::ranges::find_if(link.from, isOpen(openLinks));
    }
    return element;
}

ElementIndex TraceMap::cycleOfParents() const
{
    ElementList reachedFrom(elements_.size(), noElement);
    for (ElementIndex first = 0; first < elements_.size(); ++first) {
        ElementIndex element = first;
        for (; element != noElement && reachedFrom[element] == noElement; element = elements_[element].parent) {
            reachedFrom[element] = first;
        }
        if (element != noElement && reachedFrom[element] == first) {
            return element;
        }
    }
    return noElement;
}

std::string TraceMap::describe(ElementIndex element) const
{
    const Element& one = elements_.at(element);
    return fmt::format("{} \"{}\" ({})", one.type, one.name, one.id);
}

} // namespace warpline
