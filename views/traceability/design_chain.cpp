#include "views/traceability/design_chain.h"

#include "model/core/function_name.h"
#include "model/core/terms.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/translation.h"

#include <set>

namespace warpline {
namespace {

constexpr std::size_t mostElements = 200;
constexpr std::size_t mostLines = 12;
constexpr std::size_t mostWork = 30;
constexpr std::size_t mostHints = 3;

/// In the order of the steps. A design that has none is a path from its root.
ElementList chainThrough(const TraceMap& map, ElementIndex element)
{
    ElementList chain = map.steps.empty() ? map.withAncestors({element}) : map.behind({element});
    if (map.steps.empty()) {
        std::ranges::reverse(chain);
    }
    const ElementList ahead = map.ahead({element});
    chain.insert(chain.end(), ahead.begin() + 1, ahead.end());
    chain.resize(std::min(chain.size(), mostElements));
    std::ranges::stable_sort(chain, {}, [&map](ElementIndex one) { return map.stepOf(one); });
    return chain;
}

} // namespace

DesignChain::DesignChain(Document& document, const ShownDesign& shown)
    : EntryList("designChain", tr("Chain from the design to the launches"), Style::DetailBeside), document_(document),
      shown_(shown)
{}

void DesignChain::addHints(std::vector<Entry>& entries, ElementIndex element)
{
    const auto& advice = document_.advice().findings().advice;
    const auto own = shown_.adviceOn.find(shown_.adviceOn.contains(element) ? element : shown_.nearestListed(element));
    for (const int index : own != shown_.adviceOn.end() ? own->second : std::vector<int>()) {
        if (index < std::ssize(advice) && entries.size() < mostHints) {
            entries.push_back({translated(std::span(advice[index].change).first(1)), tr("Hint"),
                               [this, index] { emit adviceWanted(index); }, theme().warning});
        }
    }
}

void DesignChain::addLines(std::vector<Entry>& entries, const ElementList& elements,
                           const std::vector<const DesignWork*>& work)
{
    std::vector<std::pair<RowId, int>> lines;
    for (const ElementIndex element : elements) {
        const Element& one = shown_.design.map[element];
        const bool isInModel = one.file == shown_.design.map.model && element != elements.front();
        if (const auto file = shown_.files.find(shown_.design.resolve(one.file));
            file != shown_.files.end() && one.line > 0 && !isInModel) {
            lines.emplace_back(file->second, one.line);
        }
    }
    for (const DesignWork* one : work) {
        if (const auto site = shown_.sites.find(one->stack);
            site != shown_.sites.end() && one->kind != EventKind::Range) {
            lines.push_back(site->second);
        }
    }
    std::set<std::pair<RowId, int>> seen;
    for (const auto& [file, line] : lines) {
        const auto path = std::ranges::find(shown_.files, file, [](const auto& entry) { return entry.second; });
        if (seen.size() < mostLines && path != shown_.files.end() && seen.emplace(file, line).second) {
            const auto show = [this, subject = Subject::sourceLine(file, line)] {
                document_.selection().select(subject, this);
                emit sourceWanted();
            };
            entries.push_back({label(Path(path->first).filename().string()) + ':' + QString::number(line),
                               tr("Source line"), show, theme().faintText});
        }
    }
}

void DesignChain::addWork(std::vector<Entry>& entries, const std::vector<const DesignWork*>& work)
{
    for (const DesignWork* one : std::span(work).first(std::min(work.size(), mostWork))) {
        const Measure& measure = one->measure;
        const std::string& name = shown_.names.at(one->name);
        entries.push_back(
            {countText(measure.launches + measure.hostRuns + measure.transfers) + " × " +
                 label(one->kind == EventKind::Transfer ? translatedTerm(name) : std::string(shortName(name))),
             durationText(measure.totalNs() + measure.transferNs),
             [this, subject = Subject::event(one->kind, one->firstEvent)] {
                 document_.selection().select(subject, this);
             },
             document_.colourOf(one->kind, one->name)});
    }
}

void DesignChain::setCurrent(ElementIndex element)
{
    std::vector<Entry> entries;
    int row = -1;
    if (element != noElement) {
        const TraceMap& map = shown_.design.map;
        addHints(entries, element);
        ElementList chain = chainThrough(map, element);
        for (const ElementIndex one : chain) {
            row = one == element ? static_cast<int>(entries.size()) : row;
            const auto step = map.stepOf(one);
            entries.push_back({shown_.nameOf(one) + " : " + shown_.typeOf(one),
                               step                ? label(map.steps.at(*step))
                               : map.steps.empty() ? shown_.timeOf(one)
                                                   : tr("Design"),
                               [this, one] { emit chosen(one); },
                               step ? blend(theme().accent, theme().base, 0.45F) : theme().accent});
        }
        const auto work = shown_.design.workOf(element);
        chain.insert(chain.begin(), element);
        addLines(entries, chain, work);
        addWork(entries, work);
    }
    display(std::move(entries), tr("Choose an element, a kernel or a launch to see the chain between them."));
    setCurrentRow(row);
}

} // namespace warpline
