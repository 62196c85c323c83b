#include "model/capture/recorder.h"

#include "collectors/wire/launcher.h"
#include "model/capture/cluster/job.h"
#include "model/capture/cluster/nodes.h"
#include "model/capture/collectors.h"
#include "model/capture/counters/device_peaks.h"
#include "model/capture/counters/twin_service.h"
#include "model/capture/ingest/ingestor.h"
#include "model/capture/probes/probe_service.h"
#include "model/capture/sampling/perf_sampler.h"
#include "model/capture/verdict.h"
#include "model/core/command_line.h"
#include "model/core/name_pattern.h"
#include "model/design/stored_map.h"

#include <algorithm>
#include <fmt/chrono.h>
#include <sched.h>
#include <unistd.h>

namespace warpline {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Report = std::function<void(const std::string&)>;

constexpr auto drainInterval = 25ms;
/// How long a process that the target left behind has to start using a GPU; a daemon must not hold the recorder.
constexpr auto strayGrace = 2s;

bool isChosen(const RecordOptions& options, std::string_view collector)
{
    return options.collectors.empty() || std::ranges::find(options.collectors, collector) != options.collectors.end();
}

std::optional<Error> checkCounters(const RecordOptions& options)
{
    if (options.countedKernels.size() >= sizeof(wire::Control::countedKernels)) {
        return Error{
            fmt::format("--counters: the pattern is longer than {} bytes.", sizeof(wire::Control::countedKernels) - 1)};
    }
    if (const auto pattern = NamePattern::make(options.countedKernels); !pattern) {
        return Error{"--counters: " + pattern.error().message};
    }
    if (options.countedLaunches != 0 && !isChosen(options, "opencl") && !isChosen(options, "cuda")) {
        return Error{"--counters needs the opencl or the cuda collector, but --collectors leaves them out."};
    }
    return std::nullopt;
}

std::optional<Error> checkOptions(const RecordOptions& options)
{
    for (const std::string& name : options.collectors) {
        const auto found = std::ranges::find(allCollectors(), name, &Collector::name);
        if (found == allCollectors().end()) {
            return Error{
                fmt::format("--collectors: there is no collector \"{}\". Choose from {}.", name, collectorNames())};
        }
        if (const auto obstacle = found->obstacle()) {
            return Error{"--collectors: " + *obstacle};
        }
    }
    if (options.range.size() >= sizeof(wire::Control::rangeName)) {
        return Error{fmt::format("--range: the name is longer than {} bytes.", sizeof(wire::Control::rangeName) - 1)};
    }
    if (!options.range.empty() && !isChosen(options, "nvtx") && !isChosen(options, "ranges")) {
        return Error{"--range needs the nvtx or the ranges collector, but --collectors leaves them out."};
    }
    return checkCounters(options);
}

RecordOutcome failureToStart(const std::string& name, const ProgramFile& program, int error)
{
    std::error_code ignored;
    const bool exists = std::filesystem::exists(program.path, ignored);
    std::string cause = std::strerror(error);
    if (error == ENOENT && exists) {
        cause = "the interpreter that it names does not exist";
    } else if (error == ENOENT && name.find('/') == std::string::npos) {
        cause = std::filesystem::exists(name, ignored)
                    ? fmt::format("it is not on PATH. Write ./{} for the one in this folder", name)
                    : "no such program is on PATH";
    } else if (error == ENOENT) {
        cause = "there is no such file";
    } else if (error == EACCES && exists) {
        cause = std::filesystem::is_directory(program.path, ignored) ? "it is a folder"
                                                                     : "it is not executable. Try chmod +x";
    }
    return {error == ENOENT ? exit_status::notFound : exit_status::notExecutable,
            Error{fmt::format("cannot run {}: {}.", name, cause)}};
}

/// A rank's recorder may be bound like the rank, and so knows only of the whole machine.
std::int64_t processorsFor(const RecordOptions& options)
{
    cpu_set_t allowed{};
    return !options.isPart && sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                                   : sysconf(_SC_NPROCESSORS_ONLN);
}

/// One beside the program is found by itself, and is no reason to stop.
Result<std::optional<TraceMapFile>> traceMapFor(const RecordOptions& options, const Report& report)
{
    const auto path =
        options.traceMap.empty()
            ? traceMapBeside(ProgramFile::find(options.command.front(), Environment::ofThisProcess()).path)
            : options.traceMap;
    auto file = path ? TraceMapFile::read(*path) : Error();
    if (file) {
        return std::optional(std::move(*file));
    }
    if (!options.traceMap.empty()) {
        return file.error();
    }
    if (path) {
        report("warning: the program's trace map is left out. " + file.error().message);
    }
    return std::optional<TraceMapFile>();
}

class Run {
public:
    Run(const RecordOptions& options, TargetProcess& target, RunFolder folder, ProbeService* probes,
        const Report& report)
        : options_(options), target_(target), folder_(std::move(folder)), probes_(probes), report_(report),
          environment_(Environment::ofThisProcess()), program_(ProgramFile::find(options.command.front(), environment_))
    {}

