// Notices a team that a launcher has bound to fewer processors than it has threads.
#pragma once

#include <cstdint>
#include <span>

namespace warpline::collect::openmp {

void warnIfCrowded(std::span<const std::int32_t> tids);

} // namespace warpline::collect::openmp
