#include "model/symbols/call_site.h"

#include "model/core/function_name.h"
#include "model/symbols/torch_operator.h"

#include <algorithm>
#include <cctype>

namespace warpline {
namespace {

using Texts = std::initializer_list<std::string_view>;

std::string_view fileName(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

bool startsWithAny(std::string_view text, Texts prefixes)
{
    return std::ranges::any_of(prefixes, [text](std::string_view prefix) { return text.starts_with(prefix); });
}

bool containsAny(std::string_view text, Texts parts)
{
    return std::ranges::any_of(parts,
                               [text](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool isLibraryHeader(std::string_view path)
{
    const std::string_view name = fileName(path);
    return containsAny(path, {"/include/c++/", "/include/cccl/", "/include/crt/", "-linux/include/", "/thrust/system/",
                              "/thrust/detail/", "/cub/device/", "/include/CL/", "/boost/compute/"}) ||
           name == "opencl.hpp" || name == "cl.hpp" || name == "cl2.hpp" || name == "cuda_runtime.h" ||
           name == "warpline_runtime.h" || name.ends_with(".stub.c") || name.starts_with("tmpxft_");
}

bool isLaunchStub(const SourceFrame& frame)
{
    return frame.function.find("__device_stub_") != std::string::npos;
}

/// nvcc gives each kernel a host function of the same name, on the kernel's own lines, which calls a stub that has
/// the kernel's mangled name in its own. The launch is in that function's caller.
bool standsForKernel(const SourceFrame& frame, const SourceFrame& stub)
{
    const std::string name(bareName(frame.function));
    return !name.empty() && (stub.function.find(std::to_string(name.size()) + name) != std::string::npos ||
                             bareName(stub.function) == "__wrapper__device_stub_" + name);
}

} // namespace

bool isInstalled(std::string_view path)
{
    return startsWithAny(path, {"/usr/lib/", "/usr/lib64/", "/lib/", "/lib64/", "/usr/include/", "/usr/local/include/",
                                "/usr/local/cuda", "/opt/cuda/", "/opt/nvidia/", "/opt/rocm", "/opt/intel/"}) ||
           containsAny(path, {"/site-packages/", "/dist-packages/", "/lib/python3.", "/lib64/python3."});
}

bool isPlumbing(std::string_view module)
{
    return startsWithAny(fileName(module), {"libwarpline-", "libunwind.", "libcupti", "libcuda.so", "libOpenCL"});
}

bool isDirectiveRuntime(std::string_view module)
{
    return startsWithAny(fileName(module), {"libgomp", "libomp.", "libomp-", "libomptarget", "libiomp", "libnvomp",
                                            "libacchost", "libaccdevice"});
}

bool collectsDirectives(std::string_view module)
{
    return startsWithAny(fileName(module), {"libwarpline-openmp", "libwarpline-openacc", "libwarpline-runtime"});
}

std::string namelessCodeIn(std::string_view module)
{
    return module.starts_with('[') ? std::string(module)
                                   : '[' + std::string(module.empty() ? "unknown" : fileName(module)) + ']';
}

bool isPythonInterpreter(std::string_view module)
{
    const std::string_view name = fileName(module);
    return name == "python" || startsWithAny(name, {"python3", "libpython3"});
}

bool isLanguageRuntime(std::string_view module)
{
    return isPythonInterpreter(module) ||
           startsWithAny(fileName(module), {"libc.so", "libc-2.", "ld-linux", "libpthread", "libstdc++", "libgomp",
                                            "libomp.", "libm.so", "libwarpline-"});
}

bool isOwnCode(const SourceFrame& frame)
{
    // Python names generated code like "<string>".
    return frame.line > 0 && !frame.file.empty() && !frame.file.starts_with('<') && !isInstalled(frame.module) &&
           !isPlumbing(frame.module) && !isInstalled(frame.file) && !isLibraryHeader(frame.file) &&
           !isLaunchStub(frame);
}

std::optional<std::size_t> findCallSite(std::span<const SourceFrame> stack)
{
    for (std::size_t position = 0; position < stack.size(); ++position) {
        const bool afterStub = position > 0 && isLaunchStub(stack[position - 1]);
        if (isOwnCode(stack[position]) && !isCompiledByTorch(stack[position].file) &&
            !(afterStub && standsForKernel(stack[position], stack[position - 1]))) {
            return position;
        }
    }
    return std::nullopt;
}

} // namespace warpline
