// Parses the command line, and runs the command.
#include "app/cli/commands.h"
#include "model/capture/recorder.h"
#include "model/formats/common/scratch_file.h"

#include <CLI/CLI.hpp>
#include <sstream>

namespace warpline::cli {
namespace {

void declare(CLI::App& parser, const Option& option)
{
    const auto add = [&]<typename Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
            return parser.add_flag(option.names, *target, option.help);
        } else if constexpr (std::is_same_v<Value, std::optional<std::string>>) {
            return parser
                .add_option_function<std::string>(
                    option.names, [target](const std::string& value) { *target = value; }, option.help)
                ->expected(0, 1);
        } else {
            return parser.add_option(option.names, *target, option.help);
        }
    };
    CLI::Option* added = std::visit(add, option.target)->required(option.required);
    if (!option.choices.empty()) {
        added->transform(CLI::IsMember(option.choices, CLI::ignore_case).description(""));
    }
    added->type_name(option.valueName);
}

/// Moves the program and its arguments out of `words`, so that the parser never takes its flags for Warpline's.
std::vector<std::string> takeProgram(std::vector<std::string>& words, const CLI::App& parser)
{
    auto word = words.begin() + 1;
    while (word != words.end() && *word != "--" && word->starts_with('-')) {
        const bool endsFlags = word->size() > 2 && word->find_first_not_of("fq", 1) == word->size() - 1; // As in -fo.
        const CLI::Option* option = parser.get_option_no_throw(endsFlags ? std::string{'-', word->back()} : *word);
        word += option != nullptr && option->get_expected_min() > 0 && word + 1 != words.end() ? 2 : 1;
    }
    std::vector<std::string> program(word != words.end() && *word == "--" ? word + 1 : word, words.end());
    words.erase(word, words.end());
    return program;
}

Commands allCommands()
{
    Commands commands;
    for (const auto make :
         {makeRecord, makeShow,   makeAdvise,    makeTune,     makeFilter, makeImport,    makeExport,
          makeReport, makeDiff,   makeGenerate,  makeAnnotate, makeApply,  makeOccupancy, makeDevices,
          makeOpen,   makeScript, makeCalibrate, makePredict,  makeFit,    makeSchedule,  makeDoctor}) {
        commands.push_back(make());
    }
    return commands;
}

int run(std::vector<std::string> words)
{
    if (words.size() >= 2 && words.front() == "node") {
        return runNode(words[1], {words.begin() + 2, words.end()});
    }
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const Commands commands = allCommands();
    // These two serve the shells' scripts and the build, and so are in no list.
    if (!words.empty() && words.front() == "complete") {
        for (const std::string& word : completionsOf(commands, std::span(words).subspan(1))) {
            std::cout << word << '\n';
        }
        return outputStatus();
    }
    if (words.size() == 2 && words.front() == "man-pages") {
        const auto error = writeManPages(commands, words[1]);
        return error ? fail(*error) : 0;
    }
    CLI::App parser("Warpline profiles programs that use GPUs.", "warpline");
    parser.set_version_flag("--version", "warpline " WARPLINE_VERSION);
    parser.footer("Start with: warpline record -- ./my-program");
    parser.require_subcommand(1);
    Command* chosen = nullptr;
    for (const auto& command : commands) {
        CLI::App* own = parser.add_subcommand(command->name(), command->summary())->footer(command->footer());
        for (const Option& option : command->options()) {
            declare(*own, option);
        }
        if (!words.empty() && words.front() == command->name()) {
            chosen = command.get();
            if (auto* program = command->program()) {
                *program = takeProgram(words, *own);
            } else if (const auto dashes = std::ranges::find(words, "--");
                       command->passedOn() != nullptr && dashes != words.end()) {
                command->passedOn()->assign(dashes + 1, words.end());
                words.erase(dashes, words.end());
            }
        }
    }
    if (words.empty()) {
        std::cerr << parser.help();
        return exit_status::badInput;
    }
    if (chosen == nullptr && !words.front().starts_with('-')) {
        return fail({"there is no command \"" + words.front() + "\". `warpline --help` lists them."});
    }
    try {
        parser.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        std::ostringstream help;
        const int status = parser.exit(request, help);
        // A value that may be left out must follow "=" at once, and the parser would show a space.
        std::string text = help.str();
        for (std::size_t at = 0; (at = text.find(" [=", at)) != std::string::npos;) {
            text.erase(at, 1).insert(text.find(']', at) + 1, " ");
        }
        std::cout << text;
        return status;
    } catch (const CLI::ConversionError& error) {
        return fail({std::string(error.what()) + ". It takes a plain number such as 49152, with no unit."});
    } catch (const CLI::ParseError& error) {
        return fail({std::string(error.what()) + ". See `warpline " + (chosen != nullptr ? chosen->name() + ' ' : "") +
                     "--help`."});
    }
    if (chosen != nullptr && chosen->program() == nullptr) {
        formats::ScratchFile::removeAllOnSignals();
    }
    return chosen != nullptr ? chosen->run() : fail({"the command must come first. See `warpline --help`."});
}

} // namespace
} // namespace warpline::cli

int main(int count, char** words)
{
    try {
        return warpline::cli::run({words + 1, words + count});
    } catch (const std::exception& error) {
        warpline::cli::fail({error.what()});
        return warpline::exit_status::ownFailure;
    }
}
