#include "model/capture/collectors.h"

#include "model/core/language.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <unistd.h>

namespace warpline {
namespace {

bool hasSeparator(const Path& path)
{
    return path.string().find_first_of(" :$") != std::string::npos;
}

/// A script or a shell may set the library path before it starts the real program.
bool isLauncher(const ProgramFile& program)
{
    constexpr std::array<std::string_view, 7> launchers{"sh", "bash", "dash", "zsh", "env", "make", "ctest"};
    return program.isScript || std::ranges::find(launchers, program.path.filename().string()) != launchers.end();
}

bool needsFallback(const Injection& injection)
{
    if (injection.options.preload != Preload::Auto || injection.program.isForeign) {
        return injection.options.preload == Preload::Always;
    }
    if (isLauncher(injection.program)) {
        return true;
    }
    const auto loaders = openClLoadersOf(injection.program, injection.environment);
    return loaders.empty() || !std::ranges::all_of(loaders, supportsLayers);
}

void injectOpenCl(const Injection& injection, const std::string& library)
{
    const bool fallback = needsFallback(injection);
    injection.environment.append("OPENCL_LAYERS", library);
    if (fallback) {
        preload(injection.environment, injection.folder.library("libwarpline-opencl-preload.so"));
    }
}

/// Any program may come to load OpenMP or MPI, or start another that does.
void preloadAlways(const Injection& injection, const std::string& library)
{
    if (!injection.program.isForeign && injection.options.preload != Preload::Never) {
        preload(injection.environment, library);
    }
}

void injectEvents(const Injection& injection, const std::string& /*library*/)
{
    injection.environment.set("WARPLINE_EVENTS", injection.folder.library("libwarpline-runtime.so"));
}

void takeOver(const Injection& injection, const std::string& variable, const std::string& library)
{
    if (const std::string before = injection.environment.get(variable); !before.empty() && before != library) {
        injection.warnings.push_back(
            fmt::format("{} named another tool ({}), which was not loaded.", variable, before));
    }
    injection.environment.set(variable, library);
}

constexpr std::string_view needsToolkit =
    markPhrase("Install a CUDA toolkit of version 12 or later, and build Warpline again.");

constexpr std::array collectors{
    Collector{"opencl", "OpenCL", "libwarpline-opencl.so", markPhrase("Build or unpack Warpline again."), injectOpenCl},
    Collector{"cuda", "CUDA", "libwarpline-cuda.so", needsToolkit,
              [](const Injection& injection, const std::string& library) {
                  takeOver(injection, "CUDA_INJECTION64_PATH", library);
              }},
    Collector{"nvtx", markPhrase("NVTX ranges"), "libwarpline-nvtx.so", needsToolkit,
              [](const Injection& injection, const std::string& library) {
                  takeOver(injection, "NVTX_INJECTION64_PATH", library);
              }},
    Collector{"ranges", markPhrase("Ranges of warpline.h"), "libwarpline-ranges.so",
              markPhrase("Build or unpack Warpline again."),
              [](const Injection& injection, const std::string& library) {
                  injection.environment.set("WARPLINE_RANGES", library);
              }},
    Collector{"openmp", "OpenMP", "libwarpline-openmp.so", markPhrase("Build or unpack Warpline again."),
              preloadAlways},
    Collector{"openacc", "OpenACC", "libwarpline-openacc.so", markPhrase("Build or unpack Warpline again."),
              [](const Injection& injection, const std::string& library) {
                  injectEvents(injection, library);
                  if (!injection.program.isForeign) {
                      injection.environment.append("ACC_PROFLIB", library, ';');
                  }
              }},
    Collector{"mpi", "MPI", "libwarpline-mpi.so", markPhrase("Build or unpack Warpline again."), preloadAlways},
    Collector{"runtimes", markPhrase("Other runtimes"), "libwarpline-runtime.so",
              markPhrase("Build or unpack Warpline again."), injectEvents},
};

} // namespace

void preload(Environment& environment, const std::string& library)
{
    environment.append("LD_PRELOAD", library);
    // AddressSanitizer otherwise stops a program in which any library comes before its own.
    environment.append("ASAN_OPTIONS", "verify_asan_link_order=0");
}

std::string collectorNames()
{
    std::string names;
    for (const Collector& collector : collectors) {
        names.append(names.empty() ? "" : ",").append(collector.name);
    }
    return names;
}

Path CollectorFolder::realPath()
{
    return programFolder().parent_path() / "lib" / "warpline";
}

CollectorFolder::CollectorFolder() : path_(realPath())
{
    // Those variables are split at spaces or colons and have no way to quote, so such a path gets a link.
    const char* preferred = std::getenv("TMPDIR");
    for (const char* base : {preferred != nullptr ? preferred : "", "/tmp", "/var/tmp", "/dev/shm"}) {
        std::string folder = Path(base) / "warpline-XXXXXX";
        if (hasSeparator(path_) && *base == '/' && !hasSeparator(base) && mkdtemp(folder.data()) != nullptr) {
            linkFolder_ = folder;
            path_ = symlink(path_.c_str(), (linkFolder_ / "lib").c_str()) == 0 ? linkFolder_ / "lib" : path_;
        }
    }
}

CollectorFolder::~CollectorFolder()
{
    if (!linkFolder_.empty()) {
        unlink((linkFolder_ / "lib").c_str());
        rmdir(linkFolder_.c_str());
    }
}

std::optional<std::string> Collector::obstacle() const
{
    if (access((CollectorFolder::realPath() / library).c_str(), R_OK) == 0) {
        return std::nullopt;
    }
    return phrase("this Warpline was built without its {0} collector. {1}", translatedPhrase(title),
                  translatedPhrase(howToBuild));
}

std::span<const Collector> allCollectors()
{
    return collectors;
}

std::vector<Path> openClLoadersOf(const ProgramFile& program, const Environment& environment)
{
    auto libraries = program.libraries("libOpenCL.so.1:libOpenCL.so", environment);
    std::erase_if(libraries, [](const Path& path) { return !path.filename().string().starts_with("libOpenCL"); });
    return libraries;
}

bool supportsLayers(const Path& loader)
{
    // No loader has a way to ask, but one that reads the variable must hold its name, and that of a layer's entry.
    const std::string content = readFile(loader, std::size_t{16} << 20U).value_or("");
    return content.find("OPENCL_LAYERS") != std::string::npos && content.find("clInitLayer") != std::string::npos;
}

} // namespace warpline
