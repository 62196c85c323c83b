// warpline import: makes a recording of other tools' files.
#include "model/formats/import.h"

#include "app/cli/command.h"
#include "app/cli/terminal_progress.h"
#include "model/capture/cluster/merge.h"
#include "model/core/command_line.h"
#include "model/core/units.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::cli {
namespace {

class Import : public Command {
public:
    [[nodiscard]] std::string name() const override { return "import"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Make a recording of other tools' traces and profiles, or merge Warpline's own";
    }
    [[nodiscard]] std::string footer() const override { return std::string(knownFormats); }

    std::vector<Option> options() override
    {
        return {{"INPUT", &inputs_, "", "Several, such as a file for each rank, are merged onto one clock", true},
                {"-o,--output", &output_, "FILE", "The recording", true},
                {"-f,--force", &force_, "", "Replace FILE"},
                traceMapOption(traceMap_)};
    }

    int run() override
    {
        const std::vector<Path> inputs(inputs_.begin(), inputs_.end());
        if (const auto refusal = checkOutput(output_, force_, inputs)) {
            return fail(*refusal);
        }
        std::optional<TraceMapFile> map;
        if (!traceMap_.empty()) {
            auto read = TraceMapFile::read(traceMap_);
            if (!read) {
                return fail(read.error());
            }
            map = std::move(*read);
        }
        const TerminalProgress progress("importing", true);
        const bool merges = inputs.size() > 1 && !map && std::ranges::all_of(inputs, [](const Path& input) {
                                std::error_code ignored;
                                return std::filesystem::is_regular_file(input, ignored) && !needsImport(input);
                            });
        const auto imported = merges ? mergeRecordings(inputs, output_) : importFiles(inputs, output_, map);
        const auto recording = imported ? Recording::open(output_) : imported.error();
        if (!recording) {
            return fail(recording.error());
        }
        const RunFacts facts = recording->facts();
        std::ranges::for_each(facts.warnings, warn);
        const bool isProfile = facts.events == 0 && recording->database().integer(
                                                        "SELECT 1 FROM call_total UNION ALL SELECT 1 FROM lane_total");
        inform(fmt::format("imported {} into {}. Next: warpline {} {}",
                           isProfile ? "a profile" : formatCount(facts.events, "event", "events"), output_,
                           isProfile ? "show calltree" : "open", quoteArgument(output_)));
        return 0;
    }

private:
    std::vector<std::string> inputs_;
    std::string output_;
    std::string traceMap_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeImport()
{
    return std::make_unique<Import>();
}

} // namespace warpline::cli
