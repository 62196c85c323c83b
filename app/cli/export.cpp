// warpline export: writes a recording in another tool's format.
#include "model/formats/export.h"

#include "app/cli/command.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::cli {
namespace {

class Export : public Command {
public:
    [[nodiscard]] std::string name() const override { return "export"; }
    [[nodiscard]] std::string summary() const override { return "Write a recording in another tool's format"; }

    [[nodiscard]] std::string footer() const override
    {
        std::string text = "Formats:";
        for (const Exporter& exporter : allExporters()) {
            text += fmt::format("\n  {:<8}OUT.{:<8}for {}", exporter.name, exporter.extension, exporter.readers);
        }
        return text + "\nFor a table, use `warpline show TABLE FILE --format csv` or json.";
    }

    std::vector<Option> options() override
    {
        std::vector<std::string> names;
        std::ranges::transform(allExporters(), std::back_inserter(names),
                               [](const Exporter& one) { return std::string(one.name); });
        return {
            fileOption(file_),
            {"--as", &format_, "FORMAT", "One of the formats below", true, names},
            {"-o,--output", &output_, "OUT", "The file to write. OTF2 adds a .def file and a folder beside it", true},
            {"-f,--force", &force_, "", "Replace OUT"}};
    }

    int run() override
    {
        const Exporter& exporter = *std::ranges::find(allExporters(), format_, &Exporter::name);
        const std::vector<Path> files = output_ == "-" ? std::vector<Path>{output_} : exporter.filesFor(output_);
        for (const Path& file : files) {
            std::error_code ignored;
            const bool isFolderOfEvents = file != files.front() && std::filesystem::is_directory(file, ignored);
            if (const auto refusal =
                    isFolderOfEvents && force_ ? std::nullopt : checkOutput(file, force_, std::array{Path(file_)})) {
                return fail(*refusal);
            }
        }
        return withRecording(file_, [&](const Recording& recording) {
            if (const auto written = exporter.run(recording, output_); !written) {
                return fail(written.error());
            }
            warnOfGaps(recording);
            inform("wrote " + files.front().string());
            return 0;
        });
    }

private:
    std::string file_;
    std::string format_;
    std::string output_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeExport()
{
    return std::make_unique<Export>();
}

} // namespace warpline::cli
