// warpline predict: evaluates a performance model or a C function for some hardware, or replays a recording.
#include "app/cli/command.h"
#include "app/report/prediction_report.h"
#include "app/report/report.h"
#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/prediction/language/model_file.h"
#include "model/prediction/language/sweep.h"
#include "model/prediction/recordings/measured.h"
#include "model/prediction/recordings/what_if.h"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <fmt/core.h>

namespace warpline::cli {
namespace {

using namespace prediction;

Result<std::vector<CacheShape>> shapesOf(std::span<const std::string> words)
{
    std::vector<CacheShape> shapes;
    for (const std::string& word : words) {
        CacheShape& shape = shapes.emplace_back();
        int length = 0;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the widths keep them in range
        std::sscanf(word.c_str(), "%18" SCNd64 ",%18" SCNd64 ",%18" SCNd64 "%n", &shape.bytes, &shape.ways,
                    &shape.lineBytes, &length);
        if (length == 0 || length != std::ssize(word) || !shape.fault().empty()) {
            return Error{fmt::format("--cache takes BYTES,WAYS,LINE, such as 32768,8,64, and not \"{}\"{}.", word,
                                     length > 0 ? ": " + shape.fault() : "")};
        }
    }
    return shapes;
}

class Predict : public Command {
public:
    [[nodiscard]] std::string name() const override { return "predict"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Predict the time of a model or a C function, or of a recorded run with changes";
    }
    [[nodiscard]] std::string footer() const override
    {
        return "For example: warpline predict halo.lua --hardware cluster.toml --set ranks=16,64,256\n"
               "         or: warpline predict run.warpline --set kernel:spmv=2 --set wait:clFinish=0";
    }

    std::vector<Option> options() override
    {
        return {{"INPUT", &input_, "", "A model in Lua, C source, or a recording. Compiler flags follow --", true},
                {"--function", &file_.function, "F",
                 "Of the source (default: its only one, or main), or of a recording's loops"},
                {"--hardware", &hardwarePath_, "FILE.toml",
                 "The machine (default: usual costs, and this machine's caches)"},
                {"--set", &settings_, "NAME=VALUE", "A parameter or a change; with several values, a row for each"},
                {"--best", &best_, "NAME", "Keep only this parameter's fastest value, for each of the others"},
                {"--measured", &measuredPath_, "FILE", "A recording to show the model beside"},
                {"--at", &at_, "NAME=VALUE", "What that run had instead. The model is then scaled to meet it"},
                {"--profile", &profilePath_, "FILE",
                 "A recording with --loops, for the probabilities of the source's branches"},
                {"--cache", &caches_, "BYTES,WAYS,LINE",
                 "A level of cache in place of the hardware's; repeat it for the next"},
                {"--table", &table_, "time|caches", "What to print (default: time)", false, {"time", "caches"}},
                {"-o,--output", &output_, "FILE",
                 "Write the predicted trace as a recording, the model as .lua, or a report as .html or .md"},
                {"-f,--force", &force_, "", "Replace an existing output"},
                formatOption(format_)};
    }

    std::vector<std::string>* passedOn() override { return &file_.compilerFlags; }

    int run() override
    {
        file_.path = input_;
        if (const auto error = checkOptions()) {
            return fail(*error);
        }
        auto hardware = hardwarePath_.empty() ? Result(Hardware::generic()) : Hardware::read(hardwarePath_);
        const auto shapes = shapesOf(caches_);
        const auto sweep = Sweep::of(settings_, best_);
        if (!hardware || !shapes || !sweep) {
            return fail(!hardware ? hardware.error() : !shapes ? shapes.error() : sweep.error());
        }
        hardware_ = std::move(*hardware);
        for (Computer& computer : shapes->empty() ? std::span<Computer>() : std::span(hardware_.computers)) {
            computer.setCaches(*shapes);
        }
        const std::array<std::pair<std::string, const Recording**>, 3> recordings{
            {{isRecording() ? input_ : "", &recording_}, {measuredPath_, &measured_}, {profilePath_, &profile_}}};
        return withAll(recordings, [&] { return sweep->size() > 1 ? runAll(*sweep) : runOne(sweep->settingsAt(0)); });
    }

private:
    [[nodiscard]] bool isRecording() const { return !file_.isSource() && !file_.isLua(); }
    [[nodiscard]] bool isReplay() const { return isRecording() && file_.function.empty(); }
    [[nodiscard]] bool writesModel() const { return ModelFile{output_}.isLua(); }

