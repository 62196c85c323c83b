// Captures and interns the calling thread's stack. Only addresses are kept; the recorder finds their names.
#pragma once

#include "collectors/wire/records.h"

#include <string_view>

namespace warpline::collect {

/// 0 when call stacks are switched off.
wire::Id captureStack() noexcept;

/// The thread's frames inside a directive, and then `outer`, which leads to that directive. Takes no lock.
wire::Id captureStackWithin(wire::Id outer) noexcept;

/// One instruction, and then `outer`.
wire::Id stackAt(const void* code, wire::Id outer) noexcept;

/// The directive whose body is this function, and then `outer`.
wire::Id stackOfBody(const void* function, wire::Id outer) noexcept;

/// A directive's line as its runtime gives it (see wire::directiveMark), and then `outer`.
wire::Id stackOfDirective(std::string_view file, std::int64_t line, wire::Id outer) noexcept;

} // namespace warpline::collect
