// Decodes a function, and cuts it into blocks with the edges between them.
#include "model/binary/survey.h"

#include <algorithm>

namespace warpline {
namespace {

class Builder {
public:
    Builder(const ElfFile& file, const Survey& survey, const FunctionOutline& outline)
        : file_(file), survey_(survey), function_{.parts = outline.parts, .obstacle = outline.obstacle}
    {}

    Function build()
    {
        decodeParts();
        if (!function_.instructions.empty()) {
            findJumpTables(function_, file_, survey_);
            cutBlocks();
            for (Ordinal block = 0; block < std::ssize(function_.blocks); ++block) {
                linkBlock(block);
            }
            linkHandlers();
            findLoops(function_);
            checkEntry();
        }
        return std::move(function_);
    }

private:
    void refuse(const char* reason) { function_.obstacle = function_.obstacle.empty() ? reason : function_.obstacle; }

    [[nodiscard]] bool holds(Address address) const
    {
        return std::ranges::any_of(function_.parts,
                                   [address](const CodePart& part) { return part.range.contains(address); });
    }

    void decodeParts()
    {
        for (CodePart& part : function_.parts) {
            part.first = static_cast<Ordinal>(function_.instructions.size());
            const ByteSpan code = file_.codeAt(part.range.start).first(part.range.size());
            for (auto next = decode(code, part.range.start); next;
                 next = decode(code.subspan(next->end() - part.range.start), next->end())) {
                function_.instructions.push_back(*next);
                if (next->isUnmovable) {
                    refuse("it has a far jump, a transaction, or a use of the gs register");
                }
            }
            part.end = static_cast<Ordinal>(function_.instructions.size());
            if (part.frame != nullptr && (!part.frame->rules() || part.frame->common->isSignalFrame)) {
                refuse("its unwind table cannot be carried over");
            }
        }
    }

    void cutBlocks()
    {
        std::vector<bool> starts(function_.instructions.size() + 1);
        const auto startAt = [&](Address address) {
            if (const Ordinal found = function_.instructionAt(address); found != none) {
                starts[found] = true;
            } else if (holds(address)) {
                refuse("it jumps into the middle of an instruction");
            }
        };
        for (const CodePart& part : function_.parts) {
            starts[part.first] = true;
            for (const Handlers::Site& site : part.handlers.sites) {
                startAt(site.landingPad);
                if (site.landingPad != 0 && !holds(site.landingPad)) {
                    refuse("one of its exception handlers lies in other code");
                }
            }
        }
        std::ranges::for_each(function_.indirectTargets, startAt);
        bool isPadding = false;
        for (std::size_t index = 0; const Instruction& instruction : function_.instructions) {
            // What follows the padding behind a jump is there for some jump to it, also if none was found.
            starts[index] = starts[index] || (isPadding && instruction.operation != Operation::Nop);
            const bool stops = instruction.isCall() ? survey_.neverReturns(instruction) : instruction.endsBlock();
            isPadding =
                instruction.operation == Operation::Nop ? isPadding : stops && instruction.flow != ControlFlow::Branch;
            ++index;
            starts[index] = starts[index] || stops;
            if (instruction.flow == ControlFlow::Jump || instruction.flow == ControlFlow::Branch) {
                startAt(instruction.target);
            }
        }
        for (Ordinal index = 0; index < std::ssize(function_.instructions); ++index) {
            if (starts[index]) {
                function_.blocks.push_back({.first = index});
            }
            function_.blocks.back().last = index;
            function_.blockOf.push_back(static_cast<Ordinal>(function_.blocks.size() - 1));
        }
    }

    void link(Ordinal from, Address target)
    {
        const Ordinal to = function_.blockAt(target);
        std::vector<Ordinal>& successors = function_.blocks[from].successors;
        if (to == none) {
            function_.blocks[from].mayLeave = true;
        } else if (std::ranges::find(successors, to) == successors.end()) {
            successors.push_back(to);
            function_.blocks[to].predecessors.push_back(from);
        }
    }

