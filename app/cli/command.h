// What a command declares about itself. Only main.cpp knows the parser, whose header is slow to compile.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/core/table.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace warpline {
class Recording;
struct OpenedRecording;
struct TimeRange;
struct Topology;
} // namespace warpline

namespace warpline::cli {

/// A name without dashes is a positional argument. An optional text is a flag that may have a value after "=".
struct Option {
    using Target = std::variant<bool*, std::string*, std::optional<double>*, std::optional<std::int64_t>*,
                                std::vector<std::string>*, std::optional<std::string>*>;

    std::string names;
    Target target;
    std::string valueName;
    std::string help;
    bool required = false;
    std::vector<std::string> choices;
    std::vector<std::string> suggestions; ///< For completion, where the command checks the value itself.

    [[nodiscard]] bool isPositional() const { return !names.starts_with('-'); }
    [[nodiscard]] std::vector<std::string> spellings() const;
};

class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual std::string summary() const = 0;
    [[nodiscard]] virtual std::string footer() const { return {}; }
    virtual std::vector<Option> options() = 0;

    /// Where the words from the first one that is no option on go, for a command that runs a program.
    virtual std::vector<std::string>* program() { return nullptr; }

    /// Where the words after "--" go, for a command that passes them on.
    virtual std::vector<std::string>* passedOn() { return nullptr; }

    /// Returns the exit status.
    virtual int run() = 0;
};

std::unique_ptr<Command> makeRecord();
std::unique_ptr<Command> makeShow();
std::unique_ptr<Command> makeAdvise();
std::unique_ptr<Command> makeTune();
std::unique_ptr<Command> makeImport();
std::unique_ptr<Command> makeExport();
std::unique_ptr<Command> makeFilter();
std::unique_ptr<Command> makeReport();
std::unique_ptr<Command> makeDiff();
std::unique_ptr<Command> makeGenerate();
std::unique_ptr<Command> makeAnnotate();
std::unique_ptr<Command> makeApply();
std::unique_ptr<Command> makeOccupancy();
std::unique_ptr<Command> makeDevices();
std::unique_ptr<Command> makeOpen();
std::unique_ptr<Command> makeScript();
std::unique_ptr<Command> makeCalibrate();
std::unique_ptr<Command> makePredict();
std::unique_ptr<Command> makeFit();
std::unique_ptr<Command> makeSchedule();
std::unique_ptr<Command> makeDoctor();

/// How one Warpline starts another on some other machine: with options in hex, and a rank's command. Not for users.
int runNode(std::string_view options, std::vector<std::string> command);

/// These write to standard error. fail() returns the status for bad usage or input.
void inform(const std::string& message);
void warn(const std::string& message);
int fail(const Error& error);
void reportDeviceProblems();

/// --format, and a table on standard output in the format that it gave.
Option formatOption(std::string& format);
void print(const Table& table, std::string_view format);

/// --topology, and the machine that it gave. Null for none.
Option topologyOption(std::string& text);
Result<std::shared_ptr<const Topology>> topologyOf(const std::string& text);

Option fileOption(std::string& file);

/// Why this may not be written: it is an input, it is no plain file, or it exists and may not be replaced.
std::optional<Error> checkOutput(const Path& output, bool force, std::span<const Path> inputs);

/// Prints the warnings of a recording that is not complete, or that was imported.
void warnOfGaps(const Recording& recording);

/// Recovers or imports it where that is needed.
Result<OpenedRecording> openAnyFile(const Path& file);

/// Opens the recording or imports the file, runs `use` with progress on the terminal, and turns what goes wrong into a
/// message. Returns the exit status.
int withRecording(const std::string& file, const std::function<int(const Recording&)>& use);

/// --trace-map, and the same with that map in place of the recording's own, unless it is empty.
Option traceMapOption(std::string& path);
int withRecording(const std::string& file, const std::string& traceMap,
                  const std::function<int(const Recording&)>& use);

/// 0, unless standard output could not be written.
int outputStatus();

/// Checks a flag's seconds. Nothing stays nothing.
Result<std::optional<Nanoseconds>> nanosecondsOf(std::string_view flag, std::optional<double> seconds);

/// Of --from and --to.
Result<TimeRange> rangeOf(std::optional<double> fromSeconds, std::optional<double> toSeconds);

} // namespace warpline::cli
