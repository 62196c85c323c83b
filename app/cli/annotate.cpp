// warpline annotate: copies a model, with a recording's measures and advice as comments.
#include "advisor/feedback/annotate.h"

#include "app/cli/advice_text.h"
#include "app/cli/command.h"
#include "model/core/units.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::cli {
namespace {

class Annotate : public Command {
public:
    [[nodiscard]] std::string name() const override { return "annotate"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Write times and advice into a copy of a UML model, as comments";
    }

    std::vector<Option> options() override
    {
        return {fileOption(file_),
                {"--model", &model_, "MODEL", "The .uml file that the program was generated from", true},
                {"-o,--output", &output_, "OUT", "The annotated copy", true},
                {"-f,--force", &force_, "", "Replace OUT, which may be the model itself"},
                asDeviceOption(device_),
                traceMapOption(traceMap_)};
    }

    int run() override
    {
        if (const auto refusal = checkOutput(output_, force_, std::array{Path(file_)})) {
            return fail(*refusal);
        }
        const auto model = uml::Xmi::read(model_);
        const auto chosen = model ? adviceOptionsFor(device_) : model.error();
        if (!chosen) {
            return fail(chosen.error());
        }
        return withRecording(file_, traceMap_, [&](const Recording& recording) {
            const auto annotation = annotate(recording, *model, *chosen);
            if (const auto written = annotation ? writeWhole(output_, annotation->bytes) : annotation.error();
                !written) {
                return fail(written.error());
            }
            std::ranges::for_each(annotation->warnings, warn);
            inform(fmt::format("wrote {} and {} into {}",
                               formatCount(static_cast<std::int64_t>(annotation->measures), "time", "times"),
                               formatCount(static_cast<std::int64_t>(annotation->hints), "hint", "hints"), output_));
            return 0;
        });
    }

private:
    std::string file_;
    std::string model_;
    std::string output_;
    std::string device_;
    std::string traceMap_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeAnnotate()
{
    return std::make_unique<Annotate>();
}

} // namespace warpline::cli
