// Which registers and flags a probe may use without saving them.
#include "model/binary/function.h"

#include <algorithm>

namespace warpline {

std::vector<RegisterSet> liveBefore(const Function& function)
{
    std::vector<RegisterSet> live(function.instructions.size());
    for (bool changed = true; std::exchange(changed, false);) {
        for (auto block = function.blocks.rbegin(); block != function.blocks.rend(); ++block) {
            // No convention is relied on: GCC's -fipa-ra and hand-written code keep values where the ABI has none.
            const ControlFlow flow = function.instructions[block->last].flow;
            const bool isOpenEnded = block->mayLeave || block->successors.empty() || flow == ControlFlow::IndirectJump;
            RegisterSet set = isOpenEnded ? everything : setOf(wire::rsp);
            for (const Ordinal successor : block->successors) {
                set |= live[function.blocks[successor].first];
            }
            for (Ordinal index = block->last; index >= block->first; --index) {
                const Instruction& instruction = function.instructions[index];
                set = instruction.isCall() ? everything
                                           : (set & ~instruction.overwrites) | instruction.reads | setOf(wire::rsp);
                changed = std::exchange(live[index], set) != set || changed;
            }
        }
    }
    return live;
}

} // namespace warpline
