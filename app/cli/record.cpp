// warpline record: runs a program under the collectors, then says where its time went.
#include "app/cli/command.h"
#include "app/cli/terminal_progress.h"
#include "model/analysis/analysis.h"
#include "model/capture/recorder.h"
#include "model/core/command_line.h"
#include "model/core/table_output.h"
#include "model/core/units.h"

#include <algorithm>
#include <fmt/core.h>
#include <iostream>
#include <sstream>

namespace warpline::cli {
namespace {

constexpr std::int64_t kernelsInSummary = 5;
constexpr std::int64_t mostBacklogMib = std::int64_t{1} << 24U;

std::string whereTimeWent(const Recording& recording)
{
    const Table summary = summaryTable(recording, {});
    const auto number = [&summary](const char* key) {
        const auto* value = std::get_if<std::int64_t>(&summary.at(0, key));
        return value != nullptr ? *value : unknown;
    };
    const auto line = [&](const char* title, const char* key, const std::string& rest) {
        const double share =
            static_cast<double>(number(key)) / static_cast<double>(std::max<Nanoseconds>(number("duration_ns"), 1));
        return fmt::format("  {:<14}{:>9}{:>7}{}\n", title, formatCell(summary.at(0, key), Unit::Duration),
                           number(key) != unknown ? formatPercent(share) : "", rest);
    };
    std::string text =
        line("Kernels", "kernel_time_ns", "  " + formatCount(number("kernel_launches"), "launch", "launches"));
    text += line("Transfers", "transfer_time_ns",
                 fmt::format("  {}, {}", formatCount(number("transfers"), "copy", "copies"),
                             formatBytes(number("transfer_bytes"))));
    text += number("wait_time_ns") > 0 ? line("Host waiting", "wait_time_ns", "") : "";
    text += number("build_time_ns") > 0 ? line("Builds, loads", "build_time_ns", "") : "";
    return text;
}

void printTopKernels(const Recording& recording)
{
    Table kernels = kernelTotalsTable(recording, {.top = kernelsInSummary});
    for (const char* key : {"median_ns", "max_ns"}) {
        kernels.columns[kernels.columnIndex(key)].audience = Audience::Programs;
    }
    std::stringstream text;
    writeTable(text, kernels, OutputFormat::Text);
    std::cerr << '\n';
    for (std::string line; !kernels.rows.empty() && std::getline(text, line);) {
        std::cerr << "  " << line << '\n';
    }
    const bool hasLines = recording.database().integer("SELECT 1 FROM stack WHERE file IS NOT NULL").has_value();
    if (!kernels.rows.empty()) {
        std::cerr << (hasLines ? "\n"
                               : "  No launch has a line: build the program with -g, and leave call stacks on.\n\n");
    }
}

void printSummary(const Path& path, bool quiet)
{
    const auto recording = Recording::open(path);
    if (!recording) {
        warn(recording.error().message);
        return;
    }
    const RunFacts facts = recording->facts();
    const bool showsWork = !quiet && facts.events > 0;
    if (!quiet) {
        inform(fmt::format("recorded {} and {} in {}", formatDuration(facts.durationNs),
                           formatCount(facts.events, "event", "events"), path.string()));
    }
    if (showsWork) {
        std::cerr << '\n' << whereTimeWent(*recording);
        printTopKernels(*recording);
    }
    std::ranges::for_each(facts.warnings, warn);
    if (showsWork) {
        const std::string file = printable(quoteArgument(path.string()));
        std::cerr << fmt::format("Next: warpline open {0}\n  or: warpline advise {0}\n  or: warpline show "
                                 "kernels|design|transfers|buffers|api {0}\n",
                                 file);
    }
}

class Record : public Command {
public:
    [[nodiscard]] std::string name() const override { return "record"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Run a program, and record its OpenCL and CUDA activity";
    }
    [[nodiscard]] std::string footer() const override
    {
        return "The program comes last: warpline record [OPTIONS] -- PROGRAM [ARGS…]";
    }
    std::vector<std::string>* program() override { return &options_.command; }

