// Describes one event, buffer or kernel in words, for details and tooltips.
#pragma once

#include "model/recording/recording.h"

namespace warpline {

struct Fact {
    std::string label;
    std::string value;
};
using Facts = std::vector<Fact>;

Facts eventFacts(const Recording& recording, EventKind kind, RowId id);
Facts bufferFacts(const Recording& recording, RowId buffer);
Facts kernelFacts(const Recording& recording, RowId name);

} // namespace warpline
