#include "model/rewriting/probe_code.h"

#include "collectors/wire/probe_block.h"

#include <bit>
#include <ranges>
#include <stdexcept>

namespace warpline {
namespace {

constexpr RegisterSet changedByIncrement = statusFlags & ~carryFlag;
constexpr std::uint8_t ifNegative = 0x8;

/// Registers for a probe's own use: dead ones if there are any, and else ones that it saves below the red zone.
class Scratch {
public:
    Scratch(Assembler& out, RegisterSet live, RegisterSet inputs = 0) : out_(out), live_(live), taken_(inputs) {}

    Register take()
    {
        const RegisterSet allowed = generalRegisters & ~taken_ & ~setOf(wire::rsp);
        if (allowed == 0) {
            throw std::logic_error("a probe leaves itself no register");
        }
        const auto chosen =
            static_cast<Register>(std::countr_zero((allowed & ~live_) != 0 ? allowed & ~live_ : allowed));
        taken_ |= setOf(chosen);
        save(setOf(chosen));
        return chosen;
    }

    void save(RegisterSet registers)
    {
        for (Register one = 0; one < wire::registerCount; ++one) {
            if ((registers & live_ & setOf(one)) != 0) {
                push(one);
            }
        }
        if ((registers & live_ & statusFlags) != 0) {
            push(noRegister);
        }
    }

    void leaveRedZone()
    {
        if (depth_ == 0) {
            out_.moveStack(-wire::redZone);
            depth_ = wire::redZone;
        }
    }

    /// How far the stack pointer is below the program's.
    [[nodiscard]] std::int32_t depth() const { return depth_; }

    void restore()
    {
        for (const Register one : std::views::reverse(pushed_)) {
            one != noRegister ? out_.pop(one) : out_.bytes({0x9d});
        }
        if (depth_ != 0) {
            out_.moveStack(wire::redZone);
        }
    }

private:
    void push(Register one)
    {
        leaveRedZone();
        one != noRegister ? out_.push(one) : out_.bytes({0x9c});
        pushed_.push_back(one);
        depth_ += 8;
    }

