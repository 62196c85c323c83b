// warpline filter: proposes which events a trace of a recorded program should only count.
#include "app/cli/command.h"
#include "model/analysis/analysis.h"
#include "model/capture/event_filter.h"
#include "model/core/command_line.h"
#include "model/core/units.h"

#include <fmt/core.h>
#include <fstream>
#include <iostream>

namespace warpline::cli {
namespace {

class ProposeFilter : public Command {
public:
    [[nodiscard]] std::string name() const override { return "filter"; }
    [[nodiscard]] std::string summary() const override
    {
        return "From a profile, estimate a trace's size and propose a filter for it";
    }
    [[nodiscard]] std::string footer() const override
    {
        return "`warpline show trace-size FILE` gives the size by name.";
    }

    std::vector<Option> options() override
    {
        return {fileOption(file_),
                {"-o,--output", &output_, "FILTER", "The filter (default: standard output)"},
                {"-f,--force", &force_, "", "Replace FILTER"}};
    }

    int run() override
    {
        if (const auto refusal =
                output_.empty() ? std::nullopt : checkOutput(output_, force_, std::array{Path(file_)})) {
            return fail(*refusal);
        }
        return withRecording(file_, [this](const Recording& recording) { return propose(recording); });
    }

private:
    [[nodiscard]] int propose(const Recording& recording) const
    {
        const Table sizes = traceSizeTable(recording, {});
        std::string text = "# Events of these names are counted, and get no rows. * stands for any text, and the last "
                           "match decides.\n";
        for (std::size_t row = 0; row < sizes.rows.size(); ++row) {
            if (const auto* name = std::get_if<std::string>(&sizes.at(row, "name"));
                name != nullptr && sizes.at(row, "exclude") == Cell(std::int64_t{1})) {
                text += fmt::format("# {} events of {} on average, about {}\n{}\n",
                                    formatCell(sizes.at(row, "events"), Unit::Count),
                                    formatCell(sizes.at(row, "mean_ns"), Unit::Duration),
                                    formatCell(sizes.at(row, "bytes"), Unit::Bytes), EventFilter::lineExcluding(*name));
            }
        }
        if (output_.empty()) {
            std::cout << text << std::flush;
        } else if (std::ofstream file(output_); !(file << text << std::flush)) {
            return fail({fmt::format("cannot write {}: {}.", output_, systemError())});
        }
        inform(sizes.note);
        if (!output_.empty()) {
            inform(fmt::format("next: warpline record --filter {} -- {}", quoteArgument(output_),
                               recording.facts().command));
        }
        return 0;
    }

    std::string file_;
    std::string output_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeFilter()
{
    return std::make_unique<ProposeFilter>();
}

} // namespace warpline::cli
