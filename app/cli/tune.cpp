// warpline tune: records a program, measures other blocks for its hot kernels, and prints the advice.
#include "app/cli/advice_text.h"
#include "app/cli/command.h"
#include "model/core/command_line.h"
#include "model/tuning/tuner.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <iostream>
#include <sstream>

namespace warpline::cli {
namespace {

void printAdvice(const Path& path, bool quiet)
{
    const auto recording = Recording::open(path);
    if (!recording) {
        warn(recording.error().message);
        return;
    }
    std::ranges::for_each(recording->facts().warnings, warn);
    if (!quiet) {
        const Findings findings = advise(*recording, {});
        std::cerr << '\n';
        writeAdvice(std::cerr, findings);
        std::cerr << '\n';
        reportNotes(findings);
        std::cerr << fmt::format(
            "Next: warpline open {0}\n  or: warpline show {1} {0}\n", printable(quoteArgument(path.string())),
            recording->database().integer("SELECT 1 FROM thread_trial") ? "thread-trials" : "trials");
    }
}

class Tune : public Command {
public:
    [[nodiscard]] std::string name() const override { return "tune"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Record a program, and measure better block sizes for its hot kernels, or a better number of threads";
    }
    [[nodiscard]] std::string footer() const override
    {
        return "The program comes last: warpline tune [OPTIONS] -- PROGRAM [ARGS…]\n"
               "A CUDA program runs again as far as its hot launches, so its side effects up to there repeat.\nAn "
               "OpenMP program without kernels runs again whole, several times.";
    }
    std::vector<std::string>* program() override { return &options_.record.command; }

    std::vector<Option> options() override
    {
        return {
            {"-o,--output", &output_, "FILE", "The recording (default: PROGRAM.warpline, numbered if that exists)"},
            {"-f,--force", &options_.record.force, "", "Replace an existing recording, once the new one is whole"},
            {"--kernel", &options_.kernels, "REGEX", "Tune the kernels whose names match (default: the hot ones)"},
            {"--budget", &budget_, "S", "Seconds in which to try blocks, for each kernel (default: 30)"},
            {"--threads", &threads_, "LIST",
             "Numbers of OpenMP threads to try, such as 4,8,16 (default: up to all processors)"},
            traceMapOption(traceMap_),
            {"--own-group", &options_.record.ownGroup, "",
             "Run the program in its own process group, and pass signals to all of it"},
            {"-q,--quiet", &quiet_, "", "Print only progress, warnings and errors"},
        };
    }

    int run() override
    {
        if (options_.record.command.empty()) {
            return fail({"tune needs a program: warpline tune [OPTIONS] -- PROGRAM [ARGS…]"});
        }
        const auto budget = nanosecondsOf("--budget", budget_);
        if (!budget || *budget == 0) {
            return fail(budget ? Error{"--budget must be more than 0 seconds."} : budget.error());
        }
        std::istringstream counts(threads_);
        for (std::string count; std::getline(counts, count, ',');) {
            constexpr std::int64_t mostThreads = 4096;
            std::int64_t& threads = options_.threads.emplace_back();
            if (*std::from_chars(count.data(), count.data() + count.size(), threads).ptr != '\0' || threads < 1 ||
                threads > mostThreads) {
                return fail({fmt::format(
                    "--threads takes numbers from 1 to 4096 with commas between them, and not \"{}\".", count)});
            }
        }
        options_.budgetNs = budget->value_or(options_.budgetNs);
        options_.record.output = output_;
        options_.record.traceMap = traceMap_;
        reportDeviceProblems();
        const RecordOutcome outcome = tune(options_, inform);
        if (!outcome.recording) {
            fail(outcome.recording.error());
        } else {
            printAdvice(*outcome.recording, quiet_);
        }
        return outcome.exitStatus;
    }

private:
    TuneOptions options_;
    std::string output_;
    std::string traceMap_;
    std::string threads_;
    std::optional<double> budget_;
    bool quiet_ = false;
};

} // namespace

std::unique_ptr<Command> makeTune()
{
    return std::make_unique<Tune>();
}

} // namespace warpline::cli
