#include "model/rewriting/relocator.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::size_t loopAlignment = 32;

template <typename Key>
const Probes& probesAt(const std::map<Key, Probes>& all, const Key& key)
{
    static const Probes nothing;
    const auto found = all.find(key);
    return found != all.end() ? found->second : nothing;
}

} // namespace

Relocator::Relocator(ImageContext& image, const Function& function, const FunctionPlan& plan)
    : image_(image), out_(image.out), function_(function), plan_(plan), live_(liveBefore(function)),
      moved_{.function = &function}
{
    for (Ordinal block = 0; block < std::ssize(function.blocks); ++block) {
        labels_.push_back(out_.newLabel());
        const bool isPadding = std::ranges::all_of(
            function.instructionsOf(block), [](const Instruction& one) { return one.operation == Operation::Nop; });
        if (std::ranges::binary_search(function.indirectTargets, function.addressOf(block)) ||
            (!function.blocks[block].isReachable && !isPadding)) {
            targets_.push_back(block);
        }
    }
    targets_.resize(std::min<std::size_t>(targets_.size(), UINT16_MAX - 2));
}

MovedFunction Relocator::run()
{
    for (const CodePart& part : function_.parts) {
        out_.alignCode(16);
        moved_.parts.emplace_back(out_.here(), 0);
        if (part.first == 0) {
            out_.bind(image_.entries.at(function_.entry()));
            emitProbes(probesOn({none, 0}), live_[0]);
        }
        for (Ordinal index = part.first; index < part.end;
             index = function_.blocks[function_.blockOf[index]].last + 1) {
            emitBlock(function_.blockOf[index]);
        }
        moved_.parts.back().second = out_.here();
    }
    writeDispatchTables();
    return std::move(moved_);
}

const Probes& Relocator::probesOn(Edge edge) const
{
    return probesAt(plan_.edges, edge);
}

RegisterSet Relocator::liveAt(Ordinal block) const
{
    return block != none ? live_[function_.blocks[block].first] : everything;
}

void Relocator::emitProbes(const Probes& probes, RegisterSet live)
{
    image_.probes.emit(probes, live | (plan_.keepsAllRegisters ? generalRegisters : 0));
}

void Relocator::emitBlock(Ordinal block)
{
    const Block& whole = function_.blocks[block];
    if (whole.loop != none && function_.loops[whole.loop].isInnermost &&
        function_.loops[whole.loop].blocks[0] == block) {
        out_.alignCode(loopAlignment);
    }
    out_.bind(labels_[block]);
    // A count is cheapest where the flags are dead, and right anywhere up to the first call.
    Ordinal counted = whole.first;
    for (Ordinal index = whole.first; index <= whole.last; ++index) {
        const Instruction& instruction = function_.instructions[index];
        if ((live_[index] & statusFlags & ~carryFlag) == 0) {
            counted = index;
            break;
        }
        if (instruction.isCall() || instruction.reads == everything) {
            break;
        }
    }
    for (Ordinal index = whole.first; index <= whole.last; ++index) {
        moved_.starts.push_back(out_.here());
        for (auto [count, end] = plan_.blockCounts.equal_range(index == counted ? block : none); count != end;
             ++count) {
            emitProbes({CountProbe{count->second}}, live_[index]);
        }
        emitProbes(probesAt(plan_.before, index), live_[index]);
        emitInstruction(index);
        moved_.ends.push_back(out_.here());
        emitProbes(probesAt(plan_.after, index), index < whole.last ? live_[index + 1] : everything);
    }
    const Instruction& last = function_.instructions[whole.last];
    if (last.flow == ControlFlow::Jump || last.flow == ControlFlow::IndirectJump || last.flow == ControlFlow::Return) {
        return;
    }
    const auto isLastOf = [&whole](const CodePart& part) { return part.end == whole.last + 1; };
    if (std::ranges::none_of(function_.parts, isLastOf)) {
        emitProbes(probesOn({block, block + 1}), liveAt(block + 1));
    } else {
        leave(block, last.end());
    }
}

void Relocator::emitInstruction(Ordinal index)
{
    const Instruction& instruction = function_.instructions[index];
    const Ordinal block = function_.blockOf[index];
    const ByteSpan code = image_.file.codeAt(instruction.address);
    switch (instruction.flow) {
    case ControlFlow::Jump:
        return leave(block, instruction.target);
    case ControlFlow::Branch:
        return emitBranch(block, instruction);
    case ControlFlow::IndirectJump:
        return emitIndirectJump(block, instruction);
    case ControlFlow::Call:
        out_.bytes({0xe8});
        return image_.entries.contains(instruction.target) ? out_.distanceTo(image_.entries.at(instruction.target))
                                                           : out_.distanceTo(instruction.target);
    case ControlFlow::Return:
        emitProbes(probesOn({block, none}), everything);
        return out_.copy(instruction, code);
    default:
        constexpr std::uint8_t breakpoint = 0xcc;
        if (instruction.operation != Operation::Nop || code[0] == breakpoint) {
            out_.copy(instruction, code);
        }
    }
}

void Relocator::emitBranch(Ordinal block, const Instruction& instruction)
{
    const bool isOnlyShort = instruction.condition > 0xf;
    if (!isOnlyShort && probesOn({block, function_.blockAt(instruction.target)}).empty()) {
        leave(block, instruction.target, instruction.condition);
        return;
    }
    const Label notTaken = out_.newLabel();
    if (isOnlyShort) {
        out_.bytes({instruction.condition, wire::jumpBytes});
        out_.jump(notTaken);
    } else {
        out_.branch(instruction.condition ^ 1U, notTaken);
    }
    leave(block, instruction.target);
    out_.bind(notTaken);
}

void Relocator::leave(Ordinal block, Address target, std::optional<std::uint8_t> condition)
{
    const Ordinal to = function_.blockAt(target);
    emitProbes(probesOn({block, to}), liveAt(to));
    const auto go = [&](auto where) { condition ? out_.branch(*condition, where) : out_.jump(where); };
    if (to != none) {
        go(labels_[to]);
    } else if (image_.entries.contains(target)) {
        go(image_.entries.at(target));
    } else {
        go(target);
    }
}

} // namespace warpline
