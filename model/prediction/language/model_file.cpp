#include "model/prediction/language/model_file.h"

#include "model/clang/subprocess.h"
#include "model/core/text_file.h"

#include <sstream>

namespace warpline::prediction {

bool ModelFile::isSource() const
{
    const std::string extension = lowered(path.extension().string());
    return extension == ".c" || extension == ".h";
}

bool ModelFile::isLua() const
{
    return lowered(path.extension().string()) == ".lua";
}

Result<ModelText> ModelFile::read(const Settings& settings) const
{
    if (!isSource() && !isLua()) {
        return Error{path.string() + ":1: a model ends in .lua, and C source in .c."};
    }
    if (!isSource()) {
        auto file = readText(path, 1 << 20);
        return file ? Result(ModelText{path, std::move(file->text)}) : file.error();
    }
    std::vector<std::string> command{programFolder().parent_path() / "lib/warpline/warpline-extract", path, function};
    for (const auto& [name, value] : settings) {
        const bool isWhole = !value.empty() && value.find_first_not_of("0123456789") == std::string::npos;
        command.insert(command.end(), isWhole ? 1 : 0, std::string(name).append("=").append(value));
    }
    command.emplace_back("--");
    command.insert(command.end(), compilerFlags.begin(), compilerFlags.end());
    try {
        clang::Output output = clang::runOn("", std::move(command));
        if (!output.succeeded) {
            return Error{output.errors.empty() ? path.string() + ":1: libclang failed on it, or took over a minute."
                                               : output.errors + (output.errors.ends_with('.') ? "" : ".")};
        }
        return ModelText{path, std::move(output.text), true};
    } catch (const std::runtime_error& error) {
        return Error{error.what()};
    }
}

std::vector<std::string> assumptionsOf(const ModelText& model)
{
    constexpr std::string_view mark = "-- Assumed: ";
    std::vector<std::string> all;
    std::istringstream lines(model.isExtracted ? model.text : "");
    for (std::string line; std::getline(lines, line) && line.starts_with("--");) {
        if (line.starts_with(mark)) {
            all.push_back("it is assumed that " + line.substr(mark.size()));
        }
    }
    return all;
}

} // namespace warpline::prediction
