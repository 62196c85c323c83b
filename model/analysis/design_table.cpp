// The table of a design's elements.
#include "model/analysis/counters/counted_kernels.h"
#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/design/design.h"

#include <algorithm>
#include <cmath>

namespace warpline {
namespace {

std::vector<Column> columnsFor(const Design& design)
{
    const auto shownIf = [](bool isShown) { return isShown ? Audience::All : Audience::Programs; };
    const Audience before = shownIf(!design.before.empty());
    std::vector<Column> columns{{"tree", phrase("Element"), Unit::Text, Audience::People},
                                {"element", "", Unit::Text, Audience::Programs},
                                {"type", phrase("Type"), Unit::Term},
                                {"name", "", Unit::Text, Audience::Programs},
                                {"share", phrase("Share"), Unit::Share},
                                {"before_ns", phrase("Before"), Unit::Duration, before},
                                {"total_ns", phrase("Total"), Unit::Duration},
                                {"launches", phrase("Launches"), Unit::Count},
                                {"host_ns", phrase("On the host"), Unit::Duration, shownIf(design.whole.hostRuns > 0)},
                                {"transfer_before_ns", phrase("Copies before"), Unit::Duration, before},
                                {"transfer_ns", phrase("Copies"), Unit::Duration,
                                 shownIf(design.whole.transfers > 0 || !design.before.empty())},
                                {"detail", phrase("Detail")},
                                {"parent", "", Unit::Text, Audience::Programs},
                                {"file", "", Unit::Text, Audience::Programs},
                                {"line", "", Unit::Index, Audience::Programs}};
    return columns;
}

Cell textOrUnknown(const std::string& text)
{
    return text.empty() ? Cell() : text;
}

/// By element: FLOPs, global bytes and divergent branches, from the means of each kernel's counted launches.
void addCounters(Table& table, const ElementList& listed, const Design& design, const Recording& recording)
{
    std::map<RowId, std::pair<Counts, std::int64_t>> kernels;
    for (const CountedKernel& kernel : countedKernels(recording)) {
        kernels[kernel.name].first += kernel.total;
        kernels[kernel.name].second += kernel.launches;
    }
    // What has an uncounted kernel in it is unknown, which NaN carries through the sums.
    std::map<ElementIndex, std::array<double, 3>> sums;
    for (const DesignWork& work : design.work) {
        if (kernels.empty() || work.kind != EventKind::Launch) {
            continue;
        }
        const auto& [counts, launches] = kernels[work.name];
        const std::array values{counts.flops(), counts.globalBytes(), counts[Counter::Divergent]};
        for (const ElementIndex element : design.map.withAncestors(design.map.takersOf(work.elements, "time"))) {
            for (std::size_t index = 0; index < values.size(); ++index) {
                sums[element].at(index) += launches == 0 || values.at(index) == unknown
                                               ? NAN
                                               : static_cast<double>(values.at(index)) *
                                                     static_cast<double>(work.measure.launches) /
                                                     static_cast<double>(launches);
            }
        }
    }
    const Audience audience = kernels.empty() ? Audience::Programs : Audience::All;
    table.columns.insert(table.columns.end(), {{"flops", phrase("FLOPs ≈"), Unit::Count, audience},
                                               {"global_bytes", phrase("Global memory ≈"), Unit::Bytes, audience},
                                               {"divergent", phrase("Divergent ≈"), Unit::Count, audience}});
    for (std::size_t row = 0; row < listed.size(); ++row) {
        const auto found = sums.find(listed[row]);
        for (std::size_t index = 0; index < 3; ++index) {
            Cell& cell = table.rows[row].cells.emplace_back();
            if (found != sums.end() && !std::isnan(found->second.at(index))) {
                cell = std::int64_t{std::llround(found->second.at(index))};
            }
        }
    }
}

Row rowOf(const Design& design, ElementIndex index)
{
    const Element& element = design.map[index];
    const Measure& measure = design.taken[index];
    const std::size_t depth = design.map.withAncestors({index}).size() - 1;
    const auto before = design.before.find(index);
    const bool wasMeasured = before != design.before.end();
    const Nanoseconds wholeNs = design.whole.totalNs();
    return {
        {std::string(2 * depth, ' ') + std::string(element.type == "Kernel" ? shortName(element.name) : element.name),
         element.id, element.type, element.name,
         wholeNs > 0 ? static_cast<double>(measure.totalNs()) / static_cast<double>(wholeNs) : Cell(),
         wasMeasured ? before->second.totalNs : Cell(), measure.totalNs(), measure.launches, measure.hostNs,
         wasMeasured ? before->second.transferNs : Cell(), measure.transferNs, element.detail,
         element.parent != noElement ? design.map[element.parent].id : Cell(),
         textOrUnknown(element.file.empty() ? "" : design.resolve(element.file).string()),
         element.line > 0 ? std::int64_t{element.line} : Cell()}};
}

} // namespace

Table designTable(const Recording& recording, const Filter& filter)
{
    const Design design = designOf(recording, filter.range, filter.mostRead);
    ElementList listed = inTreeOrder(design, [&design](ElementIndex one) { return !design.taken[one].isEmpty(); });
    Table table{.columns = columnsFor(design), .note = design.note};
    if (filter.top && std::ssize(listed) > *filter.top) {
        // The roots and then the longest, among which a parent always comes before its children.
        ElementList kept = listed;
        std::ranges::stable_sort(kept, std::greater(), [&design](ElementIndex one) {
            return std::pair(design.map[one].parent == noElement, design.taken[one].totalNs());
        });
        kept.resize(static_cast<std::size_t>(*filter.top));
        std::ranges::sort(kept);
        std::erase_if(listed, [&kept](ElementIndex one) { return !std::ranges::binary_search(kept, one); });
        table.hasMoreRows = true;
    }
    for (const ElementIndex element : listed) {
        table.rows.push_back(rowOf(design, element));
    }
    addCounters(table, listed, design, recording);
    if (!design.before.empty()) {
        table.note +=
            (table.note.empty() ? "" : " ") + phrase("“Before” is the run before this change: {0}", design.change);
    }
    return table;
}

} // namespace warpline
