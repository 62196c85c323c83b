// Tells the recorder where this process has its code, from within a signal handler.
#pragma once

#include "collectors/wire/records.h"

namespace warpline::collect::sampling {

/// The definition of the executable mappings. It is renewed now and then, and when `address` is in none of them.
wire::Id mappingsAround(std::uint64_t address, std::int64_t nowNs);

/// For a forked child.
void forgetMappings();

} // namespace warpline::collect::sampling
