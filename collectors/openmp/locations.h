// The file and line that LLVM passes to its runtime. OMPT has only a return address, which is the wrong function's
// where a directive comes last in its own and is reached by a jump.
#pragma once

#include "collectors/runtime/interposed.h"
#include "collectors/wire/records.h"

namespace warpline::collect::openmp {

/// Just `outer` for a program that was built without -g.
wire::Id stackOfLocation(Word location, wire::Id outer);

enum class Located : std::uint8_t { Fork, Barrier, Taskwait };

/// That of the thread's latest such call, once. 0 when there is none.
Word takeLocation(Located call);

} // namespace warpline::collect::openmp
