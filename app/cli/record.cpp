// warpline record: runs a program under the collectors, then says where its time went.
#include "app/cli/command.h"
#include "app/cli/run_summary.h"
#include "app/cli/terminal_progress.h"
#include "model/capture/cluster/remote.h"
#include "model/capture/collectors.h"
#include "model/capture/event_filter.h"
#include "model/scripting/lua_sandbox.h"

#include <charconv>
#include <fmt/core.h>
#include <sstream>

namespace warpline::cli {
namespace {

constexpr std::int64_t mostBacklogMib = std::int64_t{1} << 24U;
constexpr std::int64_t highestSampleRate = 10000;
constexpr std::int64_t sampleRateOfLoops = 250; // At the usual rate, sampling would cost more than the counters.
constexpr std::int64_t mostTraceKib = 262144;
constexpr std::int64_t mostStackKib = 63; // The kernel's records have less than 64.

class Record : public Command {
public:
    [[nodiscard]] std::string name() const override { return "record"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Run a program, and record what it does on GPUs, in OpenMP and in MPI";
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
            {"--collectors", &collectors_, "LIST", "Some of " + collectorNames() + " (default: all)"},
            {"--sample", &samples_, "", "Sample the host's call stacks too"},
            {"--sample-rate", &sampleRate_, "HZ", "Samples a second of each thread's CPU time (default: 1000)"},
            {"--sample-stack", &stackKib_, "KIB", "How much of the stack a sample copies (default: 16)"},
            {"--sampler", &sampler_, "HOW", "auto asks the kernel, and falls back to timer", false, {"auto", "timer"}},
            {"--counters", &counters_, "[=REGEX]", "Count branches, memory and FLOPs on each line inside kernels"},
            {"--counted-launches", &countedLaunches_, "N|all",
             "Count each kernel's first N (default: its 1st, 4th and 16th)"},
            {"--no-warps", &noWarps_, "", "Count without divergence and coalescing, which is quicker"},
            {"--loops", &loops_, "[=REGEX]", "Count and time the loops of the host's functions"},
            {"--memory", &memory_, "[=REGEX]", "Trace the memory accesses of the host's functions"},
            {"--trace-limit", &traceLimitKib_, "KIB", "Where an irregular memory trace stops (default: 1024)"},
            {"--probes", &options_.probes.scriptPath, "SCRIPT.lua", "Put this script's probes into the host's code"},
            {"--probe-arg", &options_.probes.scriptArguments, "TEXT",
             "An entry of the script's `arg`; it can be repeated"},
            {"--modules", &options_.probes.installedModules, "REGEX",
             "Instrument the installed libraries that match, too"},
            {"--mode",
             &mode_,
             "MODE",
             "trace keeps every event, and profile only totals by call path",
             false,
             {"trace", "profile"}},
            {"--filter", &filter_, "FILE", "Keep only totals of the events that this file excludes"},
            {"--host", &host_, "[USER@]HOST", "Run on another machine through ssh, and bring the recording back"},
            {"--host-folder", &hostFolder_, "DIR", "Where it starts there (default: this folder's path, or else home)"},
            {"--env", &variables_, "NAME=VALUE", "Set a variable for the program; it can be repeated"},
            {"--all-calls", &options_.allCalls, "", "Record every CUDA call, and MPI's polls that find nothing"},
            {"--no-stacks", &noStacks_, "", "Record no call stacks, and so no lines"},
            {"--preload",
             &preload_,
             "WHEN",
             "always adds the fallback for OpenCL loaders without layers; never also leaves OpenMP and MPI out",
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
            return host_.empty() ? recordOnAnyNode(options_, inform) : recordOnHost(host_, options_, inform);
        }();
        if (!outcome.recording) {
            fail(outcome.recording.error());
        } else if (!outcome.recording->empty()) {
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
        const auto counted = completeCounterOptions();
        const auto probed = counted ? completeProbeOptions() : counted;
        return probed ? completeHostOptions() : probed;
    }

    Result<> completeProbeOptions()
    {
        ProbeOptions& probes = options_.probes;
        probes.countsLoops = loops_.has_value();
        probes.loopFunctions = loops_.value_or("");
        probes.tracesMemory = memory_.has_value();
        probes.memoryFunctions = memory_.value_or("");
        if (loops_ && !memory_ && !samples_) { // Samples give the loops' times, which tracing would distort.
            sampleRate_ = sampleRate_.value_or(sampleRateOfLoops);
        }
        if (traceLimitKib_ && (!memory_ || *traceLimitKib_ < 1 || *traceLimitKib_ > mostTraceKib)) {
            return Error{
                fmt::format("--trace-limit goes with --memory, and takes kibibytes from 1 to {}.", mostTraceKib)};
        }
        probes.traceLimitBytes =
            traceLimitKib_ ? static_cast<std::uint64_t>(*traceLimitKib_) * 1024 : probes.traceLimitBytes;
        if ((!probes.isOn() && !probes.installedModules.empty()) ||
            (probes.scriptPath.empty() && !probes.scriptArguments.empty())) {
            return Error{"--modules needs --loops, --memory or --probes, and --probe-arg needs --probes."};
        }
        const auto script = probes.scriptPath.empty() ? std::string() : readScript(probes.scriptPath);
        if (!script) {
            return script.error();
        }
        probes.script = *script;
        return {};
    }

    Result<> completeCounterOptions()
    {
        if (!counters_ && countedLaunches_.empty() && !noWarps_) {
            return {};
        }
        options_.countedKernels = counters_.value_or("");
        options_.countsWarps = !noWarps_;
        options_.countedLaunches = countedLaunches_.empty() ? fewLaunches : INT64_MAX;
        if (!countedLaunches_.empty() && countedLaunches_ != "all") {
            const char* end = countedLaunches_.data() + countedLaunches_.size();
            const auto [rest, error] = std::from_chars(countedLaunches_.data(), end, options_.countedLaunches);
            if (error != std::errc() || rest != end || options_.countedLaunches < 1) {
                return Error{
                    fmt::format("--counted-launches takes a number from 1 or all, and not \"{}\".", countedLaunches_)};
            }
        }
        return {};
    }

    Result<> completeHostOptions()
    {
        if (sampleRate_ && (*sampleRate_ < 1 || *sampleRate_ > highestSampleRate)) {
            return Error{fmt::format("--sample-rate takes samples a second from 1 to {}.", highestSampleRate)};
        }
        if (stackKib_ && (*stackKib_ < 1 || *stackKib_ > mostStackKib)) {
            return Error{fmt::format("--sample-stack takes kibibytes from 1 to {}.", mostStackKib)};
        }
        options_.sampledStackBytes =
            stackKib_ ? static_cast<std::uint32_t>(*stackKib_) * 1024 : options_.sampledStackBytes;
        if (samples_ || sampleRate_ || stackKib_ || !sampler_.empty()) {
            options_.sampler = sampler_ == "timer" ? Sampler::Timer : Sampler::Auto;
            options_.samplePeriodNs = 1'000'000'000 / sampleRate_.value_or(1000);
        }
        options_.isProfile = mode_ == "profile";
        if (!filter_.empty()) {
            const auto filter = EventFilter::read(filter_);
            if (!filter) {
                return filter.error();
            }
            options_.filter = filter->text();
        }
        for (const std::string& variable : variables_) {
            const std::size_t sign = variable.find('=');
            if (sign == 0 || sign == std::string::npos) {
                return Error{fmt::format("--env takes NAME=VALUE, and not \"{}\".", variable)};
            }
            options_.variables.emplace_back(variable.substr(0, sign), variable.substr(sign + 1));
        }
        if (host_.empty() && !hostFolder_.empty()) {
            return Error{"--host-folder needs --host."};
        }
        std::error_code ignored;
        options_.mustEnterFolder = !hostFolder_.empty();
        options_.folder = hostFolder_.empty() ? std::filesystem::current_path(ignored) : Path(hostFolder_);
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
    std::optional<std::int64_t> sampleRate_;
    std::optional<std::int64_t> stackKib_;
    std::string sampler_;
    std::string mode_ = "trace";
    std::string filter_;
    std::string host_;
    std::string hostFolder_;
    std::vector<std::string> variables_;
    std::optional<std::string> counters_;
    std::optional<std::string> loops_;
    std::optional<std::string> memory_;
    std::optional<std::int64_t> traceLimitKib_;
    std::string countedLaunches_;
    bool noWarps_ = false;
    bool samples_ = false;
    bool noStacks_ = false;
    bool quiet_ = false;
};

} // namespace

int runNode(std::string_view options, std::vector<std::string> command)
{
    auto decoded = decodeOptions(options);
    if (!decoded) {
        return fail({"`warpline node` is how Warpline starts itself on other machines. Use `warpline record`."});
    }
    const bool isRank = !command.empty();
    decoded->command = isRank ? std::move(command) : decoded->command;
    const RecordOutcome outcome = isRank ? recordOnAnyNode(*decoded, inform) : recordForOtherHost(*decoded, inform);
    if (!outcome.recording) {
        fail(outcome.recording.error());
    }
    return outcome.exitStatus;
}

std::unique_ptr<Command> makeRecord()
{
    return std::make_unique<Record>();
}

} // namespace warpline::cli
