// One machine instruction, in the terms that the analyses need. Only instruction.cpp knows the decoder.
#pragma once

#include "collectors/wire/probe_image.h"
#include "model/binary/elf_file.h"

namespace warpline {

using wire::noRegister;
using wire::Register;

/// Bits 0 to 15 are the general registers. Then come the carry, and the five other status flags.
using RegisterSet = std::uint32_t;
inline constexpr RegisterSet generalRegisters = 0xffff;
inline constexpr RegisterSet carryFlag = 1U << 16U;
inline constexpr RegisterSet statusFlags = 0x3fU << 16U;
inline constexpr RegisterSet everything = generalRegisters | statusFlags;

constexpr RegisterSet setOf(Register one)
{
    return one < wire::registerCount ? 1U << one : 0;
}

enum class ControlFlow : std::uint8_t { Next, Jump, Branch, Call, Return, IndirectJump, IndirectCall, Stop };

/// What an instruction does to whole general registers, where that is linear.
enum class Operation : std::uint8_t { Other, Nop, Compare, Move, LoadAddress, Add, Subtract, Scale, Negate, Pop };

/// For the estimate of a loop's time.
enum class WorkClass : std::uint8_t {
    Simple,
    Multiply,
    Divide,
    RealAdd,
    RealMultiply,
    RealFused,
    RealDivide,
    VectorOther
};

struct MemoryOperand {
    enum class Kind : std::uint8_t { None, Plain, ThreadLocal, Gathered, String, Narrow };

    Kind kind = Kind::None;
    Register base = noRegister; ///< wire::moduleBias for an address that counts from the instruction.
    Register index = noRegister;
    std::uint8_t scale = 1;
    bool isRead = false; ///< Neither, for lea and prefetches.
    bool isWritten = false;
    std::uint16_t bytes = 0;
    std::int64_t displacement = 0; ///< With wire::moduleBias, the address as linked.

    [[nodiscard]] bool isAccess() const { return isRead || isWritten; }
};

struct Instruction {
    Address address = 0;
    Address target = 0; ///< Of a direct jump or call.
    std::int64_t immediate = 0;
    MemoryOperand memory; ///< Not the stack's top that push, pop, call and ret use.
    const char* mnemonic = "";
    RegisterSet reads = 0;
    RegisterSet changes = 0;
    RegisterSet overwrites = 0; ///< Those that it changes so that nothing is left of their values.
    std::uint32_t vectorReads = 0;
    std::uint32_t vectorWrites = 0;
    std::uint8_t length = 0;
    std::uint8_t displacementAt = 0; ///< In its bytes, for a displacement that counts from the instruction.
    std::uint8_t condition = 0;      ///< A branch's opcode without its upper half, or all of jrcxz's or loop's.
    ControlFlow flow = ControlFlow::Next;
    Operation operation = Operation::Other;
    Register destination = noRegister;
    Register source = noRegister; ///< Else it is the memory operand, or else the immediate.
    std::uint8_t operandBytes = 0;
    WorkClass work = WorkClass::Simple;
    std::uint8_t flops = 0;
    std::uint8_t vectorBytes = 0; ///< 0 unless it works on several elements.
    bool usesOtherState = false;  ///< Vector, x87 or mask registers, or the direction flag.
    bool isUnmovable = false;

    [[nodiscard]] Address end() const { return address + length; }
    [[nodiscard]] bool isCall() const { return flow == ControlFlow::Call || flow == ControlFlow::IndirectCall; }
    [[nodiscard]] bool endsBlock() const { return flow != ControlFlow::Next && !isCall(); }
};

std::optional<Instruction> decode(ByteSpan code, Address address);

/// Several times as quick, for it gives only the length, the flow, the target and a displacement from the instruction.
std::optional<Instruction> skim(ByteSpan code, Address address);

/// In Intel's syntax.
std::string disassemble(ByteSpan code, Address address);

struct OperandText {
    std::string kind; ///< "register", "memory" or "immediate".
    std::string text;
    std::int64_t bytes;
    bool isRead;
    bool isWritten;
    std::optional<std::int64_t> value;
};
std::vector<OperandText> operandsOf(ByteSpan code, Address address);

std::string_view registerName(Register one);

} // namespace warpline
