// The code that a sampled process has mapped, and the walk from a thread's state to its call stack.
#pragma once

#include "model/capture/sampling/code_module.h"

#include <map>

namespace warpline {

struct Mapping {
    std::uint64_t start;
    std::uint64_t end;
    std::uint64_t fileOffset;
    wire::Id id; ///< Of the module's definition.
    CodeModule* module;
};

struct Unwound {
    std::vector<wire::Frame> frames; ///< Innermost first.
    std::vector<std::uint64_t> stackPointers;
    bool isCut = false; ///< The copy of the stack ended before the stack did.

    /// Takes the rest from an earlier stack of the same thread, if that was in the same code at the same depth.
    void completeFrom(const Unwound& earlier);
};

class AddressSpace {
public:
    /// It takes the place of whatever was at its addresses.
    void map(const Mapping& mapping);

    [[nodiscard]] wire::Frame frameAt(std::uint64_t address) const;

    [[nodiscard]] Unwound unwind(ThreadState state) const;

private:
    [[nodiscard]] const Mapping* find(std::uint64_t address) const;

    std::map<std::uint64_t, Mapping> byEnd_;
};

} // namespace warpline
