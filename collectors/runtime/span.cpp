#include "collectors/runtime/span.h"

namespace warpline::collect {

std::uint64_t nextSpanKey()
{
    // Even keys are left to libraries that number the calls themselves.
    static std::atomic<std::uint64_t> next{1};
    return next.fetch_add(2, std::memory_order_relaxed);
}

OpenSpan beginSpan(wire::SpanBegin begin)
{
    if (begin.key == 0) {
        begin.key = nextSpanKey();
    }
    begin.timeNs = wire::nowNs();
    write(begin);
    return {.key = begin.key, .startNs = begin.timeNs, .stack = begin.stack};
}

void endSpan(const OpenSpan& span, std::int64_t timeNs, std::int32_t status)
{
    if (span.key != 0) {
        write(wire::SpanEnd{.timeNs = timeNs, .key = span.key, .status = status});
    }
}

} // namespace warpline::collect