    std::vector<Option> options() override
    {
        return {
            {"-o,--output", &output_, "FILE", "The recording (default: PROGRAM.warpline, numbered if that exists)"},
            {"-f,--force", &options_.force, "", "Replace an existing recording, once the new one is whole"},
            {"--delay", &delay_, "S", "Start capturing after this many seconds"},
            {"--duration", &duration_, "S", "Capture for this many seconds; the program runs on"},
            {"--range", &options_.range, "NAME", "Capture only while a range of this name is open"},
            traceMapOption(traceMap_),
            {"--collectors", &collectors_, "LIST", "Some of opencl,cuda,nvtx,ranges (default: all)"},
            {"--all-calls", &options_.allCalls, "",
             "Record every CUDA call, not only those that launch, move, allocate or wait"},
            {"--no-stacks", &noStacks_, "", "Record no call stacks, and so no lines"},
            {"--preload",
             &preload_,
             "WHEN",
             "Use the fallback for OpenCL loaders without layers: auto, always or never",
             false,
             {"auto", "always", "never"}},
            {"--backlog", &backlogMib_, "MIB", "Disk space for events that are not stored yet (default: 4096)"},
            {"--own-group", &options_.ownGroup, "",
             "Run the program in its own process group, and pass signals to all of it"},
            {"--live", &options_.live, "", "Let `warpline open` follow the recording while it is written"},
            {"-q,--quiet", &quiet_, "", "Print only warnings and errors"},
        };
    }

    int run() override
    {
        if (const auto checked = completeOptions(); !checked) {
            return fail(checked.error());
        }
        const RecordOutcome outcome = [this] {
            const TerminalProgress progress("storing the last events", false);
            return record(options_, inform);
        }();
        if (!outcome.recording) {
            fail(outcome.recording.error());
        } else {
            printSummary(*outcome.recording, quiet_);
        }
        return outcome.exitStatus;
    }

private:
    Result<> completeOptions()
    {
        if (options_.command.empty()) {
            return Error{"record needs a program: warpline record [OPTIONS] -- PROGRAM [ARGS…]"};
        }
        const auto delay = nanosecondsOf("--delay", delay_);
        const auto duration = nanosecondsOf("--duration", duration_);
        if (!delay || !duration) {
            return (delay ? duration : delay).error();
        }
        if (*duration == 0) {
            return Error{"--duration must be more than 0 seconds."};
        }
        if (backlogMib_ && (*backlogMib_ < 1 || *backlogMib_ > mostBacklogMib)) {
            return Error{fmt::format("--backlog takes mebibytes from 1 to {}.", mostBacklogMib)};
        }
        options_.output = output_;
        options_.traceMap = traceMap_;
        options_.delayNs = delay->value_or(0);
        options_.durationNs = *duration;
        options_.callStacks = !noStacks_;
        options_.backlogBytes = backlogMib_ ? static_cast<std::uint64_t>(*backlogMib_) << 20U : options_.backlogBytes;
        if (preload_ != "auto") {
            options_.preload = preload_ == "always" ? Preload::Always : Preload::Never;
        }
        std::istringstream names(collectors_);
        for (std::string collector; std::getline(names, collector, ',');) {
            options_.collectors.push_back(collector);
        }
        return {};
    }

    RecordOptions options_;
    std::string output_;
    std::string traceMap_;
    std::string collectors_;
    std::string preload_ = "auto";
    std::optional<double> delay_;
    std::optional<double> duration_;
    std::optional<std::int64_t> backlogMib_;
    bool noStacks_ = false;
    bool quiet_ = false;
};

} // namespace

std::unique_ptr<Command> makeRecord()
{
    return std::make_unique<Record>();
}

} // namespace warpline::cli
