#include "views/traceability/shown_design.h"

#include "model/core/function_name.h"
#include "model/core/terms.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <QCoreApplication>
#include <cmath>

namespace warpline {

ShownDesign::ShownDesign(const Recording& recording, TimeRange range, std::int64_t mostRead)
    : design(designOf(recording, range, mostRead))
{
    const TraceMap& map = design.map;
    hasTasks = std::ranges::count(map.elements(), Role::Task, &Element::role) > 0;
    ElementList wanted;
    for (ElementIndex element = 0; element < map.elements().size(); ++element) {
        const bool isOfDesign = hasTasks ? map[element].role == Role::Task : !map.stepOf(element);
        wanted.insert(wanted.end(), isOfDesign || !design.taken[element].isEmpty() ? 1 : 0, element);
    }
    isListed_.resize(map.elements().size());
    for (const ElementIndex element : map.withAncestors(wanted)) {
        isListed_[element] = true;
        children_[map[element].parent].push_back(element);
    }
    for (auto& [parent, children] : children_) {
        std::ranges::sort(children, {}, [this, &map](ElementIndex one) {
            return std::tuple(map[one].role != Role::Task, -design.measureOf(one).totalNs(),
                              design.taken[one].isEmpty(), one);
        });
    }
    for (const DesignWork& work : design.work) {
        if (!names.contains(work.name)) {
            names[work.name] = recording.name(work.name);
        }
        if (Query site =
                recording.database().query("SELECT file, line FROM stack WHERE id = ? AND file > 0", work.stack);
            site.next()) {
            sites[work.stack] = {site.integer(0), static_cast<int>(site.integer(1))};
        }
    }
    for (Query rows = recording.database().query("SELECT path, id FROM source_file"); rows.next();) {
        files[rows.text(0)] = rows.integer(1);
    }
}

const ElementList& ShownDesign::childrenOf(ElementIndex element) const
{
    static const ElementList none;
    const auto found = children_.find(element);
    return found != children_.end() ? found->second : none;
}

void ShownDesign::attach(const std::vector<Advice>& advice)
{
    const TraceMap& map = design.map;
    adviceOn.clear();
    for (int index = 0; index < std::ssize(advice); ++index) {
        ElementList takers;
        for (const std::string& id : advice[index].elements) {
            takers.insert(takers.end(), map.find(id) != noElement ? 1 : 0, map.find(id));
        }
        std::ranges::copy_if(map.ahead(takers), std::back_inserter(takers),
                             [&map](ElementIndex one) { return map[one].role == Role::Task; });
        for (const ElementIndex element : map.withAncestors(takers)) {
            adviceOn[element].push_back(index);
        }
    }
}

double ShownDesign::shareOf(ElementIndex element) const
{
    return static_cast<double>(design.measureOf(element).totalNs()) /
           static_cast<double>(std::max<Nanoseconds>(design.whole.totalNs(), 1));
}

QColor ShownDesign::heatOf(ElementIndex element) const
{
    const QColor hot = theme().dark ? QColor(0xc2, 0x4e, 0x1c) : QColor(0xff, 0x9a, 0x52);
    return blend(hot, theme().raised, 0.85F * static_cast<float>(std::sqrt(shareOf(element))));
}

QString ShownDesign::nameOf(ElementIndex element) const
{
    const Element& one = design.map[element];
    return label(one.name.empty() ? one.id : one.type == "Kernel" ? std::string(shortName(one.name)) : one.name);
}

QString ShownDesign::typeOf(ElementIndex element) const
{
    return label(translatedTerm(design.map[element].type));
}

QString ShownDesign::timeOf(ElementIndex element) const
{
    const Measure& measure = design.measureOf(element);
    const auto before = design.before.find(element);
    if (measure.launches + measure.hostRuns == 0) {
        return measure.transfers > 0 ? durationText(measure.transferNs) : QString();
    }
    return (before != design.before.end() ? durationText(before->second.totalNs) + " → " : QString()) +
           durationText(measure.totalNs());
}

QString ShownDesign::tooltipOf(ElementIndex element) const
{
    const Measure& measure = design.measureOf(element);
    QStringList lines{nameOf(element) + " : " + typeOf(element), label(design.map[element].detail)};
    for (const auto& [pattern, count, timeNs] :
         {std::tuple(QCoreApplication::translate("Design", "Launches: %1, in %2"), measure.launches, measure.kernelNs),
          std::tuple(QCoreApplication::translate("Design", "Runs on the host: %1, in %2"), measure.hostRuns,
                     measure.hostNs),
          std::tuple(QCoreApplication::translate("Design", "Copies: %1, in %2"), measure.transfers,
                     measure.transferNs)}) {
        lines << (count > 0 ? pattern.arg(countText(count), durationText(timeNs)) : QString());
    }
    lines.removeAll(QString());
    return plainTooltip(lines.join('\n'));
}

ElementIndex ShownDesign::nearestListed(ElementIndex element) const
{
    const TraceMap& map = design.map;
    for (const ElementList& candidates : {map.behind({element}), map.ahead({element}), map.withAncestors({element})}) {
        const auto found =
            std::ranges::find_if(candidates, [this](ElementIndex one) -> bool { return isListed_[one]; });
        if (found != candidates.end()) {
            return *found;
        }
    }
    return noElement;
}

} // namespace warpline
