#include "model/binary/instruction.h"

#include <Zydis/Zydis.h>
#include <algorithm>

namespace warpline {
namespace {

struct Decoded {
    ZydisDecodedInstruction whole;
    std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> all;

    [[nodiscard]] std::span<const ZydisDecodedOperand> operands() const { return {all.data(), whole.operand_count}; }
    [[nodiscard]] bool isAnyOf(std::initializer_list<ZydisMnemonic> mnemonics) const
    {
        return std::ranges::find(mnemonics, whole.mnemonic) != mnemonics.end();
    }
};

const ZydisDecoder& decoder()
{
    static const ZydisDecoder made = [] {
        ZydisDecoder one;
        ZydisDecoderInit(&one, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
        return one;
    }();
    return made;
}

const ZydisFormatter& formatter()
{
    static const ZydisFormatter made = [] {
        ZydisFormatter one;
        ZydisFormatterInit(&one, ZYDIS_FORMATTER_STYLE_INTEL);
        ZydisFormatterSetProperty(&one, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
        for (const auto padding : {ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE, ZYDIS_FORMATTER_PROP_DISP_PADDING,
                                   ZYDIS_FORMATTER_PROP_IMM_PADDING}) {
            ZydisFormatterSetProperty(&one, padding, ZYDIS_PADDING_DISABLED);
        }
        return one;
    }();
    return made;
}

bool decodeAll(ByteSpan code, Decoded& decoded)
{
    return !code.empty() && ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder(), code.data(), code.size(), &decoded.whole,
                                                                decoded.all.data()));
}

Register generalRegister(ZydisRegister one)
{
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, one);
    return whole >= ZYDIS_REGISTER_RAX && whole <= ZYDIS_REGISTER_R15
               ? static_cast<Register>(whole - ZYDIS_REGISTER_RAX)
               : noRegister;
}

std::uint32_t vectorBit(ZydisRegister one)
{
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, one);
    return whole >= ZYDIS_REGISTER_ZMM0 && whole <= ZYDIS_REGISTER_ZMM31 ? 1U << (whole - ZYDIS_REGISTER_ZMM0) : 0;
}

ControlFlow flowOf(const ZydisDecodedInstruction& whole)
{
    const bool isDirect = whole.raw.imm[0].is_relative != 0;
    switch (whole.mnemonic) {
    case ZYDIS_MNEMONIC_JMP:
        return isDirect ? ControlFlow::Jump : ControlFlow::IndirectJump;
    case ZYDIS_MNEMONIC_CALL:
        return isDirect ? ControlFlow::Call : ControlFlow::IndirectCall;
    case ZYDIS_MNEMONIC_RET:
        return ControlFlow::Return;
    case ZYDIS_MNEMONIC_HLT:
    case ZYDIS_MNEMONIC_UD1:
    case ZYDIS_MNEMONIC_UD2:
        return ControlFlow::Stop;
    default:
        return isDirect ? ControlFlow::Branch : ControlFlow::Next;
    }
}

Instruction outlineOf(const ZydisDecodedInstruction& whole, Address address)
{
    Instruction instruction{.address = address, .length = whole.length, .flow = flowOf(whole)};
    if (whole.raw.imm[0].is_relative != 0) {
        instruction.target = instruction.end() + static_cast<Address>(whole.raw.imm[0].value.s);
        instruction.condition = whole.opcode >= 0xe0 ? whole.opcode : whole.opcode & 0x0fU;
    }
    if ((whole.attributes & ZYDIS_ATTRIB_HAS_MODRM) != 0 && whole.raw.modrm.mod == 0 && whole.raw.modrm.rm == 5 &&
        whole.raw.disp.size == 32) {
        instruction.displacementAt = whole.raw.disp.offset;
        instruction.memory.base = wire::moduleBias;
        instruction.memory.displacement = static_cast<std::int64_t>(instruction.end()) + whole.raw.disp.value;
    }
    const bool isNarrow = whole.address_width != 64 && (instruction.displacementAt != 0 || instruction.endsBlock());
    instruction.isUnmovable = whole.mnemonic == ZYDIS_MNEMONIC_XBEGIN || whole.mnemonic == ZYDIS_MNEMONIC_WRGSBASE ||
                              whole.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR || isNarrow ||
                              (whole.attributes & ZYDIS_ATTRIB_HAS_SEGMENT_GS) != 0;
    instruction.operation = whole.mnemonic == ZYDIS_MNEMONIC_NOP || whole.mnemonic == ZYDIS_MNEMONIC_INT3
                                ? Operation::Nop
                                : Operation::Other;
    return instruction;
}

