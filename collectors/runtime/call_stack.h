// Captures and interns the calling thread's stack. Only addresses are kept; the recorder finds their names.
#pragma once

#include "collectors/wire/records.h"

namespace warpline::collect {

/// 0 when call stacks are switched off.
wire::Id captureStack() noexcept;

} // namespace warpline::collect
