// warpline schedule: packs tasks that can run at several widths onto processors, so that the last ends early.
#include "app/cli/command.h"
#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/prediction/language/model_file.h"
#include "model/prediction/scheduling/tasks.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {
namespace {

/// At each width up to 64, and from there at each doubling. The model may refuse some, such as those that are no
/// square.
Result<std::vector<scheduling::Width>> widthsOfModel(const Path& path, const prediction::Hardware& hardware,
                                                     std::int64_t processors)
{
    using namespace prediction;
    const auto model = ModelFile{path}.read({});
    if (!model) {
        return model.error();
    }
    const auto quiet = [](const std::string&) {};
    std::vector<Parameter> parameters;
    auto last = predict(*model, hardware, {}, quiet, &parameters);
    const auto knob =
        std::ranges::find_if(parameters, [](auto& one) { return one.name == "processors" || one.name == "ranks"; });
    std::vector<scheduling::Width> widths;
    for (std::int64_t width = 1; width <= (knob != parameters.end() ? processors : 1);
         width += width < 64 ? 1 : width) {
        const auto one =
            knob != parameters.end() ? predict(*model, hardware, {{knob->name, std::to_string(width)}}, quiet) : last;
        if (one && one->totalNs <= 1e15) {
            widths.push_back({width, std::max<Nanoseconds>(std::llround(one->totalNs), 1)});
        } else if (width == 1) {
            last = one ? Error{path.string() + ":1: it takes more than a million seconds."} : one.error();
        }
    }
    return widths.empty() ? last.error() : Result(widths);
}

class ScheduleCommand : public Command {
public:
    [[nodiscard]] std::string name() const override { return "schedule"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Pack tasks that can run at several widths onto processors";
    }

    std::vector<Option> options() override
    {
        return {{"TASKS", &tasks_, "", "A CSV with the columns task, processors and seconds, or task and model", true},
                {"--processors", &processors_, "N", "How many there are", true},
                {"--hardware", &hardware_, "FILE.toml", "For the tasks' models"},
                {"--seed", &seed_, "N", "Of the search (default: 1)"},
                {"--improve", &earlier_, "FILE",
                 "Start from this earlier schedule in CSV, which takes a tenth of the work"},
                {"--chart", &chart_, "FILE.svg", "Also draw the Gantt chart there"},
                {"-f,--force", &force_, "", "Replace an existing chart"},
                formatOption(format_)};
    }

    int run() override
    {
        using namespace scheduling;
        const std::int64_t processors = processors_.value_or(0);
        if (processors < 1 || processors > mostProcessors) {
            return fail({"--processors takes a number from 1 to 100,000."});
        }
        if (const auto error =
                chart_.empty() ? std::nullopt : checkOutput(chart_, force_, std::array<Path, 2>{tasks_, earlier_})) {
            return fail(*error);
        }
        const auto hardware =
            hardware_.empty() ? Result(prediction::Hardware::generic()) : prediction::Hardware::read(hardware_);
        std::map<Path, Result<std::vector<Width>>> known;
        const auto widthsOf = [&](const Path& model) {
            return known.contains(model)
                       ? known.at(model)
                       : known.emplace(model, widthsOfModel(model, *hardware, processors)).first->second;
        };
        const auto tasks = hardware ? readTasks(tasks_, processors, widthsOf) : hardware.error();
        const auto earlier = !tasks             ? tasks.error()
                             : earlier_.empty() ? Result<Placements>()
                                                : readEarlier(earlier_, *tasks);
        if (!earlier) {
            return fail(earlier.error());
        }
        const Search search = findSchedule(*tasks, processors, static_cast<std::uint64_t>(seed_.value_or(1)), *earlier);
        const Table table = scheduleTable(*tasks, search.best, processors);
        const Nanoseconds boundNs = lowerBoundNs(*tasks, processors);
        const Nanoseconds endNs = makespanNs(*tasks, search.best);
        print(table, format_);
        std::cout << (format_ == "text" ? '\n' + ganttText(table, processors, boundNs) : "") << std::flush;
        inform(fmt::format(
            "the makespan is {}, {} above the lower bound of {}. A list schedule takes {}; {} were tried.",
            formatDuration(endNs), formatPercent((static_cast<double>(endNs) / static_cast<double>(boundNs)) - 1),
            formatDuration(boundNs), formatDuration(search.listNs),
            formatCount(search.evaluations, "schedule", "schedules")));
        const auto written = chart_.empty() ? Result<>() : writeWhole(chart_, ganttSvg(table, processors, boundNs));
        return written ? outputStatus() : fail(written.error());
    }

private:
    std::string tasks_;
    std::string hardware_;
    std::string earlier_;
    std::string chart_;
    std::string format_ = "text";
    std::optional<std::int64_t> processors_;
    std::optional<std::int64_t> seed_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeSchedule()
{
    return std::make_unique<ScheduleCommand>();
}

} // namespace warpline::cli
