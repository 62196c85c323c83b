// Finishes a thread's streams, which its process leaves open.
#pragma once

#include "model/capture/probes/probe_run.h"

namespace warpline {

struct Stream {
    std::vector<std::uint64_t> terms;
    std::uint32_t width = 0;
    std::uint64_t tuples = 0; ///< Also those past its limit.
    bool isCut = false;
};

/// By their slots.
std::map<Slot, Stream> finishStreams(ThreadBlock& block);

} // namespace warpline
