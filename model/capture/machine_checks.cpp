#include "model/capture/machine_checks.h"

#include "model/capture/collectors.h"
#include "model/capture/counters/disassembler.h"
#include "model/capture/sampling/perf_rings.h"
#include "model/clang/installation.h"
#include "model/core/display.h"

#include <CL/cl.h>
#include <array>
#include <dlfcn.h>
#include <fmt/format.h>
#include <fstream>
#include <link.h>
#include <unistd.h>

namespace warpline {
namespace {

class Library {
public:
    explicit Library(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_NOW)) {}

    explicit operator bool() const { return handle_ != nullptr; }

    [[nodiscard]] std::string path() const
    {
        link_map* map = nullptr;
        return dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : "";
    }

    /// For the functions of OpenCL and CUDA, which return 0 on success.
    template <typename... Parameters>
    bool call(const char* name, Parameters... arguments) const
    {
        void* function = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
        return function != nullptr && reinterpret_cast<int (*)(Parameters...)>(function)(arguments...) == 0;
    }

private:
    void* handle_;
};

using Name = std::array<char, 256>;

std::vector<std::string> openClDevices(const Library& loader)
{
    std::vector<std::string> names;
    std::array<cl_platform_id, 16> platforms{};
    cl_uint count = 0;
    loader.call("clGetPlatformIDs", cl_uint{platforms.size()}, platforms.data(), &count);
    for (cl_platform_id platform : platforms) {
        std::array<cl_device_id, 64> devices{};
        if (platform != nullptr) {
            loader.call("clGetDeviceIDs", platform, cl_device_type{CL_DEVICE_TYPE_ALL}, cl_uint{devices.size()},
                        devices.data(), &count);
        }
        for (cl_device_id device : devices) {
            if (Name name{}; device != nullptr && loader.call("clGetDeviceInfo", device, cl_device_info{CL_DEVICE_NAME},
                                                              name.size() - 1, name.data(), nullptr)) {
                names.emplace_back(name.data());
            }
        }
    }
    return names;
}

void checkOpenCl(std::vector<Check>& checks)
{
    const Library loader("libOpenCL.so.1");
    if (!loader) {
        checks.push_back({"OpenCL loader", false, "libOpenCL.so.1 is not installed", "Install ocl-icd-libopencl1."});
        return;
    }
    checks.push_back(
        {"OpenCL loader", true,
         loader.path() + (supportsLayers(loader.path()) ? " supports layers"
                                                        : " has no layers, so the preloaded fallback is used")});
    const auto devices = openClDevices(loader);
    checks.push_back(devices.empty()
                         ? Check{"OpenCL devices", false, "none",
                                 "Install your GPU's OpenCL driver, or pocl-opencl-icd to run kernels on the CPU."}
                         : Check{"OpenCL devices", true, fmt::format("{}", fmt::join(devices, ", "))});
}

Check checkCudaDriver()
{
    const Library driver("libcuda.so.1");
    int count = 0;
    int version = 0;
    if (!driver.call("cuInit", 0U) || !driver.call("cuDeviceGetCount", &count) ||
        !driver.call("cuDriverGetVersion", &version)) {
        return {"CUDA devices", false, driver ? "the driver finds no GPU" : "no NVIDIA driver is installed",
                "Recording CUDA needs an NVIDIA GPU and its driver. Opening such recordings does not."};
    }
    std::vector<std::string> names;
    for (int device = 0; device < count; ++device) {
        if (Name name{}; driver.call("cuDeviceGetName", name.data(), int{name.size() - 1}, device)) {
            names.emplace_back(name.data());
        }
    }
    return {"CUDA devices", true,
            fmt::format("{} (driver for CUDA {}.{})", fmt::join(names, ", "), version / 1000, version % 1000 / 10)};
}

/// The collector is asked, so that this is the search that a recording would make.
Check checkCupti()
{
    std::array<char, 4096> path{};
    if (Library(CollectorFolder::realPath() / "libwarpline-cuda.so")
            .call("warplineFindCupti", path.data(), path.size())) {
        return {"CUPTI", true, path.data()};
    }
    return {"CUPTI", false, "not found; one that the program itself brings, as PyTorch does, is still used",
            "Install the CUDA toolkit's CUPTI, or set WARPLINE_CUPTI to the library's path."};
}

std::optional<Check> checkCounterPermission()
{
    std::ifstream parameters("/proc/driver/nvidia/params");
    for (std::string line; std::getline(parameters, line);) {
        if (line == "RmProfilingAdminOnly: 1" && geteuid() != 0) {
            return Check{"GPU counters", false, "restricted to administrators; tracing works without them",
                         "Load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0."};
        }
    }
    return std::nullopt;
}

Check checkClang()
{
    const auto clang = clang::findClang();
    return clang ? Check{"OpenCL counters", true, "with " + clang->program.string()}
                 : Check{"OpenCL counters", false, "no Clang was found; tracing works without it", clang::whyNoClang()};
}

Check checkDisassembler()
{
    const auto path = findDisassembler();
    return path
               ? Check{"CUDA counters", true, "with " + path->string()}
               : Check{"CUDA counters", false, "no nvdisasm was found; tracing works without it", path.error().message};
}

Check checkUnwinder()
{
    if (Library("libunwind.so.8") || Library(CollectorFolder::realPath() / "libunwind.so.8")) {
        return {"Call stacks", true, "with libunwind"};
    }
    return {"Call stacks", true, "with the C library's unwinder, which is slower", "Install libunwind8."};
}

void checkSampling(std::vector<Check>& checks)
{
    if (const auto obstacle = PerfRings::obstacle()) {
        checks.push_back({"Sampling", true, "with a timer, at no more than the kernel's tick rate", *obstacle + '.'});
        return;
    }
    const auto counters = PerfRings::hardwareCounters();
    checks.push_back({"Sampling", true,
                      counters.empty() ? "by the kernel; this processor or virtual machine shows no hardware counters"
                                       : fmt::format("by the kernel, with {}", fmt::join(counters, ", "))});
}

Check checkWindow()
{
    if (access((programFolder() / "warpline-gui").c_str(), X_OK) != 0) {
        return {"Window", false, "warpline-gui is not part of this installation",
                "Copy recordings to a desktop, and open them there."};
    }
    return hasDisplay() ? Check{"Window", true, "a display is set"}
                        : Check{"Window", false, "there is no display",
                                "Set DISPLAY or WAYLAND_DISPLAY, or use `warpline show`."};
}

} // namespace