void noteMemory(Instruction& instruction, const Decoded& decoded, const ZydisDecodedOperand& operand)
{
    using Kind = MemoryOperand::Kind;
    const Register base = generalRegister(operand.mem.base);
    const Register index = generalRegister(operand.mem.index);
    instruction.reads |= setOf(base) | setOf(index);
    instruction.vectorReads |= vectorBit(operand.mem.index);
    const bool isHidden = operand.visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN;
    if (isHidden && (base == wire::rsp || decoded.isAnyOf({ZYDIS_MNEMONIC_LEAVE, ZYDIS_MNEMONIC_ENTER}))) {
        return;
    }
    MemoryOperand& memory = instruction.memory;
    memory.kind = isHidden                                    ? Kind::String
                  : operand.mem.type == ZYDIS_MEMOP_TYPE_VSIB ? Kind::Gathered
                  : operand.mem.segment == ZYDIS_REGISTER_FS  ? Kind::ThreadLocal
                  : decoded.whole.address_width != 64         ? Kind::Narrow
                                                              : Kind::Plain;
    if (instruction.displacementAt == 0) {
        memory.base = base;
        memory.displacement = operand.mem.disp.value;
    }
    memory.index = index;
    memory.scale = std::max<std::uint8_t>(operand.mem.scale, 1);
    memory.bytes = operand.size / 8;
    const auto category = decoded.whole.meta.category;
    if (category != ZYDIS_CATEGORY_PREFETCH && category != ZYDIS_CATEGORY_PREFETCHWT1) {
        memory.isRead = memory.isRead || (operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0;
        memory.isWritten = memory.isWritten || (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
    }
}

void noteRegister(Instruction& instruction, const ZydisDecodedOperand& operand)
{
    const RegisterSet general = setOf(generalRegister(operand.reg.value));
    const std::uint32_t vector = vectorBit(operand.reg.value);
    const auto kind = ZydisRegisterGetClass(operand.reg.value);
    instruction.usesOtherState =
        instruction.usesOtherState || (general == 0 && kind != ZYDIS_REGCLASS_FLAGS && kind != ZYDIS_REGCLASS_IP);
    if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0) {
        instruction.reads |= general;
        instruction.vectorReads |= vector;
    }
    if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0) {
        instruction.changes |= general;
        instruction.vectorWrites |= vector;
        const bool isCertain = (operand.actions & ZYDIS_OPERAND_ACTION_CONDWRITE) == 0;
        instruction.overwrites |= isCertain && operand.size >= 32 ? general : 0;
    }
}

void noteFlags(Instruction& instruction, const Decoded& decoded)
{
    const auto setOfFlags = [](ZydisAccessedFlagsMask flags) {
        RegisterSet set = 0;
        for (RegisterSet bit = carryFlag; const auto flag : {ZYDIS_CPUFLAG_CF, ZYDIS_CPUFLAG_PF, ZYDIS_CPUFLAG_AF,
                                                             ZYDIS_CPUFLAG_ZF, ZYDIS_CPUFLAG_SF, ZYDIS_CPUFLAG_OF}) {
            set |= (flags & flag) != 0 ? bit : 0;
            bit <<= 1U;
        }
        return set;
    };
    const ZydisAccessedFlags* flags = decoded.whole.cpu_flags;
    if (flags == nullptr) {
        return;
    }
    const auto written = flags->modified | flags->set_0 | flags->set_1 | flags->undefined;
    instruction.reads |= setOfFlags(flags->tested);
    instruction.changes |= setOfFlags(written);
    instruction.usesOtherState = instruction.usesOtherState || (written & ZYDIS_CPUFLAG_DF) != 0;
    // With a count of 0, these leave the flags as they are.
    const auto category = decoded.whole.meta.category;
    const bool mayDoNothing =
        category == ZYDIS_CATEGORY_SHIFT || category == ZYDIS_CATEGORY_ROTATE || category == ZYDIS_CATEGORY_STRINGOP;
    instruction.overwrites |= mayDoNothing ? 0 : setOfFlags(written);
}

