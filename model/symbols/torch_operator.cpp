#include "model/symbols/torch_operator.h"

#include "model/symbols/call_site.h"

#include <algorithm>

namespace warpline {
namespace {

/// The name between a namespace and a method.
std::string_view classBetween(std::string_view function, std::string_view space, std::string_view method)
{
    const std::size_t end = function.starts_with(space) ? function.find("::", space.size()) : std::string_view::npos;
    return end != std::string_view::npos && function.substr(end).starts_with(method)
               ? function.substr(space.size(), end - space.size())
               : "";
}

/// An operator's class is its name, "_" and its overload. Most overloads are capitalised or one of these; others stay.
std::string_view withoutOverload(std::string_view name)
{
    for (std::size_t at = 1; at + 1 < name.size(); ++at) {
        name = name[at] == '_' && name[at + 1] >= 'A' && name[at + 1] <= 'Z' ? name.substr(0, at) : name;
    }
    if (const std::size_t inPlace = name.find("__"); inPlace != std::string_view::npos && inPlace > 0) {
        return name.substr(0, inPlace + 1);
    }
    for (const std::string_view overload : {"_out", "_dim", "_dtype_layout", "_dtype", "_device", "_other", "_int",
                                            "_self", "_vec", "_correction", "_grad_input"}) {
        name.remove_suffix(name.ends_with(overload) && name != "take_along_dim" ? overload.size() : 0);
    }
    return name;
}

} // namespace

bool isCompiledByTorch(std::string_view path)
{
    // Its cache names a file by a hash, in a folder that repeats two letters of it.
    constexpr std::size_t nameLength = 55;
    const std::size_t name = path.rfind('/') + 1;
    return path.size() - name == nameLength && path.ends_with(".py") && path[name] == 'c' && name >= 3 &&
           path.substr(name - 3, 2) == path.substr(name + 1, 2);
}

std::string torchOperatorOf(std::span<const SourceFrame> stack)
{
    std::string found;
    for (const SourceFrame& frame : stack) {
        if (const auto name = classBetween(frame.function, "at::_ops::", "::call("); !name.empty()) {
            found = "aten::" + std::string(withoutOverload(name));
        }
        for (const char* space : {"torch::autograd::generated::", "torch::autograd::"}) {
            if (const auto node = classBetween(frame.function, space, "::apply("); !node.empty() && node != "PyNode") {
                return std::string(node);
            }
        }
        if (!found.empty() && (isPythonInterpreter(frame.module) || frame.function.starts_with("_PyEval_"))) {
            break;
        }
    }
    if (!found.empty()) {
        return found;
    }
    for (const SourceFrame& frame : stack) {
        if (isCompiledByTorch(frame.file)) {
            return "torch.compile";
        }
    }
    const bool isTriton =
        std::ranges::any_of(stack, [](auto& frame) { return frame.file.ends_with("/triton/runtime/jit.py"); });
    return isTriton ? "triton" : "";
}

} // namespace warpline