    RecordOutcome perform(const Path& output, const std::optional<TraceMapFile>& traceMap)
    {
        try {
            prepare(traceMap);
        } catch (const DatabaseError& error) {
            folder_.remove();
            return {exit_status::ownFailure, Error{fmt::format("cannot write {}: {}.", output.string(), error.what())}};
        }
        openCaptureWindow();
        if (const int error = startTarget(); error != 0) {
            folder_.remove();
            return failureToStart(options_.command.front(), program_, error);
        }
        try {
            noteTarget();
            ingestor_->checkpoint();
            const TargetExit exit = follow();
            drain(true);
            sampler_.reset();
            finishCounters(exit);
            for (const std::string& warning : probes_ != nullptr ? probes_->stop() : std::vector<std::string>()) {
                ingestor_->catalogue().addWarning(warning);
            }
            ingestor_->finish(exit);
            ingestor_.reset();
            gatherNodes(folder_, report_);
            auto published = folder_.publish(options_.force);
            return {published ? exit.status : exit_status::ownFailure, std::move(published)};
        } catch (const std::exception& error) {
            sampler_.reset();
            ingestor_.reset();
            report_(fmt::format("cannot write {}: {}. The program runs on.", output.string(), error.what()));
            while (!target_.waitFor(1s).exit) {
            }
            return {
                exit_status::ownFailure,
                Error{fmt::format(
                    "{} is not finished. Free some space; `warpline show summary {}` then recovers what was spooled.",
                    output.string(), quoteArgument(output.string()))}};
        }
    }

private:
    void prepare(const std::optional<TraceMapFile>& traceMap)
    {
        std::vector<std::string> warnings;
        std::string missing;
        environment_.set(wire::folderVariable, folder_.path());
        for (const auto& [name, value] : options_.variables) {
            environment_.set(name, value);
            plainEnvironment_.set(name, value);
        }
        if (options_.countedLaunches != 0) {
            twins_.emplace(folder_.path(), plainEnvironment_);
        }
        for (const Collector& collector : allCollectors()) {
            if (collector.obstacle() || !isChosen(options_, collector.name)) {
                missing += (missing.empty() ? "" : ", ") + std::string(collector.name);
            } else {
                collector.inject({options_, program_, collectors_, environment_, warnings},
                                 collectors_.library(collector.library));
            }
        }
        if (probes_ != nullptr) {
            probes_->listen(folder_.path());
            preload(environment_, collectors_.library("libwarpline-probes.so"));
        }
        reachOtherNodes({options_, program_, collectors_, environment_, warnings}, folder_);
        ingestor_.emplace(folder_, folder_.databasePath(), options_.live);
        ingestor_->select(options_.isProfile, options_.filter);
        Catalogue& catalogue = ingestor_->catalogue();
        std::error_code ignored;
        catalogue.setProperty("command", joinArguments(options_.command));
        catalogue.setProperty("folder", std::filesystem::current_path(ignored).string());
        catalogue.setProperty("started_at", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
        catalogue.setProperty("warpline_version", std::string_view(WARPLINE_VERSION));
        catalogue.setProperty("capture_range", options_.range);
        catalogue.setProperty("capture_delay_ns", options_.delayNs);
        catalogue.setProperty("capture_duration_ns", options_.durationNs);
        catalogue.setProperty("collectors_off", missing);
        catalogue.setProperty("obstacle", obstacleToEntering(program_));
        catalogue.setProperty("clock", std::string_view(wire::clockName().data()));
        catalogue.setProperty("processors:" + hostName(), processorsFor(options_));
        catalogue.setProperty("is_part", std::int64_t{options_.isPart ? 1 : 0});
        if (traceMap) {
            storeTraceMap(ingestor_->database(), *traceMap, MapOrigin::ProgramThatRuns);
            warnings.insert(warnings.end(), traceMap->isStale ? 1 : 0, traceMap->staleWarning());
        }
        if (std::ranges::any_of(options_.command, [](const std::string& word) {
                return word.starts_with("LD_PRELOAD=") && word.find("libwarpline") == std::string::npos;
            })) {
            warnings.emplace_back("The command sets LD_PRELOAD, which takes the collectors of OpenMP and MPI out. Give "
                                  "it to --env instead.");
        }
        for (const std::string& warning : warnings) {
            catalogue.addWarning(warning);
        }
        ingestor_->checkpoint();
    }

    void openCaptureWindow()
    {
        wire::Control& control = folder_.control();
        control.originNs = wire::nowNs();
        control.captureFromNs = control.originNs + options_.delayNs;
        control.captureUntilNs = options_.durationNs ? control.captureFromNs + *options_.durationNs : INT64_MAX;
    }

    int startTarget()
    {
        const auto prepareTarget = [this] {
            return target_.prepare(options_.command, environment_, options_.ownGroup, options_.isPart);
        };
        if (options_.sampler == Sampler::Auto) {
            if (const int error = prepareTarget(); error != 0) {
                return error;
            }
            auto rings = PerfRings::open(target_.pid(), options_.samplePeriodNs, folder_.control());
            if (rings) {
                sampler_.emplace(std::move(*rings), options_.samplePeriodNs);
                return target_.start();
            }
            target_.cancel();
            whyTimer_ = rings.error().message;
        }
        if (options_.sampler != Sampler::Off) {
            folder_.control().timerPeriodNs = options_.samplePeriodNs;
            preload(environment_, collectors_.library("libwarpline-timer.so"));
        }
        const int error = prepareTarget();
        return error != 0 ? error : target_.start();
    }

    /// True when more is waiting.
    bool drain(bool isLast = false)
    {
        const bool hasMore = ingestor_->drain();
        if (sampler_) {
            sampler_->drain(ingestor_->samples(), isLast);
        }
        return hasMore;
    }

    void noteTarget()
    {
        Catalogue& catalogue = ingestor_->catalogue();
        const auto wallNs = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
        catalogue.setProperty("origin_wall_ns", wallNs - (wire::nowNs() - folder_.control().originNs));
        catalogue.setProperty("origin_ns", folder_.control().originNs);
        if (options_.sampler != Sampler::Off) {
            catalogue.setProperty("sampler", std::string_view(sampler_ ? "perf" : "timer"));
        }
        if (!whyTimer_.empty()) {
            catalogue.addWarning(fmt::format(
                "Samples come from a timer, at no more than the kernel's tick rate, because {}.", whyTimer_));
        }
        catalogue.process({.host = hostName(),
                           .pid = target_.pid(),
                           .startTicks = static_cast<std::int64_t>(target_.startTicks()),
                           .command = joinArguments(options_.command)});
    }

    void finishCounters(const TargetExit& exit)
    {
        if (!twins_) {
            return;
        }
        twins_.reset();
        while (!ingestor_->hasLiveSpools() && ingestor_->drain()) {
        }
        if (exit.signal == 0) {
            addDevicePeaks(ingestor_->database(), plainEnvironment_);
        }
    }

    TargetExit follow()
    {
        TargetProcess::State state;
        while (!state.exit) {
            state = target_.waitFor(drain() ? 0ms : drainInterval);
        }
        if (state.hasDescendants) {
            followStrays(state.stopRequests);
        }
        return *state.exit;
    }

    void followStrays(int stopRequestsAtExit)
    {
        auto deadline = Clock::now() + strayGrace;
        bool announced = false;
        for (TargetProcess::State state; state.hasDescendants;) {
            state = target_.waitFor(drain() ? 0ms : drainInterval);
            if (ingestor_->hasLiveSpools() && stopRequestsAtExit == 0) {
                deadline = Clock::now() + strayGrace;
                if (!std::exchange(announced, true)) {
                    report_(
                        "the program has ended, but a process that it started is still being recorded. Waiting for it; "
                        "Ctrl+C ends the recording.");
                }
            }
            if (state.hasDescendants && (Clock::now() > deadline || state.stopRequests > stopRequestsAtExit)) {
                markIncomplete(ingestor_->catalogue(),
                               "Processes that the program started were still running when the recording ended.");
                return;
            }
        }
    }

    const RecordOptions& options_;
    TargetProcess& target_;
    RunFolder folder_;
    ProbeService* probes_;
    const Report& report_;
    Environment environment_;
    Environment plainEnvironment_ = environment_; ///< The target's, without the collectors.
    ProgramFile program_;
    CollectorFolder collectors_;
    std::optional<Ingestor> ingestor_;
    std::optional<PerfSampler> sampler_;
    std::optional<TwinService> twins_;
    std::string whyTimer_;
};

} // namespace

Path outputFor(const RecordOptions& options)
{
    if (!options.output.empty()) {
        return options.output;
    }
    const std::string program = Path(options.command.front()).stem();
    const Path named = (program.empty() ? "recording" : program) + ".warpline";
    return options.force ? named : firstFreePath(named);
}

RecordOutcome recordOnAnyNode(const RecordOptions& options, const Report& report)
{
    const auto place = placeInJob();
    if (!place && options.partsFolder.empty()) {
        return record(options, report);
    }
    if (auto error = checkOptions(options)) {
        return {exit_status::badInput, std::move(*error)};
    }
    return recordRank(options, outputFor(options), place.value_or(PlaceInJob()), report);
}

RecordOutcome record(const RecordOptions& options, const Report& report)
{
    if (auto error = checkOptions(options)) {
        return {exit_status::badInput, std::move(*error)};
    }
    const auto traceMap = traceMapFor(options, report);
    if (!traceMap) {
        return {exit_status::badInput, traceMap.error()};
    }
    const auto probes =
        options.probes.isOn() ? ProbeService::prepare(options, report) : std::unique_ptr<ProbeService>();
    if (!probes) {
        return {exit_status::badInput, probes.error()};
    }
    TargetProcess target;
    const Path output = outputFor(options);
    auto folder = RunFolder::create(output, options);
    if (!folder) {
        return {exit_status::badInput, folder.error()};
    }
    return Run(options, target, std::move(*folder), probes->get(), report).perform(output, *traceMap);
}

} // namespace warpline