    Assembler& out_;
    RegisterSet live_;
    RegisterSet taken_;
    std::vector<Register> pushed_; ///< noRegister stands for the flags.
    std::int32_t depth_ = 0;
};

RegisterSet inputsOf(const Probe& probe)
{
    RegisterSet inputs = 0;
    if (const auto* record = std::get_if<RecordProbe>(&probe)) {
        for (const RecordedValue& value : record->values) {
            inputs |= setOf(value.base) | setOf(value.index);
        }
        inputs |= record->progress ? setOf(record->progress->counter) : 0;
    } else if (const auto* progress = std::get_if<ProgressProbe>(&probe)) {
        inputs = setOf(progress->progress.counter);
    }
    return inputs;
}

} // namespace

ProbeCode::ProbeCode(Assembler& out, Address moduleStart, Label trampoline)
    : out_(out), moduleStart_(moduleStart), trampoline_(trampoline), drainLabel_(declare(drain_))
{}

void ProbeCode::emit(std::span<const Probe> probes, RegisterSet live)
{
    for (const Probe& probe : probes) {
        live |= inputsOf(probe);
    }
    for (const Probe& probe : probes) {
        std::visit([&](const auto& one) { emit(one, live); }, probe);
    }
}

void ProbeCode::emit(const CountProbe& probe, RegisterSet live)
{
    if ((live & changedByIncrement) == 0) {
        out_.op(Opcode::Increment, 0, Place::inBlock(probe.slot));
        return;
    }
    Scratch scratch(out_, live);
    const Register count = scratch.take();
    out_.op(Opcode::Load, count, Place::inBlock(probe.slot));
    out_.op(Opcode::LoadAddress, count, Place{count, 1});
    out_.op(Opcode::Store, count, Place::inBlock(probe.slot));
    scratch.restore();
}

void ProbeCode::emit(const MarkProbe& probe, RegisterSet /*live*/)
{
    if (probe.source != noRegister) {
        out_.op(Opcode::Store, probe.source, Place::inBlock(probe.slot));
    } else {
        out_.op(Opcode::StoreImmediate, 0, Place::inBlock(probe.slot));
        out_.put(std::int32_t{0});
    }
}

void ProbeCode::emit(const CopyProbe& probe, RegisterSet live)
{
    Scratch scratch(out_, live);
    const Register word = scratch.take();
    out_.op(Opcode::Load, word, Place::inBlock(probe.from));
    out_.op(Opcode::Store, word, Place::inBlock(probe.to));
    scratch.restore();
}

void ProbeCode::load(Register into, const Progress& progress)
{
    const Place mark = Place::inBlock(progress.mark);
    if (progress.counter == noRegister) {
        out_.op(Opcode::Load, into, mark);
    } else if (progress.falls) {
        out_.op(Opcode::Load, into, mark);
        out_.op(Opcode::Subtract, into, progress.counter, !progress.isNarrow);
    } else {
        out_.op(Opcode::Load, into, progress.counter);
        out_.op(Opcode::Subtract, into, mark, !progress.isNarrow);
    }
}

void ProbeCode::emit(const ProgressProbe& probe, RegisterSet live)
{
    Scratch scratch(out_, live, inputsOf(probe));
    const Register distance = scratch.take();
    scratch.save(statusFlags);
    load(distance, probe.progress);
    out_.op(Opcode::AddTo, distance, Place::inBlock(probe.slot));
    scratch.restore();
}

void ProbeCode::emit(const RecordProbe& probe, RegisterSet live)
{
    const auto isRegister = [](const RecordedValue& value) {
        return value.index == noRegister && !value.wordAt && value.base < wire::registerCount &&
               value.base != wire::rsp;
    };
    Scratch scratch(out_, live, inputsOf(probe));
    const Register cursor = scratch.take();
    const Register spare =
        probe.progress || !std::ranges::all_of(probe.values, isRegister) ? scratch.take() : noRegister;
    scratch.save(statusFlags);
    const Place cursorPlace = Place::inBlock(offsetof(wire::ProbeBlock, cursor));
    const std::size_t width = probe.values.size() + (probe.progress ? 1 : 0);
    Place next = Place::inBlock(offsetof(wire::ProbeBlock, overhang), cursor);
    out_.op(Opcode::Load, cursor, cursorPlace);
    out_.op(Opcode::StoreImmediate, 0, next);
    out_.put(wire::recordHead(probe.stream, width));
    for (const RecordedValue& value : probe.values) {
        const std::int32_t offset = value.wordAt.value_or(0) + (value.base == wire::rsp ? scratch.depth() : 0);
        if (value.base == wire::moduleBias) {
            out_.opAt(Opcode::LoadAddress, spare, moduleStart_);
        } else if (!isRegister(value)) {
            out_.op(value.wordAt ? Opcode::Load : Opcode::LoadAddress, spare,
                    Place{value.base, offset, value.index, value.scale});
        }
        next.displacement += 8;
        out_.op(Opcode::Store, isRegister(value) ? value.base : spare, next);
    }
    if (probe.progress) {
        load(spare, *probe.progress);
        next.displacement += 8;
        out_.op(Opcode::Store, spare, next);
    }
    out_.op(Opcode::WithImmediate, 0, cursor);
    out_.put(static_cast<std::int32_t>(8 * (width + 1)));
    out_.op(Opcode::Store, cursor, cursorPlace);
    out_.bytes({0x70 | ifNegative, 0});
    const std::uint32_t start = out_.here();
    call(drainLabel_);
    out_.putAt(start - 1, static_cast<std::uint8_t>(out_.here() - start));
    scratch.restore();
}

void ProbeCode::emit(const CodeProbe& probe, RegisterSet live)
{
    Scratch scratch(out_, live);
    scratch.leaveRedZone();
    scratch.save(probe.restored);
    if (probe.variable != 0) {
        out_.op(Opcode::Load, wire::rax, Place::inBlock(probe.variable));
    }
    out_.bytes(probe.code);
    if (probe.variable != 0) {
        out_.op(Opcode::Store, wire::rax, Place::inBlock(probe.variable));
    }
    scratch.restore();
}

void ProbeCode::emit(const CalloutProbe& probe, RegisterSet /*live*/)
{
    call(declare(probe));
}

/// Pushes the callout's distance from the return address. The trampoline takes that and the red zone off again.
void ProbeCode::call(Label callout)
{
    constexpr std::int32_t callBytes = 6;
    out_.moveStack(-wire::redZone);
    out_.bytes({0x68});
    out_.distanceTo(callout, 4 + callBytes);
    out_.bytes({0xff, 0x15});
    out_.distanceTo(trampoline_);
}

Label ProbeCode::declare(const CalloutProbe& probe)
{
    return callouts_.emplace_back(&probe, out_.newLabel()).second;
}

wire::Section<wire::Callout> ProbeCode::writeCallouts()
{
    std::map<std::string_view, wire::Section<char>> texts;
    const auto intern = [&](std::string_view text) {
        const auto [found, isNew] = texts.try_emplace(text);
        if (isNew) {
            found->second = out_.section<char>(text);
            out_.bytes({0});
        }
        return found->second;
    };
    std::vector<wire::Callout> all;
    for (const auto& [probe, label] : callouts_) {
        std::vector<wire::Argument> arguments = probe->arguments;
        for (auto text = probe->argumentTexts.begin(); wire::Argument & argument : arguments) {
            argument.value = argument.kind == wire::Argument::Kind::Text ? intern(*text++).offset : argument.value;
        }
        wire::Callout& callout = all.emplace_back(probe->callout);
        callout.arguments = out_.section<wire::Argument>(arguments);
        callout.text = intern(probe->text ? std::string_view(*probe->text) : "");
        callout.library = intern(probe->library);
    }
    out_.align(alignof(wire::Callout));
    const wire::Section<wire::Callout> section{out_.here(), static_cast<std::uint32_t>(all.size())};
    for (std::size_t index = 0; index < all.size(); ++index) {
        out_.bind(callouts_[index].second);
        all[index].offset = out_.here();
        out_.put(all[index]);
    }
    return section;
}

} // namespace warpline
