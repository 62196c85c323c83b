// What warpline.h calls.
#include "collectors/ranges/ranges.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"

extern "C" [[gnu::visibility("default")]] void warplineRangesV1(int action, const char* id, const char* name)
{
    using namespace warpline::collect;
    const KeepErrno keepErrno;
    static const bool isAttached = attach("ranges");
    if (!isAttached) {
        return;
    }
    const auto text = [](const char* words) { return words != nullptr ? words : ""; };
    shielded([&] {
        if (action == 0) {
            ranges::push(&isAttached, text(name != nullptr ? name : id), text(id));
        } else if (action == 1) {
            ranges::pop(&isAttached);
        } else if (action == 2) {
            ranges::mark(text(name));
        }
    });
}
