// warpline generate: turns a UML/MARTE model into an OpenCL project.
#include "app/cli/command.h"
#include "model/core/command_line.h"
#include "model/core/units.h"
#include "model/generator/project.h"

#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {
namespace {

class Generate : public Command {
public:
    [[nodiscard]] std::string name() const override { return "generate"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Turn a UML/MARTE model into an OpenCL project, with its trace map";
    }

    std::vector<Option> options() override
    {
        return {{"MODEL", &model_, "", "A .uml file, as Papyrus saves it", true},
                {"-o,--output", &folder_, "DIR", "The project's folder", true},
                {"-f,--force", &force_, "", "Replace the files of an earlier project there"}};
    }

    int run() override
    {
        const auto model = uml::Xmi::read(model_);
        const auto project = model ? generator::generate(*model, folder_) : model.error();
        if (const auto written = project ? generator::write(*project, folder_, force_) : project.error(); !written) {
            return fail(written.error());
        }
        const auto shown = [](const Path& path) { return printable(quoteArgument(path.string())); };
        const Path build = Path(folder_) / "build";
        inform(fmt::format(
            "generated {} and {} in {}", formatCount(static_cast<std::int64_t>(project->kernels), "kernel", "kernels"),
            formatCount(static_cast<std::int64_t>(project->hostTasks), "host task", "host tasks"), folder_));
        std::cerr << fmt::format("Next: cmake -S {0} -B {1} && cmake --build {1}\n      warpline record -- {2}\n",
                                 shown(folder_), shown(build), shown(build / project->program));
        return 0;
    }

private:
    std::string model_;
    std::string folder_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeGenerate()
{
    return std::make_unique<Generate>();
}

} // namespace warpline::cli
