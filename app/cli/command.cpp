#include "app/cli/command.h"

#include "app/cli/terminal_progress.h"
#include "model/analysis/device_lookup.h"
#include "model/capture/recorder.h"
#include "model/capture/recovery.h"
#include "model/core/table_output.h"
#include "model/formats/import.h"
#include "model/memory/topology.h"
#include "model/recording/segments.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {

std::vector<std::string> Option::spellings() const
{
    const std::size_t comma = names.find(',');
    return comma == std::string::npos ? std::vector{names}
                                      : std::vector{names.substr(0, comma), names.substr(comma + 1)};
}

Result<OpenedRecording> openAnyFile(const Path& file)
{
    if (!needsImport(file)) {
        return openRecording(file);
    }
    auto imported = openImported(file);
    return imported ? Result(OpenedRecording{std::move(imported->front()), file}) : imported.error();
}

void inform(const std::string& message)
{
    const auto quiet = TerminalProgress::holdBack();
    std::cerr << "warpline: " + printable(message) + '\n';
}

void warn(const std::string& message)
{
    inform("warning: " + message);
}

int fail(const Error& error)
{
    inform("error: " + error.message);
    return exit_status::badInput;
}

void reportDeviceProblems()
{
    for (const std::string& problem : deviceDatabase().problems()) {
        warn("a device was left out: " + problem);
    }
}

Option formatOption(std::string& format)
{
    return {"--format", &format, "FORMAT", "text, csv or json", false, {"text", "csv", "json"}};
}

void print(const Table& table, std::string_view format)
{
    const OutputFormat forPrograms = format == "csv" ? OutputFormat::Csv : OutputFormat::Json;
    const auto quiet = TerminalProgress::holdBack();
    writeTable(std::cout, table, format == "text" ? OutputFormat::Text : forPrograms);
    std::cout.flush();
}

Option fileOption(std::string& file)
{
    return {"FILE", &file, "", "A recording, or a file that `warpline import` reads", true};
}

std::optional<Error> checkOutput(const Path& output, bool force, std::span<const Path> inputs)
{
    std::error_code ignored;
    if (std::ranges::any_of(inputs, [&](const Path& input) {
            return std::filesystem::equivalent(fileOfInput(input), output, ignored);
        })) {
        return Error{output.string() + " is an input too. Give -o another name."};
    }
    if (output == "-") {
        return Error{"-o takes the name of a file. This command does not write to standard output."};
    }
    const auto status = std::filesystem::status(output, ignored);
    if (exists(status) && !is_regular_file(status)) {
        return Error{output.string() + " exists, and is not a file. Give -o another name."};
    }
    if (exists(status) && !force) {
        return Error{output.string() + " exists. Choose another name, or replace it with --force."};
    }
    return std::nullopt;
}

void warnOfGaps(const Recording& recording)
{
    if (const RunFacts facts = recording.facts(); !facts.complete || !facts.importedFrom.empty()) {
        std::ranges::for_each(facts.warnings, warn);
    }
}

int withRecording(const std::string& file, const std::function<int(const Recording&)>& use)
{
    const TerminalProgress progress("reading " + printable(Path(file).filename().string()), true);
    const auto opened = openAnyFile(file);
    if (!opened) {
        return fail(opened.error());
    }
    if (!opened->notice.empty()) {
        inform(opened->notice);
    }
    try {
        const int status = use(opened->recording);
        return status != 0 ? status : outputStatus();
    } catch (const DatabaseError& error) {
        return fail(damagedRecording(opened->path, error));
    }
}

Option topologyOption(std::string& text)
{
    return {"--topology", &text, "MACHINE",
            "Put the threads on this machine: hwloc's XML file, or \"package:2 core:8 pu:2\""};
}

Result<std::shared_ptr<const Topology>> topologyOf(const std::string& text)
{
    if (text.empty()) {
        return std::shared_ptr<const Topology>();
    }
    auto topology = Topology::readGiven(text);
    return topology ? Result(std::make_shared<const Topology>(std::move(*topology))) : topology.error();
}

Option traceMapOption(std::string& path)
{
    return {"--trace-map", &path, "MAP", "A generator's trace map, which ties kernels to the elements of a design"};
}

int withRecording(const std::string& file, const std::string& traceMap, const std::function<int(const Recording&)>& use)
{
    return withRecording(file, [&](const Recording& recording) {
        if (!traceMap.empty()) {
            const auto map = TraceMapFile::read(traceMap);
            if (!map) {
                return fail(map.error());
            }
            substituteTraceMap(recording, *map);
        }
        return use(recording);
    });
}

int outputStatus()
{
    return std::cout.flush() ? 0 : fail({"cannot write to standard output: " + systemError()});
}

Result<std::optional<Nanoseconds>> nanosecondsOf(std::string_view flag, std::optional<double> seconds)
{
    constexpr double mostSeconds = 1e9;
    if (seconds && (std::isnan(*seconds) || *seconds < 0 || *seconds > mostSeconds)) {
        return Error{fmt::format("{} takes seconds from 0 to {:.0f}, not {}.", flag, mostSeconds, *seconds)};
    }
    return seconds ? std::optional<Nanoseconds>(std::llround(*seconds * 1e9)) : std::nullopt;
}

Result<TimeRange> rangeOf(std::optional<double> fromSeconds, std::optional<double> toSeconds)
{
    const auto from = nanosecondsOf("--from", fromSeconds);
    const auto to = nanosecondsOf("--to", toSeconds);
    if (!from || !to) {
        return (from ? to : from).error();
    }
    if (fromSeconds && toSeconds && *toSeconds < *fromSeconds) {
        return Error{"--to is before --from."};
    }
    return TimeRange{from->value_or(TimeRange().fromNs), to->value_or(TimeRange().toNs)};
}

} // namespace warpline::cli