    [[nodiscard]] std::optional<Error> checkOptions() const
    {
        if (!file_.isSource() &&
            (!file_.compilerFlags.empty() || !profilePath_.empty() || (file_.isLua() && !file_.function.empty()))) {
            return Error{"--function, --profile and compiler flags are for C source."};
        }
        if (isReplay() && (table_ != "time" || !caches_.empty() || !measuredPath_.empty() || writesModel())) {
            return Error{"A replay has no caches and no model. For a model of the recording's loops, add --function."};
        }
        if (!at_.empty() && measuredPath_.empty()) {
            return Error{"--at tells of the run that --measured names."};
        }
        if (std::ranges::count(std::array{".pdf", ".csv", ".json", ".txt", ".svg", ".png"},
                               lowered(Path(output_).extension().string())) > 0) {
            return Error{
                "-o writes a recording, a model as .lua, or a report as .html or .md. For CSV or JSON, use --format."};
        }
        return output_.empty() ? std::nullopt
                               : checkOutput(output_, force_,
                                             std::array<Path, 4>{input_, hardwarePath_, measuredPath_, profilePath_});
    }

    /// Opens those that have a path.
    static int withAll(std::span<const std::pair<std::string, const Recording**>> all, const std::function<int()>& then)
    {
        if (all.empty() || all.front().first.empty()) {
            return all.empty() ? then() : withAll(all.subspan(1), then);
        }
        return withRecording(all.front().first, [&](const Recording& recording) {
            *all.front().second = &recording;
            return withAll(all.subspan(1), then);
        });
    }

    Result<ModelText> modelFor(const Settings& settings)
    {
        auto model = recording_ != nullptr ? modelOfLoops(*recording_, input_, file_.function) : file_.read(settings);
        if (model && profile_ != nullptr) {
            const std::string before = std::exchange(model->text, withProbabilities(*model, *profile_));
            if (before == model->text) {
                warnOnce(profilePath_ +
                         " tells of no branch of this function. It must be a run of that source with --loops.");
            }
        }
        return model;
    }

    Result<Prediction> evaluateModel(const Settings& settings)
    {
        const auto model = modelFor(settings);
        if (!model) {
            return model.error();
        }
        for (const std::string& warning : assumptionsOf(*model)) {
            if (std::ranges::none_of(settings, [&](auto& one) {
                    return warning.find("--set " + one.first + '=') != std::string::npos;
                })) {
                warnOnce(warning);
            }
        }
        return predict(*model, hardware_, settings, [](const std::string& line) { inform(printable(line)); });
    }

    Result<Prediction> evaluateAnchored(const Settings& settings)
    {
        const auto measuredRun = Sweep::of(at_, {});
        if (!measuredRun || measuredRun->size() > 1) {
            return Error{"--at takes NAME=VALUE, with one value."};
        }
        Settings there = measuredRun->settingsAt(0);
        there.merge(Settings(settings));
        auto prediction = evaluateModel(settings);
        const auto small = prediction ? evaluateModel(there) : prediction;
        if (!small) {
            return Error{(prediction ? "With --at: " : "") + small.error().message};
        }
        anchor(*prediction, *small, *measured_);
        return prediction;
    }

    Result<Prediction> evaluate(const Settings& settings)
    {
        if (isReplay() && !graph_) {
            auto graph = RunGraph::of(*recording_);
            if (!graph) {
                return graph.error();
            }
            graph_ = std::move(*graph);
        }
        auto prediction = graph_        ? predictReplay(settings, givenHardware(), *recording_, *graph_)
                          : at_.empty() ? evaluateModel(settings)
                                        : evaluateAnchored(settings);
        for (const std::string& warning : prediction ? prediction->warnings : std::vector<std::string>()) {
            warnOnce(warning);
        }
        return prediction;
    }

