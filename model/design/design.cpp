#include "model/design/design.h"

#include "model/design/attribution.h"
#include "model/design/stored_map.h"
#include "model/recording/range_query.h"
#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

void addUp(Design& design)
{
    const TraceMap& map = design.map;
    design.taken.resize(map.elements().size());
    design.reached.resize(map.elements().size());
    std::map<ElementList, Measure> sums;
    for (const DesignWork& work : design.work) {
        sums[work.elements] += work.measure;
        design.whole += work.measure;
    }
    for (const auto& [elements, measure] : sums) {
        for (const ElementIndex element : map.withAncestors(map.takersOf(elements, "time"))) {
            design.taken[element] += measure;
        }
        for (const ElementIndex element : map.withAncestors(map.behind(elements))) {
            design.reached[element] += measure;
        }
    }
}

void readChange(Design& design, Database& database)
{
    design.change = database.text("SELECT summary FROM design_change").value_or("");
    for (Query rows = database.query("SELECT element, total_ns, transfer_ns FROM design_before"); rows.next();) {
        if (const ElementIndex element = design.map.find(rows.text(0)); element != noElement) {
            design.before[element] = {rows.integer(1), rows.integer(2)};
        }
    }
}

} // namespace

Measure& Measure::operator+=(const Measure& other)
{
    launches += other.launches;
    kernelNs += other.kernelNs;
    hostRuns += other.hostRuns;
    hostNs += other.hostNs;
    transfers += other.transfers;
    transferNs += other.transferNs;
    return *this;
}

const DesignWork* Design::find(EventKind kind, RowId name, RowId stack) const
{
    const DesignWork* named = nullptr;
    for (const DesignWork& one : work) {
        if (one.kind == kind && one.name == name) {
            if (one.stack == stack) {
                return &one;
            }
            named = named != nullptr ? named : &one;
        }
    }
    return named;
}

std::vector<const DesignWork*> Design::workOf(ElementIndex element) const
{
    ElementList inside;
    for (ElementIndex index = 0; index < map.elements().size(); ++index) {
        ElementIndex above = index;
        while (above != noElement && above != element) {
            above = map[above].parent;
        }
        inside.insert(inside.end(), above == element ? 1 : 0, index);
    }
    std::vector<bool> isAhead(map.elements().size());
    for (const ElementIndex made : map.ahead(inside)) {
        isAhead[made] = true;
    }
    std::vector<const DesignWork*> found;
    for (const DesignWork& one : work) {
        if (std::ranges::any_of(one.elements, [&isAhead](ElementIndex made) -> bool { return isAhead[made]; })) {
            found.push_back(&one);
        }
    }
    return found;
}

Design designOf(const Recording& recording, TimeRange range, std::optional<std::int64_t> mostRead)
{
    Design design;
    if (auto file = storedTraceMap(recording)) {
        design.note = file->isStale ? file->staleWarning() : "";
        design.isStale = file->isStale;
        design.source = Design::Source::TraceMap;
        design.map = std::move(file->map);
        design.mapPath = file->path;
    }
    attributeWork(design, recording, range, mostRead.value_or(INT64_MAX));
    std::ranges::stable_sort(design.work, std::greater(),
                             [](const DesignWork& one) { return one.measure.totalNs() + one.measure.transferNs; });
    addUp(design);
    if (range == TimeRange()) {
        readChange(design, recording.database());
    }
    return design;
}

ElementList inTreeOrder(const Design& design, const std::function<bool(ElementIndex)>& isListed)
{
    std::unordered_map<ElementIndex, ElementList> children;
    for (ElementIndex element = 0; element < design.map.elements().size(); ++element) {
        if (isListed(element)) {
            children[design.map[element].parent].push_back(element);
        }
    }
    ElementList ordered;
    for (ElementList waiting{noElement}; !waiting.empty();) {
        ordered.push_back(waiting.back());
        waiting.pop_back();
        ElementList& next = children[ordered.back()];
        std::ranges::stable_sort(next, std::greater(), [&design](ElementIndex one) {
            return std::pair(design.taken[one].totalNs(), design.reached[one].totalNs());
        });
        waiting.insert(waiting.end(), next.rbegin(), next.rend());
    }
    return {ordered.begin() + 1, ordered.end()};
}

const DesignWork* workNear(const Design& design, const Recording& recording, EventKind kind, RowId event)
{
    constexpr std::int64_t hostToDevice = 1;
    Database& database = recording.database();
    Query row = database.query(fmt::format("SELECT name, stack, start_ns, {} FROM {} WHERE id = ?",
                                           kind == EventKind::Transfer ? "direction" : "0", tableOf(kind)),
                               event);
    if (!row.next()) {
        return nullptr;
    }
    const DesignWork* own = design.find(kind, row.integer(0), row.integer(1));
    if (own != nullptr && (kind != EventKind::Transfer || own->stack == row.integer(1))) {
        return own;
    }
    std::array searches{RowSearch{.range = {.toNs = row.integer(2)}, .order = Order::Latest},
                        RowSearch{.range = {.fromNs = row.integer(2)}}};
    if (row.integer(3) == hostToDevice) {
        std::swap(searches[0], searches[1]);
    }
    for (const RowSearch& search : searches) {
        if (const auto launches = firstRows(database, EventKind::Launch, search); !launches.empty()) {
            return design.find(EventKind::Launch, launches[0].name, launches[0].stack);
        }
    }
    return nullptr;
}

} // namespace warpline
