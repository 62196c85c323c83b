#include "model/analysis/frame_roles.h"

#include "model/core/function_name.h"
#include "model/core/host_terms.h"
#include "model/symbols/call_site.h"

namespace warpline {

bool FrameRoles::isDirective(const StackFrame& frame)
{
    return frame.address == unknown && (frame.module != 0 || name(frame.function) == directiveFunction);
}

bool FrameRoles::isRuntimes(const StackFrame& frame)
{
    return isWarplines(frame) || isDirectiveRuntime(name(frame.module));
}

bool FrameRoles::isScaffolding(const StackFrame& frame)
{
    const std::string& module = name(frame.module);
    return isRuntimes(frame) || (isLanguageRuntime(module) && !isPythonInterpreter(module)) || module == "[vdso]" ||
           name(frame.function) == "_start";
}

bool FrameRoles::isOutlined(const StackFrame& frame)
{
    const std::string& function = name(frame.function);
    return function.find("._omp_fn.") != std::string::npos || function.find(".omp_outlined") != std::string::npos ||
           function.starts_with(".omp_task_entry");
}

bool FrameRoles::isBeneathAnchor(const StackFrame& frame)
{
    return isDirective(frame) || isRuntimes(frame) || isOutlined(frame) || frame.function == 0;
}

bool FrameRoles::repeats(const StackFrame& frame, const CallPath& above)
{
    const std::string& function = name(frame.function);
    const std::string_view bare = bareName(function);
    const bool isCudas =
        bare.size() > 4 && bare.starts_with("cuda") && std::isupper(static_cast<unsigned char>(bare[4])) != 0;
    return (isOutlined(frame) && above.isDirective) || (above.kind == WalkedKind::Call && isMpiFunction(function)) ||
           (isCudas && !isOwnCode({.file = path(frame.file), .line = static_cast<int>(frame.line)})) ||
           function.find("__device_stub_") != std::string::npos;
}

} // namespace warpline
