#include "model/twin/expansion.h"

#include "model/twin/macro_probe.h"
#include "model/twin/syntax.h"

#include <algorithm>
#include <fmt/core.h>
#include <fstream>
#include <sstream>

namespace warpline::twin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostTextBytes = 64 << 20;

/// The headers that clCompileProgram was given, as files.
class HeaderFolder {
public:
    explicit HeaderFolder(const std::vector<wire::NamedText>& headers)
    {
        const auto leavesFolder = [](const wire::NamedText& header) {
            const Path name = Path(header.name).lexically_normal();
            return name.empty() || name.is_absolute() || *name.begin() == "..";
        };
        if (std::ranges::any_of(headers, leavesFolder)) {
            throw wire::NoTwin("The name of a header that it was compiled with leads out of its folder.");
        }
        std::string name = headers.empty() ? "" : fs::temp_directory_path() / "warpline-headers-XXXXXX";
        if (!headers.empty() && mkdtemp(name.data()) == nullptr) {
            throw wire::NoTwin(fmt::format("Its headers cannot be written to {}: {}.", name, systemError()));
        }
        path_ = name;
        for (std::size_t left = headers.size(); left > 0; --left) { // The first of a name counts.
            const wire::NamedText& header = headers[left - 1];
            const Path file = (path_ / header.name).lexically_normal();
            fs::create_directories(file.parent_path());
            std::ofstream(file) << header.text;
        }
    }
    HeaderFolder(const HeaderFolder&) = delete;
    HeaderFolder& operator=(const HeaderFolder&) = delete;
    ~HeaderFolder()
    {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const Path& path() const { return path_; }

    /// A source that is read from standard input would find a header in the current folder first.
    [[nodiscard]] std::string sourcePath() const { return path_ / "warpline-program.cl"; }

    /// The name under which the user knows a file that the preprocessor has read.
    [[nodiscard]] std::string nameOf(const std::string& file) const
    {
        if (!path_.empty() && file.starts_with(path_.string())) {
            return Path(file).lexically_relative(path_);
        }
        std::error_code ignored;
        return fs::exists(file, ignored) ? fs::absolute(file).lexically_normal().string() : file;
    }

private:
    Path path_;
};

struct Options {
    std::vector<std::string> preprocessor;
    std::set<std::string> definedNames;
    std::set<std::string> usedNames;
    std::string rest;
};

Options sortOptions(const std::string& all)
{
    Options options;
    const auto words = splitOptions(all);
    for (std::size_t index = 0; index < words.size(); ++index) {
        std::string word = words[index];
        if ((word == "-D" || word == "-U" || word == "-I" || word == "-include") && index + 1 < words.size()) {
            word += words[++index];
        }
        if (word.starts_with("-D") || word.starts_with("-U")) {
            const std::size_t equals = std::min(word.find('='), word.size());
            options.definedNames.insert(word.substr(2, equals - 2));
            addDecidingNames(options.usedNames, "#define name " + word.substr(equals));
        } else if (!word.starts_with("-I") && !word.starts_with("-include")) {
            options.rest += word != "-Werror" ? word + ' ' : "";
            continue;
        }
        options.preprocessor.push_back(word);
    }
    return options;
}

/// Makes each marker's name the index of its file, which it adds.
void collectFiles(wire::Expansion& expansion, const std::string& marked, const HeaderFolder& headers)
{
    std::map<std::string, std::size_t> indices{
        {"<stdin>", 0}, {"<built-in>", 0}, {"<command line>", 0}, {headers.sourcePath(), 0}};
    std::istringstream lines(marked);
    for (std::string line; std::getline(lines, line);) {
        if (const auto marker = readMarker(line)) {
            const auto [known, isNew] = indices.try_emplace(marker->file, expansion.files.size());
            if (isNew) {
                expansion.files.push_back(
                    {headers.nameOf(marker->file), readFile(marker->file, mostTextBytes).value_or("")});
            }
            line = fmt::format("# {} \"{}\"", marker->line, known->second);
        }
        expansion.text.append(line) += '\n';
    }
}

} // namespace

std::vector<std::string> splitOptions(std::string_view options)
{
    std::vector<std::string> words(1);
    bool isQuoted = false;
    for (std::size_t at = 0; at < options.size(); ++at) {
        if (options.substr(at).starts_with("\\\"")) {
            words.back() += options[++at];
        } else if (options[at] == '"') {
            isQuoted = !isQuoted;
        } else if (!isQuoted && std::isspace(static_cast<unsigned char>(options[at])) != 0) {
            words.emplace_back();
        } else {
            words.back() += options[at];
        }
    }
    std::erase(words, "");
    return words;
}

wire::Expansion expand(const wire::ExpandRequest& request, const ClangInstallation& clang)
{
    const HeaderFolder headers(request.headers);
    std::error_code ignored;
    fs::current_path(request.folder, ignored);
    const Options options = sortOptions(request.options);
    std::set<std::string> names = options.usedNames;
    std::vector<std::string> command{
        clang.program,           "-E", "-xcl", "-cl-no-stdinc", "-undef", "-nostdinc", "-w", "-ferror-limit=0",
        "-fno-caret-diagnostics"};
    // These outlast -undef, and are the device's to define.
    command.insert(command.end(), {"-U__OPENCL_C_VERSION__", "-U__ENDIAN_LITTLE__"});
    std::ranges::copy(flagsFromProbes(request.macros, names), std::back_inserter(command));
    if (!headers.path().empty()) {
        command.push_back("-I" + headers.path().string());
    }
    // As compilers of OpenCL search: the given headers, the current folder, and then the options'.
    command.emplace_back("-I.");
    std::ranges::copy(options.preprocessor, std::back_inserter(command));
    command.push_back(headers.path().empty() ? "-" : headers.sourcePath());
    if (!headers.path().empty()) {
        std::ofstream(headers.sourcePath()) << request.source;
    }
    const Output output = runOn(request.source, std::move(command));

    wire::Expansion expansion{.options = options.rest, .files = {{"", request.source}}};
    collectFiles(expansion, output.text, headers);
    for (const wire::NamedText& file : expansion.files) {
        addDecidingNames(names, file.text);
    }
    flagsFromProbes(request.macros, names);
    std::erase_if(names, [&](const std::string& name) { return options.definedNames.contains(name); });
    if (!names.empty()) {
        return {.text = probeFor(names), .options = options.rest, .isProbe = true};
    }
    if (!output.succeeded) {
        const std::size_t start = output.errors.rfind('\n', output.errors.find("error")) + 1;
        throw wire::NoTwin("Clang cannot preprocess it: " +
                           output.errors.substr(start, output.errors.find('\n', start) - start));
    }
    return expansion;
}

} // namespace warpline::twin
