#include "model/generator/project.h"

#include "model/design/trace_map_json.h"
#include "model/generator/code.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::generator {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostDevices = 16;

constexpr const char* buildFile = R"cmake(# {1}
cmake_minimum_required(VERSION 3.16)
project({0} C)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
find_package(OpenCL REQUIRED)

# The program carries its kernels' source.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels.cl)
file(READ kernels.cl bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${{bytes}}")
file(GENERATE OUTPUT kernels.h CONTENT "static const char wl_kernel_source[] = \"${{bytes}}\";\n")

add_executable(program main.c)
set_target_properties(program PROPERTIES OUTPUT_NAME {0} C_STANDARD 11)
target_include_directories(program PRIVATE "${{PROJECT_BINARY_DIR}}")
target_link_libraries(program PRIVATE OpenCL::OpenCL m ${{CMAKE_DL_LIBS}})

# Warpline finds the trace map beside the program.
file(CREATE_LINK "${{PROJECT_SOURCE_DIR}}/{2}" "${{PROJECT_BINARY_DIR}}/{0}.trace-map.json" SYMBOLIC)
)cmake";

std::string shipped(const Path& name)
{
    const Path path = (programFolder() / ".." / name).lexically_normal();
    const auto text = readFile(path, uml::Xmi::largestFile);
    if (!text) {
        throw uml::ModelError("cannot read " + path.string() + ", which is a part of Warpline. Install it again.");
    }
    return *text;
}

Project projectOf(const uml::Xmi& model, const Path& folder)
{
    std::error_code ignored;
    const auto real = [&ignored](const Path& path) { return fs::weakly_canonical(fs::absolute(path), ignored); };
    Chain chain(model);
    chain.map.model = real(model.path()).lexically_proximate(real(folder)).string();
    chain.map.generator = ownGenerator;
    chain.map.attach = {{"time", {"Abstraction"}},
                        {"placement", {"Abstraction"}},
                        {"block-size", {"Property"}},
                        {"small-grid", {"Property"}},
                        {"launch-bound", {"Property"}},
                        {"registers", {"Class"}},
                        {"shared-memory", {"Class"}},
                        {"redundant-transfer", {"Abstraction"}},
                        {"pageable-transfer", {"Abstraction"}},
                        {"needless-sync", {"Abstraction"}},
                        {"idle-device", {"Abstraction"}}};
    runSteps(chain);
    if (chain.devices.size() > mostDevices) {
        model.fail(*chain.devices.back(), fmt::format("is past the {} devices that a program may use", mostDevices));
    }
    Project project{identifierOf(model.path().stem().string())};
    for (const CodeFile& file : {writeKernels(chain), writeHostTasks(chain), writeMain(chain)}) {
        project.files[file.name()] = file.text();
    }
    for (const Instance& task : chain.instances) {
        (task.place == host ? project.hostTasks : project.kernels) += task.isElementary() ? 1 : 0;
    }
    project.files["CMakeLists.txt"] = fmt::format(buildFile, project.program, generatedNotice, traceMapName);
    project.files["warpline.h"] = shipped("include/warpline.h");
    project.files["warpline_runtime.h"] = shipped("share/warpline/warpline_runtime.h");
    project.files[traceMapName] = toJson(chain.map);
    if (project.files[traceMapName].size() > largestTraceMap) {
        model.fail(model.model(), fmt::format("would have a trace map of more than {} MiB", largestTraceMap >> 20U));
    }
    return project;
}

} // namespace

Result<Project> generate(const uml::Xmi& model, const Path& folder)
{
    return uml::guarded([&] { return projectOf(model, folder); });
}

Result<> write(const Project& project, const Path& folder, bool force)
{
    std::error_code error;
    for (const auto& [name, text] : project.files) {
        if (!force && fs::exists(fs::symlink_status(folder / name, error))) {
            return Error{fmt::format("{} exists. Choose another folder, or replace the project with --force.",
                                     (folder / name).string())};
        }
    }
    if (fs::create_directories(folder, error); error) {
        return Error{fmt::format("cannot make the folder {}: {}.", folder.string(), error.message())};
    }
    for (const auto& [name, text] : project.files) {
        // The map's time says which state of the model it is from.
        if (name == traceMapName || readFile(folder / name, text.size()) != text) {
            if (auto written = writeWhole(folder / name, text); !written) {
                return written;
            }
        }
    }
    return {};
}

} // namespace warpline::generator