    void linkIndirect(Ordinal block)
    {
        const auto table = function_.jumpTables.find(function_.blocks[block].last);
        const auto code = function_.instructionsOf(block);
        const bool isTailCall =
            code.back().memory.base == wire::moduleBias || std::ranges::any_of(code, [](const Instruction& one) {
                return one.operation == Operation::Pop ||
                       (one.operation == Operation::Add && one.destination == wire::rsp);
            });
        const bool hasTable = table != function_.jumpTables.end();
        if (hasTable || !isTailCall) {
            for (const Address target : hasTable ? table->second.targets : function_.indirectTargets) {
                link(block, target);
            }
        }
        function_.blocks[block].mayLeave = !hasTable;
    }

    void linkBlock(Ordinal block)
    {
        const Instruction& last = function_.instructions[function_.blocks[block].last];
        if (last.flow == ControlFlow::Jump || last.flow == ControlFlow::Branch) {
            link(block, last.target);
        } else if (last.flow == ControlFlow::IndirectJump) {
            linkIndirect(block);
        } else if (last.flow == ControlFlow::Return) {
            function_.blocks[block].mayLeave = true;
        }
        const bool returns = last.isCall() && !survey_.neverReturns(last) && holds(last.end());
        if (last.flow == ControlFlow::Next || last.flow == ControlFlow::Branch || returns) {
            link(block, last.end());
        }
    }

    void linkHandlers()
    {
        for (const CodePart& part : function_.parts) {
            for (const Handlers::Site& site : part.handlers.sites) {
                const Ordinal pad = function_.blockAt(site.landingPad);
                if (pad == none) {
                    continue;
                }
                function_.blocks[pad].isLandingPad = true;
                for (Ordinal index = function_.instructionAt(site.calls.start);
                     index != none && index < part.end && function_.instructions[index].address < site.calls.end;
                     ++index) {
                    link(function_.blockOf[index], site.landingPad);
                }
            }
        }
    }

    /// Only a jump that was not translated leads back to the original code, and that must still run.
    void checkEntry()
    {
        const auto isOverwritten = [this](const Block& block) {
            const Address distance = function_.instructions[block.first].address - function_.entry();
            return distance > 0 && distance < wire::jumpBytes &&
                   std::ranges::any_of(
                       function_.instructions,
                       [&](const Instruction& one) { return one.target == function_.entry() + distance; });
        };
        const bool mayEscape = std::ranges::any_of(function_.instructions, [](const Instruction& one) {
            return one.flow == ControlFlow::IndirectJump && one.memory.base != wire::moduleBias;
        });
        if (mayEscape && std::ranges::any_of(function_.blocks, isOverwritten)) {
            refuse("it has an indirect jump, and a loop that starts in its first five bytes");
        }
    }

    const ElfFile& file_;
    const Survey& survey_;
    Function function_;
};

} // namespace

Ordinal Function::instructionAt(Address address) const
{
    for (const CodePart& part : parts) {
        if (part.range.contains(address)) {
            const auto end = instructions.begin() + part.end;
            const auto found =
                std::ranges::lower_bound(instructions.begin() + part.first, end, address, {}, &Instruction::address);
            return found != end && found->address == address ? static_cast<Ordinal>(found - instructions.begin())
                                                             : none;
        }
    }
    return none;
}

bool isFrameSlot(const Function& function, const MemoryOperand& memory)
{
    const auto prologue =
        std::span(function.instructions).first(std::min<std::size_t>(function.instructions.size(), 8));
    const auto setsFramePointer = [](const Instruction& one) {
        return one.operation == Operation::Move && one.destination == wire::rbp && one.source == wire::rsp &&
               std::string_view((&one - 1)->mnemonic) == "push";
    };
    return memory.index == noRegister &&
           (memory.base == wire::rsp ||
            (memory.base == wire::rbp && std::ranges::any_of(prologue.subspan(1), setsFramePointer)));
}

Function buildFunction(const ElfFile& file, const Survey& survey, const FunctionOutline& outline)
{
    return Builder(file, survey, outline).build();
}

} // namespace warpline
