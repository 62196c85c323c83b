// Tells the frames that belong on a call path from those of runtimes, stubs and the start of a thread.
#pragma once

#include "model/analysis/call_tree.h"
#include "model/analysis/owner_totals.h"

namespace warpline {

class FrameRoles : public StackReader {
public:
    using StackReader::StackReader;

    bool isDirective(const StackFrame& frame);
    bool isRuntimes(const StackFrame& frame);

    /// What starts a program or a thread.
    bool isScaffolding(const StackFrame& frame);

    bool isOutlined(const StackFrame& frame);

    /// A function that ends by jumping into the runtime has its caller's instruction for an anchor, and is not itself
    /// beneath that directive.
    bool isBeneathAnchor(const StackFrame& frame);

    /// It says no more than the directive or call above it, or than the call and kernel that will come beneath it.
    bool repeats(const StackFrame& frame, const CallPath& above);
};

} // namespace warpline
