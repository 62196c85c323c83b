#include "model/capture/sampling/code_module.h"

#include <cstring>
#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <gelf.h>
#include <link.h>
#include <sys/auxv.h>

namespace warpline {
namespace {

constexpr std::size_t mostCachedRules = 32768;

using Expression = std::span<const Dwarf_Op>;

std::optional<std::uint64_t> applied(std::uint8_t operation, std::uint64_t left, std::uint64_t right)
{
    switch (operation) {
    case DW_OP_plus:
        return left + right;
    case DW_OP_minus:
        return left - right;
    case DW_OP_mul:
        return left * right;
    case DW_OP_and:
        return left & right;
    case DW_OP_or:
        return left | right;
    case DW_OP_shl:
        return left << (right % 64);
    case DW_OP_shr:
        return left >> (right % 64);
    case DW_OP_ge:
        return static_cast<std::int64_t>(left) >= static_cast<std::int64_t>(right) ? 1 : 0;
    default:
        return std::nullopt;
    }
}

std::optional<std::uint64_t> operandOf(const Dwarf_Op& step, const ThreadState& state, std::uint64_t frameAddress)
{
    const auto relative = [&state](std::uint64_t number, std::uint64_t offset) {
        return number < state.registers.size() ? std::optional(state.registers[number] + offset) : std::nullopt;
    };
    if (step.atom >= DW_OP_lit0 && step.atom <= DW_OP_lit31) {
        return step.atom - DW_OP_lit0;
    }
    if (step.atom >= DW_OP_breg0 && step.atom <= DW_OP_breg31) {
        return relative(step.atom - DW_OP_breg0, step.number);
    }
    if (step.atom == DW_OP_bregx || step.atom == DW_OP_regx) {
        return relative(step.number, step.atom == DW_OP_bregx ? step.number2 : 0);
    }
    if (step.atom >= DW_OP_const1u && step.atom <= DW_OP_consts) {
        return step.number;
    }
    return step.atom == DW_OP_call_frame_cfa ? std::optional(frameAddress) : std::nullopt;
}

/// The operations that compilers and linkers put into call frame information.
std::optional<std::uint64_t> evaluate(Expression expression, const ThreadState& state, std::uint64_t frameAddress)
{
    std::array<std::uint64_t, 16> values{};
    std::size_t count = 0;
    for (const Dwarf_Op& step : expression) {
        std::optional<std::uint64_t> result = operandOf(step, state, frameAddress);
        if (!result && count > 0) {
            const std::uint64_t top = values[--count];
            if (step.atom == DW_OP_drop) {
                continue;
            }
            if (step.atom == DW_OP_plus_uconst || step.atom == DW_OP_stack_value) {
                result = top + (step.atom == DW_OP_plus_uconst ? step.number : 0);
            } else if (step.atom == DW_OP_deref) {
                result = state.wordAt(top);
            } else if (count > 0) {
                result = applied(step.atom, values[--count], top);
            }
        }
        if (!result || count == values.size()) {
            return std::nullopt;
        }
        values[count++] = *result;
    }
    return count > 0 ? std::optional(values[count - 1]) : std::nullopt;
}

/// The kernel gives every process the same.
std::vector<char> ownVdso()
{
    const auto* start = reinterpret_cast<const char*>(getauxval(AT_SYSINFO_EHDR));
    if (start == nullptr) {
        return {};
    }
    const auto* header = reinterpret_cast<const ElfW(Ehdr)*>(start);
    return {start, start + header->e_shoff + (std::size_t{header->e_shnum} * header->e_shentsize)};
}

} // namespace

struct CodeModule::Rule {
    std::vector<Dwarf_Op> frameAddress;
    std::vector<std::pair<std::size_t, std::vector<Dwarf_Op>>> saved; ///< The other registers keep their values.
    bool isSignalFrame = false;
};

std::optional<std::uint64_t> ThreadState::wordAt(std::uint64_t address) const
{
    std::uint64_t word = 0;
    if (stack.size() < sizeof(word) || address - stackAddress > stack.size() - sizeof(word)) {
        return std::nullopt;
    }
    std::memcpy(&word, stack.data() + (address - stackAddress), sizeof(word));
    return word;
}

CodeModule::CodeModule(const std::string& path) : definition_(path + '\0')
{
    elf_version(EV_CURRENT);
    if (path == "[vdso]") {
        image_ = ownVdso();
        elf_ = elf_memory(image_.data(), image_.size());
    } else if (std::error_code ignored; path.starts_with('/') && std::filesystem::is_regular_file(path, ignored)) {
        const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
        elf_ = elf_begin(file.get(), ELF_C_READ_MMAP, nullptr);
        elf_cntl(elf_, ELF_C_FDREAD);
    }
    std::size_t count = 0;
    if (elf_ == nullptr || elf_getphdrnum(elf_, &count) != 0) {
        return;
    }
    for (std::size_t index = 0; index < count; ++index) {
        if (GElf_Phdr segment; gelf_getphdr(elf_, static_cast<int>(index), &segment) != nullptr &&
                               segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
            segments_.push_back({segment.p_offset, segment.p_filesz, segment.p_vaddr});
        }
    }
    const void* buildId = nullptr;
    const auto length = std::max<ssize_t>(dwelf_elf_gnu_build_id(elf_, &buildId), 0);
    for (const unsigned char byte : std::span(static_cast<const unsigned char*>(buildId), length)) {
        definition_ += fmt::format("{:02x}", byte);
    }
    exceptionFrames_ = dwarf_getcfi_elf(elf_);
}

CodeModule::~CodeModule()
{
    dwarf_cfi_end(exceptionFrames_);
    dwarf_end(dwarf_.value_or(nullptr));
    elf_end(elf_);
}

std::uint64_t CodeModule::linkedAddress(std::uint64_t fileOffset) const
{
    for (const Segment& segment : segments_) {
        if (fileOffset - segment.offset < segment.bytes) {
            return segment.address + (fileOffset - segment.offset);
        }
    }
    return fileOffset;
}

std::unique_ptr<CodeModule::Rule> CodeModule::readRule(std::uint64_t address)
{
    Dwarf_Frame* frame = nullptr;
    if (dwarf_cfi_addrframe(exceptionFrames_, address, &frame) != 0) {
        // With -fno-asynchronous-unwind-tables the rules are among the debugging information.
        if (!dwarf_) {
            dwarf_ = elf_ != nullptr ? dwarf_begin_elf(elf_, DWARF_C_READ, nullptr) : nullptr;
        }
        if (dwarf_cfi_addrframe(dwarf_getcfi(*dwarf_), address, &frame) != 0) {
            return nullptr;
        }
    }
    const std::unique_ptr<Dwarf_Frame, void (*)(void*)> owner(frame, std::free);
    auto rule = std::make_unique<Rule>();
    dwarf_frame_info(frame, nullptr, nullptr, &rule->isSignalFrame);
    Dwarf_Op* steps = nullptr;
    std::size_t count = 0;
    if (dwarf_frame_cfa(frame, &steps, &count) == 0) {
        rule->frameAddress.assign(steps, steps + count);
    }
    for (std::size_t number = 0; number < wire::Registers().size(); ++number) {
        std::array<Dwarf_Op, 3> room{};
        if (dwarf_frame_register(frame, static_cast<int>(number), room.data(), &steps, &count) == 0 && count > 0) {
            rule->saved.emplace_back(number, std::vector(steps, steps + count));
        }
    }
    return rule;
}

CodeModule::Step CodeModule::stepOut(std::uint64_t address, ThreadState& state)
{
    if (rules_.size() >= mostCachedRules) {
        rules_.clear();
    }
    const auto [place, isNew] = rules_.try_emplace(address);
    if (isNew) {
        place->second = readRule(address);
    }
    const Rule* rule = place->second.get();
    const auto frameAddress = rule != nullptr ? evaluate(rule->frameAddress, state, 0) : std::nullopt;
    if (!frameAddress) {
        return rule != nullptr ? Step::PastCopy : Step::NoRule;
    }
    wire::Registers caller = state.registers;
    caller[ThreadState::stackPointer] = *frameAddress;
    caller[ThreadState::instructionPointer] = 0;
    for (const auto& [number, expression] : rule->saved) {
        auto value = evaluate(expression, state, *frameAddress);
        if (value && expression.back().atom != DW_OP_stack_value && expression.back().atom != DW_OP_regx) {
            value = state.wordAt(*value); // Fails for one that an epilogue has popped, which is then in its register.
        }
        if (!value && number == ThreadState::instructionPointer) {
            return Step::PastCopy;
        }
        caller.at(number) = value.value_or(caller.at(number));
    }
    if (caller[ThreadState::instructionPointer] == 0) {
        return Step::End;
    }
    state.registers = caller;
    return rule->isSignalFrame ? Step::ToInterrupted : Step::ToCaller;
}

} // namespace warpline
