// Gives each of GCC's task bodies a stand-in that times it. The task's data cannot carry the body, since the runtime
// writes into its first words.
#pragma once

namespace warpline::collect::openmp {

using Body = void (*)(void*);

/// The body itself once all stand-ins are taken.
Body timedBody(Body body);

} // namespace warpline::collect::openmp
