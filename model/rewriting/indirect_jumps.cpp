// Translates an indirect jump's target at run time. The program's tables and label addresses stay as they are.
//
// The jump goes to a landing that restores what the look-up used. So no register has to be free, and nothing waits
// below the stack pointer, where a signal would overwrite it.
#include "collectors/wire/probe_block.h"
#include "model/rewriting/relocator.h"

namespace warpline {
namespace {

using wire::rax;
using wire::rcx;

constexpr std::uint8_t ifBelow = 0x2;

// The first two numbers of a dispatch table. The targets follow.
constexpr std::uint16_t escapes = 0;
constexpr std::uint16_t leaves = 1;

} // namespace

void Relocator::restoreAfterDispatch()
{
    out_.pop(rax);
    out_.bytes({0x04, 0x7f, 0x9e}); // add al, 127 overflows if seto stored 1; sahf
    out_.pop(rcx);
    out_.pop(rax);
    out_.moveStack(wire::redZone);
}

Label Relocator::landingOf(Ordinal from, Ordinal to)
{
    const bool isShared = probesOn({from, to}).empty();
    if (isShared && sharedLandings_.contains(to)) {
        return sharedLandings_.at(to);
    }
    const Label landing = out_.newLabel();
    out_.bind(landing);
    restoreAfterDispatch();
    leave(from, function_.addressOf(to));
    if (isShared) {
        sharedLandings_[to] = landing;
    }
    return landing;
}

void Relocator::emitIndirectJump(Ordinal block, const Instruction& jump)
{
    const ByteSpan code = image_.file.codeAt(jump.address);
    const MemoryOperand& memory = jump.memory;
    if (targets_.empty() || (memory.base == wire::moduleBias && image_.file.imports.contains(memory.displacement))) {
        emitProbes(probesOn({block, none}), everything);
        out_.copy(jump, code);
        return;
    }
    out_.moveStack(-wire::redZone);
    out_.push(rax);
    out_.push(rcx);
    if (memory.base == wire::moduleBias) {
        out_.opAt(Opcode::Load, rcx, static_cast<Address>(memory.displacement));
    } else if (memory.isRead) {
        const std::int64_t offset = memory.displacement + (memory.base == wire::rsp ? wire::redZone + 16 : 0);
        out_.op(Opcode::Load, rcx,
                Place{memory.base, static_cast<std::int32_t>(offset), memory.index, memory.scale,
                      memory.kind == MemoryOperand::Kind::ThreadLocal ? Place::fs : std::uint8_t{0}});
    } else {
        out_.op(Opcode::Load, rcx, jump.destination);
    }
    out_.bytes({0x9f, 0x0f, 0x90, 0xc0}); // lahf; seto al
    out_.push(rax);

    Dispatch dispatch{out_.newLabel(), {out_.newLabel(), out_.newLabel()}};
    for (std::size_t part = 0; part < function_.parts.size(); ++part) {
        if (part == targetNumbers_.size()) {
            targetNumbers_.push_back(out_.newLabel());
        }
        const Label elsewhere = out_.newLabel();
        out_.opAt(Opcode::LoadAddress, rax, function_.parts[part].range.start);
        out_.op(Opcode::Negate, 3, rax);
        out_.op(Opcode::Add, rax, rcx);
        out_.op(Opcode::WithImmediate, 7, rax);
        out_.put(static_cast<std::int32_t>(function_.parts[part].range.size()));
        out_.branch(ifBelow ^ 1U, elsewhere);
        out_.opAt(Opcode::LoadAddress, rcx, targetNumbers_[part]);
        out_.op(Opcode::LoadUnsigned16, rax, Place{rcx, 0, rax, 2});
        out_.opAt(Opcode::LoadAddress, rcx, dispatch.table);
        out_.op(Opcode::LoadSigned32, rax, Place{rcx, 0, rax, 4});
        out_.op(Opcode::Add, rax, rcx);
        out_.op(Opcode::Increment, 4, rax, false);
        out_.bind(elsewhere);
    }
    out_.bind(dispatch.landings[leaves]);
    restoreAfterDispatch();
    emitProbes(probesOn({block, none}), everything);
    out_.copy(jump, code);

    out_.bind(dispatch.landings[escapes]);
    out_.op(Opcode::Increment, 0, Place::inBlock(offsetof(wire::ProbeBlock, escapedJumps)));
    restoreAfterDispatch();
    out_.copy(jump, code);

    for (const Ordinal target : targets_) {
        dispatch.landings.push_back(landingOf(block, target));
    }
    dispatches_.push_back(std::move(dispatch));
}

void Relocator::writeDispatchTables()
{
    for (const auto& [table, landings] : dispatches_) {
        out_.align(4);
        out_.bind(table);
        for (const Label landing : landings) {
            out_.put(out_.offsetOf(landing) - out_.offsetOf(table));
        }
    }
    for (std::size_t part = 0; part < targetNumbers_.size(); ++part) {
        const AddressRange range = function_.parts[part].range;
        std::vector<std::uint16_t> numbers(range.size(), escapes);
        numbers[0] = part == 0 ? leaves : escapes;
        for (std::uint16_t number = leaves; const Ordinal target : targets_) {
            ++number;
            if (range.contains(function_.addressOf(target))) {
                numbers[function_.addressOf(target) - range.start] = number;
            }
        }
        out_.bind(targetNumbers_[part]);
        out_.section<std::uint16_t>(numbers);
    }
}

} // namespace warpline
