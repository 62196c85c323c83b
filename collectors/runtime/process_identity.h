// Says which process a spool comes from.
#pragma once

#include "collectors/wire/spool_layout.h"

namespace warpline::collect {

void describeProcess(wire::SpoolHeader& header, const char* collectorName);

} // namespace warpline::collect