void noteOperation(Instruction& instruction, const Decoded& decoded)
{
    const auto& [first, second, third] = std::tie(decoded.all[0], decoded.all[1], decoded.all[2]);
    const auto wholeRegister = [](const ZydisDecodedOperand& operand) {
        return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && operand.size >= 32 ? generalRegister(operand.reg.value)
                                                                                 : noRegister;
    };
    const unsigned visible = decoded.whole.operand_count_visible;
    instruction.destination = visible > 0 ? wholeRegister(first) : noRegister;
    instruction.source = visible > 1 ? wholeRegister(second) : noRegister;
    instruction.operandBytes = static_cast<std::uint8_t>(first.size / 8);
    const bool hasImmediate = visible > 1 && decoded.all[visible - 1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
    instruction.immediate = hasImmediate ? decoded.all[visible - 1].imm.value.s : 0;
    if (decoded.isAnyOf({ZYDIS_MNEMONIC_CMP, ZYDIS_MNEMONIC_TEST})) {
        instruction.operation = Operation::Compare;
    }
    if (instruction.destination == noRegister || (visible > 1 && second.type == ZYDIS_OPERAND_TYPE_REGISTER &&
                                                  instruction.source == noRegister && !hasImmediate)) {
        return;
    }
    const auto become = [&instruction](Operation operation, std::optional<std::int64_t> immediate = {}) {
        instruction.operation = operation;
        instruction.immediate = immediate.value_or(instruction.immediate);
    };
    if (decoded.isAnyOf({ZYDIS_MNEMONIC_XOR, ZYDIS_MNEMONIC_SUB}) && instruction.source == instruction.destination) {
        become(Operation::Move, 0);
        instruction.reads &= ~setOf(std::exchange(instruction.source, noRegister));
    } else if (decoded.isAnyOf({ZYDIS_MNEMONIC_MOV, ZYDIS_MNEMONIC_LEA})) {
        become(decoded.whole.mnemonic == ZYDIS_MNEMONIC_MOV ? Operation::Move : Operation::LoadAddress);
    } else if (decoded.isAnyOf({ZYDIS_MNEMONIC_ADD, ZYDIS_MNEMONIC_SUB})) {
        become(decoded.whole.mnemonic == ZYDIS_MNEMONIC_ADD ? Operation::Add : Operation::Subtract);
    } else if (decoded.isAnyOf({ZYDIS_MNEMONIC_INC, ZYDIS_MNEMONIC_DEC})) {
        become(Operation::Add, decoded.whole.mnemonic == ZYDIS_MNEMONIC_INC ? 1 : -1);
    } else if (decoded.whole.mnemonic == ZYDIS_MNEMONIC_SHL && hasImmediate && second.imm.value.u < 32) {
        become(Operation::Scale, std::int64_t{1} << second.imm.value.u);
        instruction.source = instruction.destination;
    } else if (decoded.whole.mnemonic == ZYDIS_MNEMONIC_IMUL && visible == 3) {
        become(Operation::Scale, third.imm.value.s);
    } else if (decoded.isAnyOf({ZYDIS_MNEMONIC_NEG, ZYDIS_MNEMONIC_POP})) {
        become(decoded.whole.mnemonic == ZYDIS_MNEMONIC_NEG ? Operation::Negate : Operation::Pop);
    }
}

WorkClass workOf(std::string_view name, bool isReal)
{
    const auto has = [name](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, [name](std::string_view part) { return name.find(part) != name.npos; });
    };
    if (!isReal) {
        return has({"div"}) ? WorkClass::Divide : has({"mul"}) ? WorkClass::Multiply : WorkClass::Simple;
    }
    return has({"madd", "msub"})               ? WorkClass::RealFused
           : has({"div", "sqrt"})              ? WorkClass::RealDivide
           : has({"mul"})                      ? WorkClass::RealMultiply
           : has({"add", "sub", "min", "max"}) ? WorkClass::RealAdd
                                               : WorkClass::Simple;
}

