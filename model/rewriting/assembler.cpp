#include "model/rewriting/assembler.h"

#include <bit>

namespace warpline {
namespace {

std::uint8_t fields(unsigned high, unsigned middle, unsigned low)
{
    return static_cast<std::uint8_t>((high << 6U) | ((middle & 7U) << 3U) | (low & 7U));
}

} // namespace

Label Assembler::newLabel()
{
    labels_.push_back(0);
    return static_cast<Label>(labels_.size() - 1);
}

void Assembler::leb(std::int64_t value)
{
    for (; value < -64 || value > 63; value >>= 7) {
        bytes_.push_back(static_cast<std::uint8_t>(value) | 0x80U);
    }
    bytes_.push_back(static_cast<std::uint8_t>(value) & 0x7fU);
}

void Assembler::unsignedLeb(std::uint64_t value)
{
    for (; value > 127; value >>= 7U) {
        bytes_.push_back(static_cast<std::uint8_t>(value) | 0x80U);
    }
    bytes_.push_back(static_cast<std::uint8_t>(value));
}

void Assembler::alignCode(std::size_t bytes)
{
    while (here() % bytes != 0) {
        const std::size_t missing = bytes - (here() % bytes);
        if (missing >= 8) {
            this->bytes({0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0});
        } else if (missing >= 4) {
            this->bytes({0x0f, 0x1f, 0x40, 0});
        } else {
            bytes_.insert(bytes_.end(), missing - 1, 0x66);
            bytes_.push_back(0x90);
        }
    }
}

void Assembler::distanceTo(Label label, std::int32_t origin)
{
    references_.push_back({here(), origin, label});
    put(std::int32_t{0});
}

void Assembler::distanceTo(Address address, std::int32_t origin)
{
    fixups_.push_back({here(), wire::Fixup::Kind::Signed32, static_cast<std::int64_t>(address) - origin});
    put(std::int32_t{0});
}

void Assembler::lebDistanceTo(Address address, std::int32_t origin)
{
    fixups_.push_back({here(), wire::Fixup::Kind::Leb128, static_cast<std::int64_t>(address) - origin});
    put(std::array<std::uint8_t, 10>{});
}

void Assembler::prefix(Opcode opcode, bool isWide, Register first, Register index, Register base)
{
    const auto bit = [](Register one, unsigned value) { return one != noRegister && one >= 8 ? value : 0; };
    if (const unsigned rex = (isWide ? 8U : 0U) | bit(first, 4) | bit(index, 2) | bit(base, 1); rex != 0) {
        bytes_.push_back(static_cast<std::uint8_t>(0x40U | rex));
    }
    const auto code = static_cast<unsigned>(opcode);
    bytes_.insert(bytes_.end(), code > 0xff ? 1 : 0, 0x0f);
    bytes_.push_back(static_cast<std::uint8_t>(code));
}

void Assembler::op(Opcode opcode, Register first, const Place& second, bool isWide)
{
    bytes_.insert(bytes_.end(), second.segment != 0 ? 1 : 0, second.segment);
    prefix(opcode, isWide, first, second.index, second.base);
    const bool hasBase = second.base != noRegister;
    const bool isShort = hasBase && second.displacement >= INT8_MIN && second.displacement <= INT8_MAX;
    const unsigned mode = !hasBase ? 0 : isShort ? 1 : 2;
    if (hasBase && second.index == noRegister && (second.base & 7U) != wire::rsp) {
        bytes_.push_back(fields(mode, first, second.base));
    } else {
        bytes({fields(mode, first, wire::rsp),
               fields(static_cast<unsigned>(std::countr_zero(second.scale)),
                      second.index != noRegister ? second.index : wire::rsp, hasBase ? second.base : wire::rbp)});
    }
    isShort ? put(static_cast<std::int8_t>(second.displacement)) : put(second.displacement);
}

void Assembler::op(Opcode opcode, Register first, Register second, bool isWide)
{
    prefix(opcode, isWide, first, noRegister, second);
    bytes_.push_back(fields(3, first, second));
}

void Assembler::push(Register one)
{
    prefix(static_cast<Opcode>(0x50U | (one & 7U)), false, noRegister, noRegister, one);
}

void Assembler::pop(Register one)
{
    prefix(static_cast<Opcode>(0x58U | (one & 7U)), false, noRegister, noRegister, one);
}

void Assembler::copy(const Instruction& instruction, ByteSpan code)
{
    if (instruction.displacementAt != 0) {
        fixups_.push_back({here() + instruction.displacementAt, wire::Fixup::Kind::Signed32,
                           instruction.memory.displacement - (instruction.length - instruction.displacementAt)});
    }
    bytes(code.first(instruction.length));
}

std::vector<std::uint8_t> Assembler::finish()
{
    for (const auto& [offset, origin, label] : references_) {
        putAt(offset, offsetOf(label) - offset - static_cast<std::uint32_t>(origin));
    }
    return std::move(bytes_);
}

} // namespace warpline
