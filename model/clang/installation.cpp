#include "model/clang/installation.h"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <vector>

namespace warpline::clang {
namespace {

namespace fs = std::filesystem;

/// The highest version comes first.
std::vector<Path> entriesOf(const Path& folder, std::string_view prefix)
{
    std::vector<Path> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().filename().string().starts_with(prefix)) {
            found.push_back(entry.path());
        }
    }
    std::ranges::sort(found,
                      [](const Path& one, const Path& other) { return strverscmp(one.c_str(), other.c_str()) > 0; });
    return found;
}

std::optional<ClangInstallation> installationOf(const Path& program)
{
    std::error_code error;
    ClangInstallation clang{.program = fs::canonical(program, error)};
    if (error) {
        return std::nullopt;
    }
    for (const char* name : {"lib", "lib64"}) {
        const Path folder = clang.program.parent_path().parent_path() / name;
        for (const Path& library : entriesOf(folder, "libclang")) {
            const std::string file = library.filename();
            const bool isIt =
                file.starts_with("libclang.so") ||
                (file.starts_with("libclang-") && file.find(".so") != std::string::npos && std::isdigit(file[9]) != 0);
            clang.library = isIt && clang.library.empty() && fs::exists(library, error) ? library : clang.library;
        }
        for (const Path& version : entriesOf(folder / "clang", "")) {
            if (clang.headers.empty() && fs::exists(version / "include/opencl-c-base.h", error)) {
                clang.headers = version / "include";
            }
        }
    }
    return clang.library.empty() || clang.headers.empty() ? std::nullopt : std::optional(clang);
}

} // namespace

std::string whyNoClang()
{
    if (const char* chosen = std::getenv("WARPLINE_CLANG"); chosen != nullptr && *chosen != '\0') {
        return std::string("WARPLINE_CLANG names ") + chosen + ", which is no Clang with libclang beside it.";
    }
    return "Counting inside OpenCL kernels needs Clang 14 or later with libclang. Install the package clang, or set "
           "WARPLINE_CLANG to the path of a clang.";
}

std::optional<ClangInstallation> findClang()
{
    if (const char* chosen = std::getenv("WARPLINE_CLANG"); chosen != nullptr && *chosen != '\0') {
        return installationOf(chosen);
    }
    std::vector<Path> candidates;
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        candidates.push_back(Path(folder) / "clang");
    }
    for (const Path& root : entriesOf("/usr/lib", "llvm-")) {
        candidates.push_back(root / "bin/clang");
    }
    for (const Path& candidate : candidates) {
        if (auto clang = installationOf(candidate)) {
            return clang;
        }
    }
    return std::nullopt;
}

} // namespace warpline::clang
