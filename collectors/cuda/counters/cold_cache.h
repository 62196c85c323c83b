// Empties the GPU's L2 cache, so that a kernel's DRAM traffic is its own and not that of what ran before.
#pragma once

namespace warpline::collect::cuda {

/// That of the current context. Does nothing where there is no memory for it.
void emptyTheCache();

/// While that runs on this thread. The module that it loads is not the program's.
bool isEmptyingTheCache();

} // namespace warpline::collect::cuda
