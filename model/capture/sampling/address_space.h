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

class AddressSpace {
public:
    /// It takes the place of whatever was at its addresses.
    void map(const Mapping& mapping);

    [[nodiscard]] wire::Frame frameAt(std::uint64_t address) const;

    /// Innermost first. It ends early where the copy of the stack does.
    void unwind(ThreadState state, std::vector<wire::Frame>& frames) const;

private:
    [[nodiscard]] const Mapping* find(std::uint64_t address) const;

    std::map<std::uint64_t, Mapping> byEnd_;
};

} // namespace warpline
