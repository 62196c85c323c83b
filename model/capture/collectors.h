// The recorder's side of each collector: whether it can run here, and how it gets into the target.
#pragma once

#include "model/capture/program_file.h"
#include "model/capture/record_options.h"

#include <span>

namespace warpline {

/// Where the collectors' libraries are, under a path that LD_PRELOAD and OPENCL_LAYERS can hold.
class CollectorFolder {
public:
    CollectorFolder();
    CollectorFolder(const CollectorFolder&) = delete;
    CollectorFolder& operator=(const CollectorFolder&) = delete;
    ~CollectorFolder();

    static Path realPath();

    [[nodiscard]] std::string library(std::string_view name) const { return path_ / name; }

private:
    Path path_;
    Path linkFolder_;
};

struct Injection {
    const RecordOptions& options;
    const ProgramFile& program;
    const CollectorFolder& folder;
    Environment& environment;
    std::vector<std::string>& warnings;
};

struct Collector {
    std::string_view name;
    std::string_view title;
    std::string_view library;
    std::string_view howToBuild;
    void (*inject)(const Injection&, const std::string& libraryPath);

    /// Why it cannot run here, or nothing.
    [[nodiscard]] std::optional<std::string> obstacle() const;
};

std::span<const Collector> allCollectors();

/// "opencl,cuda,…"
std::string collectorNames();

void preload(Environment& environment, const std::string& library);

/// The OpenCL loaders that the program would get, by linking or by dlopen.
std::vector<Path> openClLoadersOf(const ProgramFile& program, const Environment& environment);
bool supportsLayers(const Path& loader);

} // namespace warpline
