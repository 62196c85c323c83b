// The table of host functions and lines by the CPU time that samples found in them.
#include "model/analysis/call_tree.h"
#include "model/analysis/owner_totals.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <set>

namespace warpline {
namespace {

struct Spot {
    std::string function;
    std::string module;
    Nanoseconds selfNs = 0;
    Nanoseconds totalNs = 0;
    std::int64_t samples = 0;
    std::map<std::pair<RowId, std::int64_t>, std::pair<Nanoseconds, Nanoseconds>> lines; ///< Their own time, and all.
    std::map<std::string, std::int64_t> counters;
};

class Spots {
public:
    Spots(const Recording& recording, bool byLine) : stacks(recording), byLine_(byLine) {}

    /// The frame that takes a sample as its own. An inlined library function's time is its caller's.
    std::optional<std::size_t> ownFrame(RowId stack)
    {
        const auto& [frames, site] = stacks.stack(stack);
        const auto physical =
            static_cast<std::size_t>(std::ranges::find(frames, false, &StackFrame::isInlined) - frames.begin());
        if (physical == frames.size()) {
            return std::nullopt;
        }
        return byLine_ && site && *site < physical ? *site : physical;
    }

    Spot& of(const StackFrame& frame)
    {
        Spot& spot = all[{frame.function, frame.module, byLine_ ? frame.file : 0, byLine_ ? frame.line : 0}];
        if (spot.function.empty()) {
            spot.function = stacks.titleOf(frame);
            spot.module = stacks.name(frame.module);
        }
        return spot;
    }

    void add(const OwnerTotal& total)
    {
        const auto own = ownFrame(total.stack);
        const auto& frames = stacks.stack(total.stack).frames;
        std::set<const Spot*> seen; // Recursion counts once.
        for (std::size_t position = own.value_or(frames.size()); position < frames.size(); ++position) {
            const StackFrame& frame = frames[position];
            const bool isOwn = position == own;
            if (isOwn || ((byLine_ || !frame.isInlined) && !stacks.isWarplines(frame))) {
                Spot& spot = of(frame);
                spot.totalNs += seen.insert(&spot).second ? total.totalNs : 0;
                spot.selfNs += isOwn ? total.totalNs : 0;
                spot.samples += isOwn ? total.count : 0;
                auto& [selfNs, totalNs] = spot.lines[{frame.file, frame.line}];
                selfNs += isOwn ? total.totalNs : 0;
                totalNs += total.totalNs;
            }
        }
    }

    /// Other tools' profiles have functions as call paths.
    void add(const CallTree& tree)
    {
        std::vector<RowId> above;
        tree.forEach([&](const CallPath& path, std::size_t depth) {
            above.resize(depth);
            if (path.kind <= WalkedKind::Call && !isProfilersOwn(path.title)) {
                Spot& spot = of({.function = path.name, .file = path.fileRow, .line = path.line});
                spot.selfNs += std::max<Nanoseconds>(path.whole.selfNs, 0);
                spot.totalNs +=
                    std::ranges::count(above, path.name) == 0 ? std::max<Nanoseconds>(path.whole.totalNs, 0) : 0;
                spot.lines[{path.fileRow, path.line}];
            }
            above.push_back(path.name);
        });
    }

    StackReader stacks;
    std::map<std::tuple<RowId, RowId, RowId, std::int64_t>, Spot> all;

private:
    bool byLine_;
};

std::vector<Column> counterColumns(const Recording& recording, Spots& spots)
{
    const std::map<std::string, std::string> titles{{"cycles", phrase("Cycles")},
                                                    {"instructions", phrase("Instructions")},
                                                    {"cache_misses", phrase("Cache misses")},
                                                    {"branch_misses", phrase("Branch misses")},
                                                    {"page_faults", phrase("Page faults")}};
    std::vector<Column> columns;
    for (Query rows = recording.database().query("SELECT counter, stack, sum(value) FROM counter_total GROUP BY 1, 2");
         rows.next();) {
        const auto title = titles.find(rows.text(0));
        if (const auto own = spots.ownFrame(rows.integer(1)); own && title != titles.end()) {
            spots.of(spots.stacks.stack(rows.integer(1)).frames[*own]).counters[title->first] += rows.integer(2);
            if (columns.empty() || columns.back().key != title->first) {
                columns.push_back({title->first, title->second, Unit::Count});
            }
        }
    }
    return columns;
}

} // namespace

Table hotspotsTable(const Recording& recording, const Filter& filter)
{
    Spots spots(recording, filter.by == Grouping::Line);
    bool isCut = false;
    const bool isImported = !recording.facts().importedFrom.empty();
    if (isImported) {
        const CallTree tree = callTreeOf(recording, filter.range, filter.mostRead.value_or(INT64_MAX));
        isCut = tree.isCut;
        spots.add(tree);
    }
    for (const OwnerTotal& total : ownerTotalsOf(recording, EventKind::Sample, filter, isCut)) {
        spots.add(total);
    }
    const auto counters = filter.limitsTime() ? std::vector<Column>() : counterColumns(recording, spots);
    Table table{.columns = {{"function", phrase("Function"), isImported ? Unit::Text : Unit::Kernel},
                            {"share", phrase("Share"), Unit::Share},
                            {"self_ns", phrase("Self"), Unit::Duration},
                            {"total_ns", phrase("Total"), Unit::Duration},
                            {"samples", "", Unit::Count, Audience::Programs},
                            {"module", "", Unit::Text, Audience::Programs}}};
    addSiteColumns(table.columns, filter.by == Grouping::Line ? phrase("Line") : phrase("Hottest line"));
    table.columns.insert(table.columns.end(), counters.begin(), counters.end());
    std::vector<Spot*> ordered;
    Nanoseconds wholeNs = 0;
    for (auto& [key, spot] : spots.all) {
        ordered.insert(ordered.end(), spot.lines.empty() ? 0 : 1, &spot);
        wholeNs += spot.selfNs;
    }
    std::ranges::stable_sort(ordered, std::greater(),
                             [](const Spot* spot) { return std::pair(spot->selfNs, spot->totalNs); });
    for (Spot* spot : ordered) {
        const auto [file, line] =
            std::ranges::max_element(spot->lines, {}, [](const auto& entry) { return entry.second; })->first;
        const Cell path = file != 0 ? Cell(spots.stacks.path(file)) : Cell();
        const Cell number = line > 0 ? Cell(line) : Cell();
        Row& row = table.rows.emplace_back(
            Row{{spot->function,
                 wholeNs > 0 ? Cell(static_cast<double>(spot->selfNs) / static_cast<double>(wholeNs)) : Cell(),
                 spot->selfNs, spot->totalNs, isImported ? Cell() : spot->samples,
                 spot->module.empty() ? Cell() : spot->module, siteCell(path, number), path, number},
                line > 0 ? Subject::sourceLine(file, static_cast<int>(line)) : Subject()});
        for (const Column& counter : counters) {
            row.cells.emplace_back(spot->counters[counter.key]);
        }
    }
    if (!table.rows.empty() && (isCut || !isImported)) {
        table.note =
            isCut ? cutNote(filter) : phrase("These are estimates from samples of CPU time outside the kernel.");
    }
    keepTop(table, filter);
    return table;
}

} // namespace warpline
