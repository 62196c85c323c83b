#include "model/design/attribution.h"

#include "model/core/language.h"
#include "model/core/progress.h"
#include "model/core/units.h"
#include "model/design/outline.h"
#include "model/recording/range_query.h"
#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

/// Events of one name and call stack.
using Origin = std::pair<RowId, RowId>;

struct Sum {
    std::int64_t count = 0;
    Nanoseconds timeNs = 0;
    RowId firstEvent = INT64_MAX;

    void add(std::int64_t events, Nanoseconds durationNs, RowId event)
    {
        count += events;
        timeNs += durationNs;
        firstEvent = std::min(firstEvent, event);
    }
};
using Sums = std::map<Origin, Sum>;

class Attribution {
public:
    Attribution(Design& design, const Recording& recording, TimeRange range, std::int64_t mostRead)
        : design_(design), recording_(recording), database_(recording.database()), outline_(recording, design.map),
          range_(range), mostRead_(mostRead), hasMap_(design.source == Design::Source::TraceMap)
    {}

    void run()
    {
        Sums launches = sumsOf(EventKind::Launch);
        Sums transfers = sumsOf(EventKind::Transfer);
        std::erase_if(launches, [this](const auto& entry) { return placeByItself(entry.first, entry.second); });
        if (hasMap_ || !launches.empty()) {
            tree_.emplace(database_, mostRead_, [this](RowId name, RowId stack) {
                return !hasMap_ || !elementsOfRange({name, stack}).empty();
            });
            launchesWork_.resize(tree_->ranges().size());
            placeInRanges(EventKind::Launch, launches);
        }
        if (hasMap_) {
            placeInRanges(EventKind::Transfer, transfers);
            addHostTasks();
        }
        const bool hasPlaced = !design_.work.empty();
        for (const auto& [origin, sum] : launches) {
            const ElementIndex root = hasMap_ || hasPlaced ? outline_.unattributed() : noElement;
            addLaunches(origin, sum, {hasMap_ ? root : outline_.ofCode(root, origin.second)});
        }
        if (!hasMap_) {
            placeTransfers(transfers);
        }
        if (isCut_ || (tree_ && tree_->isCut())) {
            design_.note += (design_.note.empty() ? "" : " ") +
                            phrase("Only the first {0} events of each kind were matched to ranges. `warpline show "
                                   "design` reads them all.",
                                   formatCount(mostRead_));
        }
    }

private:
    Sums sumsOf(EventKind kind)
    {
        Sums sums;
        const Totals totals = totalsIn(database_, kind, range_);
        for (const auto& [key, total] : totals.entries()) {
            sums[{key.name, key.stack}].add(total.count, total.totalNs, total.firstEvent);
        }
        return sums;
    }

    void addLaunches(Origin origin, const Sum& sum, ElementList elements)
    {
        if (!hasMap_) {
            elements = {outline_.ofKernel(elements.front(), origin.first, origin.second)};
        }
        design_.work.push_back({EventKind::Launch,
                                origin.first,
                                origin.second,
                                sum.firstEvent,
                                std::move(elements),
                                {.launches = sum.count, .kernelNs = sum.timeNs}});
    }

    void addTransfers(Origin origin, const Sum& sum, ElementList elements)
    {
        design_.work.push_back({EventKind::Transfer,
                                origin.first,
                                origin.second,
                                sum.firstEvent,
                                std::move(elements),
                                {.transfers = sum.count, .transferNs = sum.timeNs}});
    }

    /// By its name, or by the module on its call stack.
    bool placeByItself(Origin origin, const Sum& sum)
    {
        ElementList elements;
        if (hasMap_) {
            const auto [known, isNew] = elementsOfKernels_.try_emplace(origin.first);
            if (isNew) {
                const auto raw = database_.integer("SELECT raw_name FROM kernel WHERE name = ?", origin.first);
                known->second =
                    design_.map.elementsNamed(recording_.name(origin.first), recording_.name(raw.value_or(0)));
            }
            elements = known->second;
        } else if (const ElementIndex scope = outline_.ofScope(origin.second); scope != noElement) {
            design_.source = Design::Source::Modules;
            elements = {scope};
        }
        if (!elements.empty()) {
            addLaunches(origin, sum, elements);
        }
        return !elements.empty();
    }

    const ElementList& elementsOfRange(Origin origin)
    {
        const auto [known, isNew] = elementsOfRanges_.try_emplace(origin);
        if (isNew) {
            const std::string id = elementIdOf(database_, origin.second);
            const ElementIndex element = id.empty() ? noElement : design_.map.find(id);
            known->second = element != noElement ? ElementList{element}
                                                 : design_.map.elementsNamed(recording_.name(origin.first), "");
        }
        return known->second;
    }

    ElementList elementsOf(std::size_t range)
    {
        const RangeTree::Range& one = tree_->ranges()[range];
        return hasMap_ ? elementsOfRange({one.name, one.stack}) : ElementList{outline_.ofRange(*tree_, range)};
    }

