// A function's instructions, blocks, control-flow graph and loops.
#pragma once

#include "model/binary/instruction.h"
#include "model/binary/unwind_tables.h"

namespace warpline {

/// Of an instruction, a block or a loop within its function.
using Ordinal = std::int32_t;
inline constexpr Ordinal none = -1;

/// Goes on through calls, and ends at a jump or before a jump's target.
struct Block {
    Ordinal first = 0;
    Ordinal last = 0;
    std::vector<Ordinal> successors; ///< With the landing pads of its calls.
    std::vector<Ordinal> predecessors;
    Ordinal dominator = none;
    Ordinal loop = none; ///< The innermost.
    bool isLandingPad = false;
    bool isReachable = false;
    bool mayLeave = false; ///< By returning or by a tail call.
};

/// A natural loop: one that is entered only through its header.
struct Loop {
    Ordinal header = 0;
    Ordinal parent = none;
    int depth = 1;
    std::vector<Ordinal> blocks; ///< In order, with those of its inner loops.
    std::vector<Ordinal> latches;
    bool isInnermost = true;
};

/// A stretch of a function's code. GCC puts what it thinks cold into a second one.
struct CodePart {
    AddressRange range;
    const FrameEntry* frame = nullptr;
    Handlers handlers;
    Ordinal first = 0; ///< Its instructions.
    Ordinal end = 0;
};

struct JumpTable {
    Address address;
    std::vector<Address> targets;
};

struct Function {
    std::vector<CodePart> parts; ///< The first starts with the entry.
    std::vector<Instruction> instructions;
    std::vector<Ordinal> blockOf;
    std::vector<Block> blocks;
    std::vector<Loop> loops;                 ///< Outer ones first.
    std::map<Ordinal, JumpTable> jumpTables; ///< By their jump.
    std::vector<Address> indirectTargets;    ///< All that any of its indirect jumps may reach in it.
    std::string obstacle;                    ///< Why it cannot be moved.

    [[nodiscard]] Address entry() const { return parts.front().range.start; }
    [[nodiscard]] Ordinal instructionAt(Address address) const;
    [[nodiscard]] Ordinal blockAt(Address address) const
    {
        const Ordinal found = instructionAt(address);
        return found != none ? blockOf[found] : none;
    }
    [[nodiscard]] Address addressOf(Ordinal block) const { return instructions[blocks[block].first].address; }
    [[nodiscard]] std::span<const Instruction> instructionsOf(Ordinal block) const
    {
        return std::span(instructions).subspan(blocks[block].first, blocks[block].last - blocks[block].first + 1);
    }

    [[nodiscard]] bool isInLoop(Ordinal block, Ordinal loop) const;
    [[nodiscard]] bool dominates(Ordinal one, Ordinal other) const;
};

/// From `none` is the way in from the caller, and to `none` a way out.
using Edge = std::pair<Ordinal, Ordinal>;

std::vector<Edge> entriesOf(const Function& function, Ordinal loop);
std::vector<Edge> exitsOf(const Function& function, Ordinal loop);

/// Its header only decides whether to go on, so the last visit there is no iteration.
bool testsAtTop(const Function& function, Ordinal loop);

/// Sets the blocks' dominators, and finds the loops.
void findLoops(Function& function);

/// For each instruction, what may still be read before it is overwritten. All is taken to be read by calls and returns.
std::vector<RegisterSet> liveBefore(const Function& function);

/// The access is to a fixed place in the function's own frame: a spilled register or a scalar variable.
bool isFrameSlot(const Function& function, const MemoryOperand& memory);

} // namespace warpline