void noteWork(Instruction& instruction, const Decoded& decoded)
{
    const std::string_view name = instruction.mnemonic;
    const std::string_view type = name.substr(name.size() - 2);
    const bool isVector = (instruction.vectorReads | instruction.vectorWrites) != 0;
    const bool isInteger = name.starts_with('p') || name.starts_with("vp");
    const bool isScalar = !isInteger && (type == "ss" || type == "sd");
    const bool isPacked = !isInteger && (type == "ps" || type == "pd");
    const bool isX87 = decoded.whole.meta.category == ZYDIS_CATEGORY_X87_ALU;
    instruction.work = workOf(name, isX87 || (isVector && (isScalar || isPacked)));
    const unsigned bytes = std::max<unsigned>(decoded.whole.avx.vector_length / 8, 16);
    if (instruction.work >= WorkClass::RealAdd) {
        const unsigned elements = isPacked ? bytes / (type == "ps" ? 4 : 8) : 1;
        instruction.flops = static_cast<std::uint8_t>(elements * (instruction.work == WorkClass::RealFused ? 2 : 1));
    }
    const bool isCopy = name.find("mov") != name.npos;
    const bool isZeroing = name.find("xor") != name.npos && instruction.vectorReads == instruction.vectorWrites;
    if (isVector &&
        ((isPacked && instruction.flops > 0) || (isInteger && !isZeroing) || instruction.memory.bytes >= 16)) {
        instruction.vectorBytes = static_cast<std::uint8_t>(isCopy || isInteger || instruction.flops > 0 ? bytes : 0);
    }
    instruction.vectorReads = isZeroing ? 0 : instruction.vectorReads;
    instruction.work =
        isVector && instruction.flops == 0 && !isCopy && !isZeroing ? WorkClass::VectorOther : instruction.work;
}

} // namespace

std::optional<Instruction> skim(ByteSpan code, Address address)
{
    ZydisDecodedInstruction whole;
    if (code.empty() ||
        !ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&decoder(), nullptr, code.data(), code.size(), &whole))) {
        return std::nullopt;
    }
    return outlineOf(whole, address);
}

std::optional<Instruction> decode(ByteSpan code, Address address)
{
    Decoded decoded{};
    if (!decodeAll(code, decoded)) {
        return std::nullopt;
    }
    Instruction instruction = outlineOf(decoded.whole, address);
    instruction.mnemonic = ZydisMnemonicGetString(decoded.whole.mnemonic);
    if (instruction.operation == Operation::Nop) {
        return instruction;
    }
    for (const ZydisDecodedOperand& operand : decoded.operands()) {
        if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
            noteMemory(instruction, decoded, operand);
        } else if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) {
            noteRegister(instruction, operand);
        }
    }
    noteFlags(instruction, decoded);
    noteOperation(instruction, decoded);
    noteWork(instruction, decoded);
    const auto category = decoded.whole.meta.category;
    // A scan that finds no bit keeps its destination, and the kernel reads what it likes.
    if (decoded.isAnyOf({ZYDIS_MNEMONIC_BSF, ZYDIS_MNEMONIC_BSR, ZYDIS_MNEMONIC_TZCNT, ZYDIS_MNEMONIC_LZCNT})) {
        instruction.overwrites &= statusFlags;
    } else if (category == ZYDIS_CATEGORY_SYSCALL || category == ZYDIS_CATEGORY_INTERRUPT) {
        instruction.reads = everything;
        instruction.changes |= setOf(wire::rax);
    }
    return instruction;
}

std::string disassemble(ByteSpan code, Address address)
{
    Decoded decoded{};
    std::array<char, 256> text{};
    if (decodeAll(code, decoded)) {
        ZydisFormatterFormatInstruction(&formatter(), &decoded.whole, decoded.all.data(),
                                        decoded.whole.operand_count_visible, text.data(), text.size(), address,
                                        nullptr);
    }
    return text.data();
}

std::vector<OperandText> operandsOf(ByteSpan code, Address address)
{
    std::vector<OperandText> operands;
    Decoded decoded{};
    const std::size_t count = decodeAll(code, decoded) ? decoded.whole.operand_count_visible : 0;
    for (const ZydisDecodedOperand& operand : decoded.operands().first(count)) {
        std::array<char, 128> text{};
        ZydisFormatterFormatOperand(&formatter(), &decoded.whole, &operand, text.data(), text.size(), address, nullptr);
        const bool isImmediate = operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
        const Address from = isImmediate && operand.imm.is_relative != 0 ? address + decoded.whole.length : 0;
        operands.push_back({isImmediate                                 ? "immediate"
                            : operand.type == ZYDIS_OPERAND_TYPE_MEMORY ? "memory"
                                                                        : "register",
                            text.data(), operand.size / 8, (operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0,
                            (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0,
                            isImmediate ? std::optional<std::int64_t>(from + operand.imm.value.u) : std::nullopt});
    }
    return operands;
}

std::string_view registerName(Register one)
{
    return one < wire::registerCount ? ZydisRegisterGetString(static_cast<ZydisRegister>(ZYDIS_REGISTER_RAX + one))
                                     : "";
}

} // namespace warpline