    [[nodiscard]] const Hardware* givenHardware() const { return hardwarePath_.empty() ? nullptr : &hardware_; }

    void warnOnce(const std::string& warning)
    {
        if (std::ranges::count(warnings_, warning) == 0) {
            warn(printable(warnings_.emplace_back(warning)));
        }
    }

    [[nodiscard]] std::string basis() const
    {
        return graph_                  ? fmt::format(", where the run took {}.", formatDuration(graph_->durationNs))
               : !at_.empty()          ? ", scaled to the measured run."
               : hardwarePath_.empty() ? ", with usual costs and not a real machine's: --hardware gives those."
                                       : ".";
    }

    int present(const Table& table, const std::string& summary)
    {
        print(table, format_);
        inform(summary);
        const auto format = report::formatOf(output_);
        const report::Content content = report::contentOfPrediction(report::titleOf(input_), summary, table, warnings_);
        const auto written = !format
                                 ? Result<>()
                                 : writeWhole(output_, format == report::Format::Html ? report::toHtml(content)
                                                                                      : report::toMarkdown(content));
        return written ? outputStatus() : fail(written.error());
    }

    Result<> writeTrace(const Prediction& prediction, const Settings& settings)
    {
        if (!graph_) {
            return writePredictedTrace(prediction, hardware_, file_.path, output_);
        }
        std::vector<std::string> repeated;
        const auto changes = changesOf(settings, givenHardware(), *recording_, *graph_, repeated);
        return changes ? writeReplayedTrace(*recording_, *graph_, *changes, input_, output_) : changes.error();
    }

    int runOne(const Settings& settings)
    {
        if (writesModel()) {
            const auto model = modelFor(settings);
            const auto written = model ? writeWhole(output_, model->text) : model.error();
            return written ? inform("wrote the model to " + printable(output_)), 0 : fail(written.error());
        }
        const bool writesTrace = !output_.empty() && !report::formatOf(output_);
        const auto prediction = writesTrace && !at_.empty()
                                    ? Error{"A predicted trace cannot be scaled. Leave out --at."}
                                    : evaluate(settings);
        const auto written = !prediction   ? prediction.error()
                             : writesTrace ? writeTrace(*prediction, settings)
                                           : Result<>();
        if (!written) {
            return fail(written.error());
        }
        if (table_ == "caches") {
            return present(prediction->cacheTable(), "the misses are estimates.");
        }
        return present(
            measured_ != nullptr && at_.empty() ? besideMeasured(*prediction, *measured_) : prediction->timeTable(),
            fmt::format("the predicted time is {}{}", formatDuration(std::llround(prediction->totalNs)), basis()));
    }

    int runAll(const Sweep& sweep)
    {
        if (!output_.empty() && !report::formatOf(output_)) {
            return fail({"-o takes one value of each parameter, unless it is a report."});
        }
        if (measured_ != nullptr && at_.empty()) {
            return fail({"With several values, --measured needs --at."});
        }
        const auto table = sweep.run(table_ == "caches", [&](const Settings& settings) { return evaluate(settings); });
        return table ? present(*table, "these are predictions" + basis()) : fail(table.error());
    }

    ModelFile file_;
    std::string input_;
    std::vector<std::string> settings_;
    std::vector<std::string> best_;
    std::vector<std::string> at_;
    std::vector<std::string> caches_;
    std::string hardwarePath_;
    std::string measuredPath_;
    std::string profilePath_;
    std::string table_ = "time";
    std::string output_;
    std::string format_ = "text";
    bool force_ = false;

    Hardware hardware_;
    const Recording* recording_ = nullptr;
    const Recording* measured_ = nullptr;
    const Recording* profile_ = nullptr;
    std::optional<RunGraph> graph_;
    std::vector<std::string> warnings_;
};

} // namespace

std::unique_ptr<Command> makePredict()
{
    return std::make_unique<Predict>();
}

} // namespace warpline::cli
