// warpline predict: evaluates a performance model, or a C function, for some hardware.
#include "app/cli/command.h"
#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/prediction/language/model_file.h"
#include "model/prediction/language/sweep.h"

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
        return "Predict the time and the cache misses of a model or a C function";
    }
    [[nodiscard]] std::string footer() const override
    {
        return "For example: warpline predict halo.lua --hardware cluster.toml --set ranks=16,64,256";
    }

    std::vector<Option> options() override
    {
        return {
            {"MODEL", &input_, "", "A model in Lua, or C source. Compiler flags follow --", true},
            {"--function", &file_.function, "F", "Of the source (default: its only one, or main)"},
            {"--hardware", &hardware_, "FILE.toml", "The machine (default: usual costs, and this machine's caches)"},
            {"--set", &settings_, "NAME=VALUE", "A parameter; with several values, a row for each"},
            {"--best", &best_, "NAME", "Keep only this parameter's fastest value, for each of the others"},
            {"--cache", &caches_, "BYTES,WAYS,LINE",
             "A level of cache in place of the hardware's; repeat it for the next"},
            {"--table", &table_, "time|caches", "What to print (default: time)", false, {"time", "caches"}},
            {"-o,--output", &output_, "FILE", "Write the predicted trace as a recording, or the model as FILE.lua"},
            {"-f,--force", &force_, "", "Replace an existing output"},
            formatOption(format_)};
    }

    std::vector<std::string>* passedOn() override { return &file_.compilerFlags; }

    int run() override
    {
        file_.path = input_;
        if (!file_.isSource() && (!file_.compilerFlags.empty() || !file_.function.empty())) {
            return fail({"--function and compiler flags are for C source."});
        }
        if (const auto error = output_.empty()
                                   ? std::nullopt
                                   : checkOutput(output_, force_, std::array<Path, 2>{file_.path, hardware_})) {
            return fail(*error);
        }
        auto hardware = hardware_.empty() ? Result(Hardware::generic()) : Hardware::read(hardware_);
        const auto shapes = shapesOf(caches_);
        const auto sweep = Sweep::of(settings_, best_);
        if (!hardware || !shapes || !sweep) {
            return fail(!hardware ? hardware.error() : !shapes ? shapes.error() : sweep.error());
        }
        for (Computer& computer : shapes->empty() ? std::span<Computer>() : std::span(hardware->computers)) {
            computer.setCaches(*shapes);
        }
        return sweep->size() > 1 ? runAll(*sweep, *hardware) : runOne(sweep->settingsAt(0), *hardware);
    }

private:
    Result<Prediction> evaluate(const Settings& settings, const Hardware& hardware)
    {
        const auto model = file_.read(settings);
        auto prediction =
            model ? predict(*model, hardware, settings, [](const std::string& line) { inform(printable(line)); })
                  : model.error();
        for (const std::string& warning : model ? assumptionsOf(*model) : std::vector<std::string>()) {
            warnOnce(warning);
        }
        for (const std::string& warning : prediction ? prediction->warnings : std::vector<std::string>()) {
            warnOnce(warning);
        }
        return prediction;
    }

    void warnOnce(const std::string& warning)
    {
        if (warned_.insert(warning).second) {
            warn(printable(warning));
        }
    }

    [[nodiscard]] const char* basis() const
    {
        return hardware_.empty() ? ", with usual costs and not a real machine's: --hardware gives those." : ".";
    }

    int runOne(const Settings& settings, const Hardware& hardware)
    {
        if (lowered(Path(output_).extension().string()) == ".lua") {
            const auto model = file_.read(settings);
            const auto written = model ? writeWhole(output_, model->text) : model.error();
            return written ? inform("wrote the model to " + printable(output_)), 0 : fail(written.error());
        }
        const auto prediction = evaluate(settings, hardware);
        if (!prediction) {
            return fail(prediction.error());
        }
        print(table_ == "time" ? prediction->timeTable() : prediction->cacheTable(), format_);
        inform(table_ == "time" ? fmt::format("the predicted time is {}{}",
                                              formatDuration(std::llround(prediction->totalNs)), basis())
                                : "the misses are estimates.");
        const auto written =
            output_.empty() ? Result<>() : writePredictedTrace(*prediction, hardware, file_.path, output_);
        return written ? outputStatus() : fail(written.error());
    }

    int runAll(const Sweep& sweep, const Hardware& hardware)
    {
        if (!output_.empty()) {
            return fail({"-o takes one value of each parameter."});
        }
        const auto table =
            sweep.run(table_ == "caches", [&](const Settings& settings) { return evaluate(settings, hardware); });
        if (!table) {
            return fail(table.error());
        }
        print(*table, format_);
        inform(fmt::format("these are predictions{}", basis()));
        return outputStatus();
    }

    ModelFile file_;
    std::string input_;
    std::vector<std::string> settings_;
    std::vector<std::string> best_;
    std::vector<std::string> caches_;
    std::string hardware_;
    std::string table_ = "time";
    std::string output_;
    std::string format_ = "text";
    bool force_ = false;
    std::set<std::string> warned_;
};

} // namespace

std::unique_ptr<Command> makePredict()
{
    return std::make_unique<Predict>();
}

} // namespace warpline::cli