    /// Takes what was called within a range out of `rest`.
    void placeInRanges(EventKind kind, Sums& rest)
    {
        if (!tree_ || tree_->ranges().empty()) {
            return;
        }
        std::map<std::pair<Origin, ElementList>, Sum> placed;
        const std::int64_t count = countIn(database_, kind, range_);
        isCut_ = isCut_ || count > mostRead_;
        Query rows =
            database_.query(fmt::format("SELECT e.id, e.name, e.stack, e.duration_ns, c.lane, c.start_ns FROM {} e "
                                        "LEFT JOIN call c ON c.id = e.call WHERE {} LIMIT ?",
                                        tableOf(kind), rowsInSql(database_, kind, range_, "e")),
                            mostRead_);
        for (std::int64_t read = 0; rows.next(); reportProgress(++read, std::min(count, mostRead_))) {
            const std::size_t range = tree_->at(rows.integer(4), rows.integer(5));
            if (range == RangeTree::none) {
                continue;
            }
            for (std::size_t above = range; above != RangeTree::none && !launchesWork_[above];
                 above = tree_->ranges()[above].parent) {
                launchesWork_[above] = true;
            }
            if (const auto sum = rest.find({rows.integer(1), rows.integer(2)}); sum != rest.end()) {
                sum->second.add(-1, -rows.integer(3), INT64_MAX);
                placed[{sum->first, elementsOf(range)}].add(1, rows.integer(3), rows.integer(0));
            }
        }
        std::erase_if(rest, [](const auto& entry) { return entry.second.count <= 0; });
        for (const auto& [key, sum] : placed) {
            kind == EventKind::Launch ? addLaunches(key.first, sum, key.second)
                                      : addTransfers(key.first, sum, key.second);
        }
        if (kind == EventKind::Launch && !placed.empty() && design_.source == Design::Source::Code) {
            design_.source = Design::Source::Ranges;
        }
    }

    /// A range of the map that gives no work to a device is a task on the host. Those within it are not counted again.
    void addHostTasks()
    {
        const auto& ranges = tree_->ranges();
        const auto isTask = [&](std::size_t index) {
            return index != RangeTree::none && !launchesWork_[index] && ranges[index].endNs != INT64_MAX &&
                   ranges[index].startNs >= range_.fromNs && ranges[index].startNs < range_.toNs;
        };
        Sums tasks;
        for (std::size_t index = 0; index < ranges.size(); ++index) {
            const RangeTree::Range& task = ranges[index];
            if (!isTask(index)) {
                continue;
            }
            tasks[{task.name, task.stack}].add(1, task.endNs - task.startNs, task.id);
            if (isTask(task.parent)) {
                const RangeTree::Range& outer = ranges[task.parent];
                tasks[{outer.name, outer.stack}].add(0, task.startNs - std::min(task.endNs, outer.endNs), outer.id);
            }
        }
        for (const auto& [origin, sum] : tasks) {
            design_.work.push_back({EventKind::Range,
                                    origin.first,
                                    origin.second,
                                    sum.firstEvent,
                                    elementsOfRange(origin),
                                    {.hostRuns = sum.count, .hostNs = std::max<Nanoseconds>(sum.timeNs, 0)}});
        }
    }

    /// In a design that was made up, a copy adds no element: it goes to the nearest that launched something.
    void placeTransfers(Sums& transfers)
    {
        const std::size_t launching = design_.map.elements().size();
        const std::size_t firstTransfer = design_.work.size();
        std::erase_if(transfers, [this](const auto& entry) {
            const ElementIndex scope = outline_.ofScope(entry.first.second);
            if (scope != noElement) {
                addTransfers(entry.first, entry.second, {scope});
            }
            return scope != noElement;
        });
        placeInRanges(EventKind::Transfer, transfers);
        for (const auto& [origin, sum] : transfers) {
            const ElementIndex root = design_.source != Design::Source::Code ? outline_.unattributed() : noElement;
            addTransfers(origin, sum, {outline_.ofCode(root, origin.second)});
        }
        for (DesignWork& work : std::span(design_.work).subspan(firstTransfer)) {
            for (ElementIndex& element = work.elements.front(); element != noElement && element >= launching;) {
                element = design_.map[element].parent;
            }
        }
        std::erase_if(design_.work, [](const DesignWork& work) { return work.elements.front() == noElement; });
    }

    Design& design_;
    const Recording& recording_;
    Database& database_;
    Outline outline_;
    TimeRange range_;
    std::int64_t mostRead_;
    bool hasMap_;
    bool isCut_ = false;
    std::optional<RangeTree> tree_;
    std::vector<bool> launchesWork_; ///< By range: a launch or a copy was made within it.
    std::map<RowId, ElementList> elementsOfKernels_;
    std::map<Origin, ElementList> elementsOfRanges_;
};

} // namespace

void attributeWork(Design& design, const Recording& recording, TimeRange range, std::int64_t mostRead)
{
    Attribution(design, recording, range, mostRead).run();
}

} // namespace warpline
