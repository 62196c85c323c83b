// warpline show: prints one of a recording's tables.
#include "app/cli/command.h"
#include "app/cli/terminal_progress.h"
#include "model/analysis/analysis.h"
#include "model/analysis/counters/annotated_source.h"
#include "model/core/table_output.h"

#include <algorithm>
#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {
namespace {

constexpr std::int64_t rowsForPeople = 100;

// In the order of Grouping, from its second on, and of Order.
const std::vector<std::string> groupingNames{"line", "device", "event"};
const std::vector<std::string> orderNames{"earliest", "latest", "longest", "shortest"};

class Show : public Command {
public:
    [[nodiscard]] std::string name() const override { return "show"; }
    [[nodiscard]] std::string summary() const override { return "Print a table from a recording"; }

    [[nodiscard]] std::string footer() const override
    {
        std::string text = "Tables:";
        for (const Analysis& analysis : allAnalyses()) {
            text += fmt::format("\n  {:<15}{}", analysis.name, analysis.description);
        }
        return text;
    }

    std::vector<Option> options() override
    {
        std::vector<std::string> tables;
        for (const Analysis& analysis : allAnalyses()) {
            tables.emplace_back(analysis.name);
        }
        return {
            {"TABLE", &table_, "", "One of the tables below", true, {}, tables},
            {"FILE", &file_, "",
             fileOption(file_).help}, // run() asks for it, and can tell which of the two is missing.
            formatOption(format_),
            {"--from", &from_, "S", "Only events that start this many seconds into the run, or later"},
            {"--to", &to_, "S", "Only events that start before this"},
            {"--top", &top_, "N", "Only the first N rows (text has 100 by default)"},
            {"--match", &match_, "TEXT", "Only rows that have this text, in either case"},
            {"--by", &by_, "WHAT", "A row for each line, device or event", false, groupingNames},
            {"--order", &order_, "FIRST", "Of a list of events: earliest, latest, longest or shortest", false,
             orderNames},
            traceMapOption(traceMap_),
            topologyOption(topology_),
        };
    }

    int run() override
    {
        const Analysis* analysis = findAnalysis(table_);
        if (file_.empty()) {
            return fail({fmt::format("show takes a table and a file, as in: warpline show {}",
                                     analysis != nullptr ? table_ + " run.warpline" : "kernels " + table_)});
        }
        if (analysis == nullptr) {
            return fail({fmt::format("there is no table \"{}\". Choose from {}.", table_, analysisNames())});
        }
        const auto filter = makeFilter(*analysis);
        if (!filter) {
            return fail(filter.error());
        }
        return withRecording(file_, traceMap_, [&](const Recording& recording) {
            if (format_ != "text") {
                printPages(*analysis, recording, *filter);
            } else if (table_ != "lines" || top_ || !printListings(recording, *filter)) {
                printText(*analysis, recording.facts(), analysis->compute(recording, *filter));
            }
            if (table_ == "summary") {
                std::ranges::for_each(recording.facts().warnings, warn);
            } else {
                warnOfGaps(recording);
            }
            return 0;
        });
    }

private:
    [[nodiscard]] Result<Filter> makeFilter(const Analysis& analysis) const
    {
        const auto range = rangeOf(from_, to_);
        if (!range) {
            return range.error();
        }
        if (top_ && *top_ < 1) {
            return Error{"--top takes a number of rows from 1."};
        }
        const auto topology = topologyOf(topology_);
        if (!topology || (*topology && analysis.usual != sharingMatrixTable)) {
            return topology ? Error{"--topology is for the table sharing-matrix."} : topology.error();
        }
        Filter filter{.range = *range, .match = match_, .topology = *topology};
        if (!by_.empty()) {
            filter.by = static_cast<Grouping>(1 + std::ranges::find(groupingNames, by_) - groupingNames.begin());
            if (std::ranges::count(analysis.groupings(), filter.by) == 0) {
                return Error{fmt::format("the table {} cannot be shown --by {}.", analysis.name, by_)};
            }
        }
        if (!order_.empty()) {
            filter.order = static_cast<Order>(std::ranges::find(orderNames, order_) - orderNames.begin());
            if (!analysis.listsEvents(filter)) {
                return Error{"--order is for a list of events: `show launches`, or a table --by event."};
            }
        }
        if (top_ || format_ == "text") {
            filter.top = std::min(top_.value_or(rowsForPeople), INT64_MAX - 1);
        }
        return filter;
    }

    void printPages(const Analysis& analysis, const Recording& recording, const Filter& filter) const
    {
        TableWriter writer(std::cout, format_ == "csv" ? OutputFormat::Csv : OutputFormat::Json);
        std::string note;
        analysis.forEachPage(recording, filter, [&](const Table& page) {
            const auto quiet = TerminalProgress::holdBack();
            writer.write(page);
            std::cout.flush();
            note = page.note;
        });
        writer.finish();
        if (!note.empty()) {
            inform(note);
        }
    }

    /// False where there are none.
    [[nodiscard]] bool printListings(const Recording& recording, const Filter& filter) const
    {
        std::vector<CountedKernel> kernels = countedKernels(recording, filter);
        const Table matching = findAnalysis(table_)->compute(recording, {.range = filter.range, .match = match_});
        std::erase_if(kernels, [&](const CountedKernel& kernel) {
            return std::ranges::count(matching.rows, Cell(recording.name(kernel.name)),
                                      [](auto& row) { return row.cells.front(); }) == 0;
        });
        for (const CountedKernel& kernel : kernels) {
            const std::string listing = annotatedSource(recording, kernel);
            const auto quiet = TerminalProgress::holdBack();
            std::cout << (&kernel != kernels.data() ? "\n" : "") << listing << std::flush;
        }
        if (!kernels.empty() && !matching.note.empty()) {
            inform(matching.note);
        }
        return !kernels.empty();
    }

    void printText(const Analysis& analysis, const RunFacts& facts, const Table& table) const
    {
        if (const auto quiet = TerminalProgress::holdBack(); table.rows.empty()) {
            const std::string_view why = from_ || to_ ? "Nothing in this range of time." : analysis.whyEmpty(facts);
            std::cout << (match_.empty() ? why : "No row has that text.") << '\n';
        } else if (analysis.name == "summary") {
            writeAsList(std::cout, table);
        } else {
            writeTable(std::cout, table, OutputFormat::Text);
        }
        std::cout.flush();
        if (table.hasMoreRows && !top_) {
            inform(fmt::format("these are only {} of the rows. --top N gives more, and --format csv or json all.",
                               rowsForPeople));
        }
        if (!table.note.empty()) {
            inform(table.note);
        }
    }

    std::string table_;
    std::string file_;
    std::string format_ = "text";
    std::string traceMap_;
    std::string topology_;
    std::string match_;
    std::string by_;
    std::string order_;
    std::optional<double> from_;
    std::optional<double> to_;
    std::optional<std::int64_t> top_;
};

} // namespace

std::unique_ptr<Command> makeShow()
{
    return std::make_unique<Show>();
}

} // namespace warpline::cli
