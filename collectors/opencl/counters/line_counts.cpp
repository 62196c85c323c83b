#include "collectors/opencl/counters/line_counts.h"

#include "collectors/opencl/counters/coalescing.h"

#include <cmath>
#include <map>
#include <numeric>

namespace warpline::collect::opencl {
namespace {

using wire::Counter;
using Numbers = std::vector<std::int64_t>;
using Lines = std::vector<wire::LineCounts>;

Numbers totalsOf(std::size_t outputs, const TwinOutput& output)
{
    Numbers totals(outputs);
    for (std::size_t row = 0; row < output.ownRows; ++row) {
        for (std::size_t index = 0; index < outputs; ++index) {
            totals[index] += static_cast<std::int64_t>(output.sums[(row * outputs) + index]);
        }
    }
    for (std::size_t index = 0; index < outputs; ++index) {
        const auto lanes =
            output.sums.subspan((output.ownRows * outputs) + (index * wire::sharedLanes), wire::sharedLanes);
        totals[index] += static_cast<std::int64_t>(std::reduce(lanes.begin(), lanes.end()));
    }
    return totals;
}

std::int64_t scaled(std::int64_t part, std::int64_t whole, std::int64_t seen)
{
    return std::llround(static_cast<double>(part) * static_cast<double>(whole) / static_cast<double>(seen));
}

void addDivergence(Lines& lines, const wire::TwinPlan& plan, const Numbers& totals, const Numbers& forms)
{
    std::map<std::int32_t, std::int64_t> evaluations;
    for (const auto& branch : plan.branches) {
        evaluations[branch.missed] += forms[branch.evaluations];
    }
    for (const auto& branch : plan.branches) {
        wire::LineCounts& line = lines[branch.place];
        const std::int64_t missed = forms[branch.evaluations] > 0 ? totals[branch.missed] : 0;
        const std::int64_t all = evaluations[branch.missed];
        if (line[Counter::Divergent] == wire::notCounted || (missed > 0 && missed >= all)) {
            line[Counter::Divergent] = wire::notCounted;
        } else {
            line[Counter::Divergent] +=
                missed == 0 ? totals[branch.divergent] : scaled(totals[branch.divergent], all, all - missed);
            line.divergentIsEstimate |= missed > 0 ? 1 : 0;
        }
    }
}

void addCoalescing(Lines& lines, const wire::TwinPlan& plan, const Numbers& forms, const TwinOutput& output)
{
    Numbers sampled(lines.size());
    Numbers mostWasted(lines.size(), -1);
    for (std::size_t index = 0; index < plan.accesses.size(); ++index) {
        const auto [place, form, bytes] = plan.accesses[index];
        const Coalescing seen = coalescingOf(plan, index, output.warpWidth, output.log);
        if (seen.accesses == 0) {
            continue;
        }
        const std::int64_t sectors = scaled(seen.sectors, forms[form], seen.accesses);
        const std::int64_t ideal = scaled(seen.idealSectors, forms[form], seen.accesses);
        sampled[place] += forms[form];
        lines[place][Counter::Sectors] += sectors;
        lines[place][Counter::IdealSectors] += ideal;
        if (sectors - ideal > mostWasted[place]) {
            mostWasted[place] = sectors - ideal;
            lines[place].strideBytes = seen.strideBytes;
        }
    }
    for (std::size_t place = 0; place < lines.size(); ++place) {
        wire::LineCounts& line = lines[place];
        const std::int64_t accesses = line[Counter::GlobalLoads] + line[Counter::GlobalStores];
        for (const Counter counter : {Counter::Sectors, Counter::IdealSectors}) {
            line[counter] = sampled[place] > 0 ? scaled(line[counter], accesses, sampled[place])
                            : accesses > 0     ? wire::notCounted
                                               : 0;
        }
    }
}

} // namespace

Lines lineCountsOf(const wire::TwinPlan& plan, const TwinOutput& output)
{
    const Numbers totals = totalsOf(plan.shape.outputs, output);
    Numbers forms;
    for (const auto& terms : plan.forms) {
        std::int64_t& value = forms.emplace_back();
        for (const auto [index, factor] : terms) {
            value += factor *
                     (index == wire::TwinPlan::workItems ? static_cast<std::int64_t>(output.workItems) : totals[index]);
        }
    }
    Lines lines;
    for (const auto [file, number] : plan.places) {
        wire::LineCounts& line =
            lines.emplace_back(wire::LineCounts{.file = file, .line = number, .strideBytes = wire::notCounted});
        line[Counter::Ticks] = plan.shape.hasClock ? 0 : wire::notCounted;
    }
    for (const auto [place, counter, form, factor] : plan.tallies) {
        wire::LineCounts& line = lines[place];
        line[counter] = counter == Counter::Executions ? std::max(line[counter], forms[form])
                                                       : line[counter] + (factor * forms[form]);
        if (counter == Counter::BranchTaken && !plan.shape.countsWarps) {
            line[Counter::Divergent] = wire::notCounted;
        }
    }
    addDivergence(lines, plan, totals, forms);
    addCoalescing(lines, plan, forms, output);
    return lines;
}

} // namespace warpline::collect::opencl
