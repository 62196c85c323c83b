// warpline report: writes a report to send to a colleague.
#include "app/report/report.h"

#include "app/cli/command.h"
#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/formats/common/scratch_file.h"

#include <algorithm>
#include <fmt/format.h>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace warpline::cli {
namespace {

Path windowProgram()
{
    return programFolder() / "warpline-gui";
}

/// Only the window's program has Qt, which lays the pages out.
Result<> drawPdf(const std::string& html, std::string output)
{
    formats::ScratchFile page(formats::ScratchFile::temporaryStem());
    page.append(html);
    std::array words{windowProgram().string(), "--print=" + page.path().string(), "--to=" + std::move(output)};
    std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
        waitpid(child, &status, 0) < 0 || status != 0) {
        return Error{"warpline-gui could not draw the PDF. Write an .html report, and print that from a browser."};
    }
    return {};
}

class Report : public Command {
public:
    [[nodiscard]] std::string name() const override { return "report"; }
    [[nodiscard]] std::string summary() const override { return "Write a report as HTML, Markdown or PDF"; }
    [[nodiscard]] std::string footer() const override { return "Sections: " + sectionNames(); }

    std::vector<Option> options() override
    {
        return {fileOption(file_),
                {"-o,--output", &output_, "OUT", "Its name ends in .html, .md or .pdf", true},
                {"-f,--force", &force_, "", "Replace OUT"},
                {"--sections", &sections_, "LIST", "Only these, with commas between them", false, {}, sectionKeys()},
                {"--from", &from_, "S", "Only events that start this many seconds into the run, or later"},
                {"--to", &to_, "S", "Only events that start before this"},
                {"--no-source", &withoutSource_, "", "Leave all source text out"},
                {"--no-paths", &withoutPaths_, "", "Leave folders and the machines' names out"},
                {"--title", &title_, "TEXT", "In place of the file's name"},
                traceMapOption(traceMap_)};
    }

    int run() override
    {
        const auto format = report::formatOf(output_);
        if (!format) {
            return fail({"the name " + output_ + " does not say which format to write. End it in .html, .md or .pdf."});
        }
        if (format == report::Format::Pdf && access(windowProgram().c_str(), X_OK) != 0) {
            return fail(
                {"a PDF is drawn by " + windowProgram().string() + ", which this Warpline lacks. Write .html or .md."});
        }
        const auto refusal = checkOutput(output_, force_, std::array{Path(file_)});
        const auto chosen = refusal ? *refusal : chosenOptions();
        if (!chosen) {
            return fail(chosen.error());
        }
        return withRecording(file_, traceMap_, [&, kind = *format](const Recording& recording) {
            if (const Nanoseconds runNs = recording.facts().durationNs; chosen->range.fromNs > runNs) {
                return fail({"--from is past the end of the run, which takes " + formatDuration(runNs) + '.'});
            }
            const report::Content content = report::contentOf(recording, *chosen);
            const auto written = kind == report::Format::Pdf
                                     ? drawPdf(report::toHtml(content, true), output_)
                                     : writeWhole(output_, kind == report::Format::Html ? report::toHtml(content)
                                                                                        : report::toMarkdown(content));
            if (!written) {
                return fail(written.error());
            }
            inform("wrote " + output_);
            return 0;
        });
    }

private:
    static std::vector<std::string> sectionKeys()
    {
        std::vector<std::string> keys;
        for (const auto& [key, title] : report::allSections()) {
            keys.emplace_back(key);
        }
        return keys;
    }

    static std::string sectionNames() { return fmt::format("{}", fmt::join(sectionKeys(), ", ")); }

    [[nodiscard]] Result<report::Options> chosenOptions() const
    {
        const auto range = rangeOf(from_, to_);
        if (!range) {
            return range.error();
        }
        report::Options chosen{.title = title_.empty() ? report::titleOf(file_) : title_,
                               .range = *range,
                               .withSource = !withoutSource_,
                               .withPaths = !withoutPaths_};
        std::istringstream list(lowered(sections_));
        for (std::string word; std::getline(list, word, ',');) {
            const std::string key(trimmed(word));
            if (std::ranges::count(report::allSections(), key, &std::pair<std::string, std::string>::first) == 0) {
                return Error{"--sections: there is no section \"" + key + "\". Choose from " + sectionNames() + '.'};
            }
            chosen.sections.insert(key);
        }
        return chosen;
    }

    std::string file_;
    std::string output_;
    std::string sections_;
    std::string title_;
    std::string traceMap_;
    std::optional<double> from_;
    std::optional<double> to_;
    bool force_ = false;
    bool withoutSource_ = false;
    bool withoutPaths_ = false;
};

} // namespace

std::unique_ptr<Command> makeReport()
{
    return std::make_unique<Report>();
}

} // namespace warpline::cli
