#include "model/rewriting/unwind_writer.h"

#include <algorithm>
#include <dwarf.h>

namespace warpline {
namespace {

constexpr std::uint8_t relative32 = DW_EH_PE_pcrel | DW_EH_PE_sdata4;
constexpr std::int32_t lebBytes = 10;

struct MovedPart {
    const MovedFunction* moved;
    std::size_t number;
    std::uint32_t handlers = 0;
    std::uint32_t frame = 0;

    [[nodiscard]] const CodePart& part() const { return moved->function->parts[number]; }
    [[nodiscard]] std::uint32_t start() const { return moved->parts[number].first; }
    [[nodiscard]] std::uint32_t end() const { return moved->parts[number].second; }

    [[nodiscard]] Ordinal firstFrom(Address address) const
    {
        const auto& all = moved->function->instructions;
        return static_cast<Ordinal>(std::ranges::lower_bound(all.begin() + part().first, all.begin() + part().end,
                                                             address, {}, &Instruction::address) -
                                    all.begin());
    }
    [[nodiscard]] std::uint32_t offsetOf(Address address) const
    {
        const Ordinal index = firstFrom(address);
        return index == part().first ? start() : index < part().end ? moved->starts[index] : end();
    }

    /// A rule that follows a push holds for the probes after the push too.
    [[nodiscard]] std::uint32_t offsetOfRule(Address address) const
    {
        const Ordinal index = firstFrom(address);
        const bool followsEffect =
            index > part().first && moved->function->instructions[index - 1].flow == ControlFlow::Next;
        return followsEffect ? moved->ends[index - 1] : offsetOf(address);
    }
};

/// Only the table of call sites is new. It reaches the original's actions and types by distances that wrap around.
void writeHandlers(Assembler& out, MovedPart& part)
{
    const Handlers& handlers = part.part().handlers;
    part.handlers = out.here();
    out.put(relative32);
    out.put(-out.here()); // Landing pads count from the image's start.
    out.put(handlers.typeEncoding);
    if (handlers.typeEncoding != DW_EH_PE_omit) {
        out.lebDistanceTo(handlers.types, lebBytes);
    }
    out.put<std::uint8_t>(DW_EH_PE_udata4);
    std::uint32_t bytes = 0;
    for (const Handlers::Site& site : handlers.sites) {
        bytes += 12 + (site.action != 0 ? lebBytes : 1);
    }
    out.unsignedLeb(bytes);
    const std::uint32_t actions = out.here() + bytes;
    for (const Handlers::Site& site : handlers.sites) {
        const Ordinal pad = part.moved->function->instructionAt(site.landingPad);
        out.put(part.offsetOf(site.calls.start) - part.start());
        out.put(part.offsetOf(site.calls.end) - part.offsetOf(site.calls.start));
        out.put(pad != none ? part.moved->starts[pad] : 0U);
        site.action != 0 ? out.lebDistanceTo(site.action + 1, static_cast<std::int32_t>(actions - out.here()))
                         : out.bytes({0});
    }
}

void endEntry(Assembler& out, std::uint32_t start)
{
    out.align(4);
    out.putAt(start, out.here() - start - 4);
}

std::uint32_t writeCommon(Assembler& out, const CommonFrame& common)
{
    const std::uint32_t start = out.here();
    out.put(std::uint64_t{0});
    out.bytes({1});
    common.personality != 0 ? out.bytes({'z', 'P', 'L', 'R', 0}) : out.bytes({'z', 'R', 0});
    out.unsignedLeb(1);
    out.leb(common.dataAlignment);
    out.put(static_cast<std::uint8_t>(common.returnColumn));
    if (common.personality != 0) {
        out.bytes({7, static_cast<std::uint8_t>(relative32 | (common.personalityIsIndirect ? DW_EH_PE_indirect : 0))});
        out.distanceTo(common.personality, 0);
        out.bytes({relative32, relative32});
    } else {
        out.bytes({1, relative32});
    }
    out.bytes(common.initialRules);
    endEntry(out, start);
    return start;
}

void writeFrame(Assembler& out, MovedPart& part, std::uint32_t common)
{
    const FrameEntry& frame = *part.part().frame;
    part.frame = out.here();
    out.put(0U);
    out.put(out.here() - common);
    out.put(part.start() - out.here());
    out.put(part.end() - part.start());
    out.put<std::uint8_t>(frame.common->personality != 0 ? 4 : 0);
    if (frame.common->personality != 0) {
        out.put(part.handlers != 0 ? part.handlers - out.here() : 0U);
    }
    std::uint32_t reached = part.start();
    for (const FrameRule& rule : frame.rules().value_or(std::vector<FrameRule>())) {
        if (const std::uint32_t offset = part.offsetOfRule(rule.address); offset > reached) {
            out.bytes({DW_CFA_advance_loc4});
            out.put(offset - std::exchange(reached, offset));
        }
        out.bytes(rule.instruction);
    }
    endEntry(out, part.frame);
}

} // namespace

wire::Section<char> writeUnwindTables(Assembler& out, std::span<const MovedFunction> functions)
{
    std::vector<MovedPart> parts;
    for (const MovedFunction& moved : functions) {
        for (std::size_t number = 0; number < moved.parts.size(); ++number) {
            parts.insert(parts.end(), moved.function->parts[number].frame != nullptr ? 1 : 0, {&moved, number});
        }
    }
    for (MovedPart& part : parts) {
        if (part.part().frame->handlers != 0) {
            writeHandlers(out, part);
        }
    }
    out.align(8);
    const std::uint32_t frames = out.here();
    std::map<const CommonFrame*, std::uint32_t> commons;
    for (MovedPart& part : parts) {
        const auto [common, isNew] = commons.try_emplace(part.part().frame->common.get());
        common->second = isNew ? writeCommon(out, *common->first) : common->second;
        writeFrame(out, part, common->second);
    }
    out.put(0U);
    const std::uint32_t index = out.here();
    out.bytes({1, relative32, DW_EH_PE_udata4, DW_EH_PE_datarel | DW_EH_PE_sdata4});
    out.put(frames - out.here());
    out.put(static_cast<std::uint32_t>(parts.size()));
    for (const MovedPart& part : parts) {
        out.put(part.start() - index);
        out.put(part.frame - index);
    }
    return {index, out.here() - index};
}

} // namespace warpline
