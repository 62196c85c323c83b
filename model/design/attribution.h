// Decides which elements each launch, host task and transfer belongs to.
#pragma once

#include "model/design/design.h"

namespace warpline {

/// Fills the design's `work`. Where it has no trace map, it also makes its elements, and sets its `source`.
void attributeWork(Design& design, const Recording& recording, TimeRange range, std::int64_t mostRead);

} // namespace warpline
