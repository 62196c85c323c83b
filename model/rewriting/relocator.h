// Copies one function into an image, with its probes.
#pragma once

#include "model/rewriting/probe_code.h"

namespace warpline {

/// Where a function's copy lies.
struct MovedFunction {
    const Function* function;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> parts; ///< Start and end.
    std::vector<std::uint32_t> starts;                          ///< Of each instruction, with the probes before it.
    std::vector<std::uint32_t> ends;                            ///< Without those after it.
};

/// What all functions of an image share.
struct ImageContext {
    const ElfFile& file;
    Assembler& out;
    ProbeCode& probes;
    std::unordered_map<Address, Label> entries; ///< Of the functions that are moved.
};

class Relocator {
public:
    Relocator(ImageContext& image, const Function& function, const FunctionPlan& plan);

    MovedFunction run();

private:
    /// An indirect jump's table: for each number in `targetNumbers`, the code that goes on to that block.
    struct Dispatch {
        Label table;
        std::vector<Label> landings;
    };

    void emitBlock(Ordinal block);
    void emitInstruction(Ordinal index);
    void emitBranch(Ordinal block, const Instruction& instruction);
    void emitProbes(const Probes& probes, RegisterSet live);
    [[nodiscard]] const Probes& probesOn(Edge edge) const;
    [[nodiscard]] RegisterSet liveAt(Ordinal block) const;

    /// Runs the edge's probes, and jumps. A `condition` is for an edge that has none.
    void leave(Ordinal block, Address target, std::optional<std::uint8_t> condition = {});

    void emitIndirectJump(Ordinal block, const Instruction& jump);
    Label landingOf(Ordinal from, Ordinal to);
    void restoreAfterDispatch();
    void writeDispatchTables();

    ImageContext& image_;
    Assembler& out_;
    const Function& function_;
    const FunctionPlan& plan_;
    std::vector<RegisterSet> live_;
    std::vector<Label> labels_;
    MovedFunction moved_;
    std::vector<Ordinal> targets_;     ///< The blocks that an indirect jump may reach.
    std::vector<Label> targetNumbers_; ///< For each part a table with two bytes for each of its bytes.
    std::map<Ordinal, Label> sharedLandings_;
    std::vector<Dispatch> dispatches_;
};

} // namespace warpline
