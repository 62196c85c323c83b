// The twin's writer speaks of Clang's things on nearly every line.
#pragma once

#include "model/clang/subprocess.h"
#include "model/clang/syntax_tree.h"

namespace warpline::twin {

using namespace warpline::clang; // NOLINT(google-build-using-namespace)

} // namespace warpline::twin
