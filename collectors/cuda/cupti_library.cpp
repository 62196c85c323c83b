#include "collectors/cuda/cupti_library.h"

#include <algorithm>
#include <dlfcn.h>
#include <glob.h>
#include <link.h>
#include <span>

namespace warpline::collect::cuda {

Cupti cupti;

namespace {

std::vector<std::string> loadedLibraries()
{
    std::vector<std::string> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t, void* list) {
            static_cast<std::vector<std::string>*>(list)->emplace_back(module->dlpi_name);
            return 0;
        },
        &paths);
    return paths;
}

/// Adds the copies in the folders that `prefix` + `pattern` matches, highest version first.
void addFrom(std::vector<std::string>& candidates, std::string_view prefix, const char* pattern)
{
    std::string full;
    for (const char letter : prefix) {
        full += std::string_view("*?[\\").find(letter) != std::string_view::npos ? "\\" : "";
        full += letter;
    }
    full.append(pattern).append("/libcupti.so.1[1-9]{,.[0-9]}");
    glob_t found{};
    if (glob(full.c_str(), GLOB_BRACE, nullptr, &found) == 0) {
        const std::span paths(found.gl_pathv, found.gl_pathc);
        candidates.insert(candidates.end(), paths.rbegin(), paths.rend());
    }
    globfree(&found);
}

} // namespace

std::vector<std::string> cuptiCandidates()
{
    if (const char* chosen = std::getenv("WARPLINE_CUPTI"); chosen != nullptr && *chosen != '\0') {
        return {chosen};
    }
    const auto loaded = loadedLibraries();
    std::vector<std::string> candidates;
    std::ranges::copy_if(loaded, std::back_inserter(candidates),
                         [](const std::string& path) { return path.find("/libcupti") != std::string::npos; });

    constexpr const char* inToolkit = "/{lib64,lib,extras/CUPTI/lib64}";
    std::string lastPackages;
    for (const std::string_view path : loaded) {
        if (const auto name = path.rfind("/libcudart"); name != std::string_view::npos) {
            addFrom(candidates, path.substr(0, name), "{,/../extras/CUPTI/lib64,/../../../extras/CUPTI/lib64}");
        }
        const auto packages = path.find("-packages/");
        if (packages != std::string_view::npos && path.substr(0, packages) != lastPackages) {
            lastPackages = path.substr(0, packages);
            addFrom(candidates, lastPackages, "-packages/nvidia/{cuda_cupti,cu1[3-9]}/lib");
        }
    }
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
        if (const char* root = std::getenv(variable)) {
            addFrom(candidates, root, inToolkit);
        }
    }
    addFrom(candidates, "/usr/local/cuda", inToolkit);
    candidates.insert(candidates.end(), {"libcupti.so.13", "libcupti.so.12", "libcupti.so"});
    addFrom(candidates, "", "{/opt/cuda,/usr/local/cuda-*}/{lib64,extras/CUPTI/lib64}");
    return candidates;
}

std::string loadCupti(const std::string& path)
{
    cupti.library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (cupti.library == nullptr) {
        return dlerror();
    }
    std::string missing;
    const auto find = [&missing](auto& function, const char* name) {
        function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(dlsym(cupti.library, name));
        missing = function == nullptr ? name : missing;
    };
#define WARPLINE_FIND(name) find(cupti.name, #name);
    WARPLINE_CUPTI_FUNCTIONS(WARPLINE_FIND)
#undef WARPLINE_FIND
    dlerror();
    return missing.empty() ? "" : path + " is too old: it has no " + missing;
}

std::string describe(CUptiResult result)
{
    const char* text = nullptr;
    cupti.cuptiGetResultString(result, &text);
    return text != nullptr ? text : "CUPTI error " + std::to_string(result);
}

} // namespace warpline::collect::cuda