Path examplesFolder()
{
    std::error_code ignored;
    const Path installed = programFolder().parent_path() / "libexec/warpline/examples";
    return is_directory(installed, ignored) ? installed : programFolder().parent_path() / "examples";
}

std::vector<Check> checkMachine()
{
    std::vector<Check> checks;
    for (const Collector& collector : allCollectors()) {
        const bool built = !collector.obstacle();
        checks.push_back({fmt::format("{} collector", collector.name), built,
                          built ? (CollectorFolder::realPath() / collector.library).string() : "not built",
                          built ? "" : std::string(collector.howToBuild)});
    }
    checkOpenCl(checks);
    checks.push_back(checkClang());
    checks.push_back(checkCudaDriver());
    if (access((CollectorFolder::realPath() / "libwarpline-cuda.so").c_str(), R_OK) == 0) {
        checks.push_back(checkCupti());
        checks.push_back(checkDisassembler());
    }
    if (auto permission = checkCounterPermission()) {
        checks.push_back(std::move(*permission));
    }
    checks.push_back(checkUnwinder());
    checkSampling(checks);
    checks.push_back(checkWindow());
    if (access(examplesFolder().c_str(), R_OK) == 0) {
        checks.push_back({"Examples", true, "in " + examplesFolder().string()});
    }
    return checks;
}

} // namespace warpline
