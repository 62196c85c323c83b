// Records one call or range of the calling thread, from its entry to its return.
#pragma once

#include "collectors/runtime/spool.h"

namespace warpline::collect {

/// What a collector keeps between the two ends of a span.
struct OpenSpan {
    std::uint64_t key = 0; ///< 0 when the span is not being recorded.
    std::int64_t startNs = 0;
    wire::Id stack = 0;
};

/// A key that no other span of this spool has, and that no CUPTI correlation id can equal.
std::uint64_t nextSpanKey();

/// Sets the time, and a key unless the record has one. The caller has checked capturing().
OpenSpan beginSpan(wire::SpanBegin begin);

void endSpan(const OpenSpan& span, std::int64_t timeNs, std::int32_t status = 0);

} // namespace warpline::collect
