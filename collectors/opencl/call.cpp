#include "collectors/opencl/call.h"

#include "collectors/runtime/call_stack.h"

namespace warpline::collect::opencl {
namespace {

// A driver may run the program's callbacks inside a call, and those may make calls of their own.
thread_local std::uint16_t depth = 0;

} // namespace

Call::Call(Literal name, CallCategory category) noexcept
    : name_(name),
      span_(capturing() ? beginSpan({.name = name.id(), .stack = captureStack(), .category = category, .depth = depth})
                        : OpenSpan{.startNs = wire::nowNs()})
{
    ++depth;
}

cl_int Call::finish(cl_int status) noexcept
{
    if (endNs_ == 0) {
        endNs_ = wire::nowNs();
        endSpan(span_, endNs_, status);
        --depth;
    }
    return status;
}

wire::Id Call::stack() const
{
    return recorded() ? span_.stack : captureStack();
}

} // namespace warpline::collect::opencl
