// Prints the performance model of a C function. Its arguments: FILE FUNCTION [NAME=VALUE]… -- [COMPILER-FLAG]…
#include "model/clang/subprocess.h"
#include "model/extraction/translator.h"

#include <algorithm>
#include <fmt/format.h>
#include <future>
#include <iostream>
#include <regex>
#include <sstream>

namespace warpline::extraction {
namespace {

constexpr std::size_t mostSourceBytes = 16 << 20;

/// A macro that is a whole number becomes an enumerator, which the syntax tree still shows by its name.
std::string withNamedSizes(const std::string& source, const std::map<std::string, std::string>& settings,
                           bool keepsNames)
{
    static const std::regex size(R"(\s*#\s*define\s+(\w+)\s+\(?\s*(\d{1,9})[uUlL]*\s*\)?\s*(/[/*].*)?\s*)");
    static const std::regex test(R"(^\s*#\s*(el)?if\b)");
    std::set<std::string> tested;
    std::vector<std::string> lines;
    std::istringstream text(source);
    for (std::string line; std::getline(text, line); lines.push_back(line)) {
        if (std::regex_search(line.substr(0, 100), test)) {
            std::ranges::copy(clang::identifiersOf(line), std::inserter(tested, tested.end()));
        }
    }
    for (std::string& line : lines) {
        if (std::smatch match; line.size() < 300 && std::regex_match(line, match, size)) {
            const std::string name = match[1];
            const std::string value = settings.contains(name) ? settings.at(name) : match[2];
            line = keepsNames && !tested.contains(name)
                       ? fmt::format("enum {{ {} = {} }}; {}", name, value, match[3].str())
                       : fmt::format("#define {} {} {}", name, value, match[3].str());
        }
    }
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

clang::ProgramText preprocessed(const std::string& source, const Path& path, std::span<const std::string> flags,
                                const clang::ClangInstallation& clang)
{
    std::vector<std::string> command{clang.program, "-E", "-w", "-x", "c", "-iquote", Path(".") / path.parent_path()};
    command.insert(command.end(), flags.begin(), flags.end());
    command.emplace_back("-");
    const clang::Output output = clang::runOn(source, std::move(command));
    if (!output.succeeded) {
        const std::size_t start = output.errors.rfind('\n', output.errors.find("error")) + 1;
        const std::string first = output.errors.substr(start, output.errors.find('\n', start) - start);
        throw std::runtime_error(first.starts_with("<stdin>") ? path.string() + first.substr(7)
                                                              : path.string() + ":1: " + first);
    }
    wire::Expansion unit{.files = {{path, ""}}};
    std::map<std::string, std::size_t> numbers{{"<stdin>", 0}};
    std::istringstream lines(output.text);
    for (std::string line; std::getline(lines, line);) {
        if (const auto marker = clang::readMarker(line)) {
            const auto [found, isNew] = numbers.try_emplace(marker->file, unit.files.size());
            unit.files.insert(unit.files.end(), isNew ? 1 : 0, {marker->file, ""});
            line = fmt::format("# {} \"{}\"", marker->line, found->second);
        }
        unit.text += line + '\n';
    }
    return clang::ProgramText({unit});
}

std::string extract(const std::vector<std::string>& words)
{
    const Path path = words.at(0);
    const auto dashes = std::find(words.begin() + 2, words.end(), "--");
    std::map<std::string, std::string> settings;
    for (const std::string& word : std::span(words.begin() + 2, dashes)) {
        settings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
    const auto clang = clang::findClang();
    const auto source = readFile(path, mostSourceBytes);
    if (!clang || !source) {
        throw std::runtime_error(
            path.string() + ":1: " + (clang ? "it cannot be read, or is longer than 16 MiB" : clang::whyNoClang()));
    }
    // Loading takes as long as preprocessing, and both far longer than the rest.
    const std::shared_future loaded = std::async(std::launch::async, clang::loadLibclang, *clang);
    const std::span flags(dashes + 1, words.end());
    std::vector<std::string> parsing{"-x", "c", "-w", "-undef"};
    std::ranges::copy_if(flags, std::back_inserter(parsing),
                         [](const std::string& flag) { return flag.starts_with("-std="); });
    for (bool keepsNames = true;; keepsNames = false) {
        const clang::ProgramText program =
            preprocessed(withNamedSizes(*source, settings, keepsNames), path, flags, *clang);
        loaded.get();
        const clang::SyntaxTree tree = clang::parse(program, parsing);
        if (tree.errors.empty()) {
            return translate(program, tree, words[1]);
        }
        if (!keepsNames) {
            throw std::runtime_error(placeText(program, tree.errors[0].at) + tree.errors[0].message);
        }
    }
}

} // namespace
} // namespace warpline::extraction

int main(int count, char** words)
{
    constexpr unsigned mostSeconds = 60;
    alarm(mostSeconds);
    try {
        std::cout << warpline::extraction::extract({words + 1, words + count}) << std::flush;
        _exit(0); // LLVM is slow to take itself apart.
    } catch (const std::exception& error) {
        std::cerr << error.what();
        return 1;
    }
}
