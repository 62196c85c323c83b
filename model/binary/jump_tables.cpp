// Finds where indirect jumps may go, by reading every address that the function mentions as if it were a table.
//
// A target that is missed costs counts and not correctness: the jump is translated at run time, and counts a loss.
#include "model/binary/survey.h"

#include <algorithm>
#include <cstring>

namespace warpline {
namespace {

constexpr std::size_t longestTable = 65536;

std::optional<Address> addressIn(const Instruction& instruction, const ElfFile& file)
{
    const MemoryOperand& memory = instruction.memory;
    if (memory.base == wire::moduleBias) {
        return instruction.operation == Operation::LoadAddress ? std::optional<Address>(memory.displacement)
                                                               : std::nullopt;
    }
    const auto value = static_cast<Address>(memory.kind == MemoryOperand::Kind::Plain && memory.base == noRegister
                                                ? memory.displacement
                                                : instruction.immediate);
    return !file.isPositionIndependent && file.extent.contains(value) ? std::optional(value) : std::nullopt;
}

/// Of distances from its start, or of addresses.
std::vector<Address> tableAt(Address start, Address end, bool isRelative, const Function& function, const ElfFile& file)
{
    std::vector<Address> targets;
    const std::size_t size = isRelative ? 4 : 8;
    for (Address place = start; place < end && place - start < longestTable * size; place += size) {
        const ByteSpan bytes = file.bytesAt(place);
        if (bytes.size() < size) {
            break;
        }
        std::int32_t distance = 0;
        std::memcpy(&distance, bytes.data(), sizeof(distance));
        const Address target = isRelative ? start + distance : file.pointerAt(place).value_or(0);
        // Cases that cannot occur lead to the end of the code.
        const bool isUnused =
            std::ranges::any_of(function.parts, [target](const CodePart& part) { return part.range.end == target; });
        if (function.instructionAt(target) != none && target != function.entry()) {
            targets.push_back(target);
        } else if (!isUnused) {
            break;
        }
    }
    return targets;
}

/// Follows the jump's registers backwards in the order of the code, to the first mention of a table.
const JumpTable* tableOf(Ordinal jump, const Function& function, const std::map<Ordinal, JumpTable>& mentions)
{
    RegisterSet wanted = function.instructions[jump].reads & generalRegisters;
    bool isInBlock = true;
    for (Ordinal index = jump; index >= 0; --index) {
        const Instruction& instruction = function.instructions[index];
        isInBlock = isInBlock && (index == jump || !instruction.endsBlock());
        if (index != jump && (instruction.changes & wanted) == 0) {
            continue;
        }
        if (const auto mention = mentions.find(index); mention != mentions.end()) {
            return &mention->second;
        }
        // Further up the order says little, so only a register that is set to a table counts.
        wanted = isInBlock ? (wanted & ~instruction.overwrites) | (instruction.reads & generalRegisters) : wanted;
        wanted &= ~setOf(wire::rsp);
    }
    return nullptr;
}

} // namespace

void findJumpTables(Function& function, const ElfFile& file, const Survey& survey)
{
    const auto isJump = [](const Instruction& one) { return one.flow == ControlFlow::IndirectJump; };
    if (std::ranges::none_of(function.instructions, isJump)) {
        return;
    }
    std::map<Ordinal, Address> addresses;
    std::set<Address> starts{~Address{0}};
    for (Ordinal index = 0; const Instruction& instruction : function.instructions) {
        if (const auto address = addressIn(instruction, file)) {
            addresses[index] = *address;
            starts.insert(*address);
        }
        ++index;
    }
    std::map<Ordinal, JumpTable> mentions;
    std::set<Address> all;
    for (const auto& [index, address] : addresses) {
        if (function.instructionAt(address) != none && address != function.entry()) {
            all.insert(address);
            continue;
        }
        const Address end = std::min(*starts.upper_bound(address), survey.nextReferenceAfter(address));
        auto targets = tableAt(address, end, false, function, file);
        targets = targets.empty() ? tableAt(address, end, true, function, file) : targets;
        if (!targets.empty()) {
            all.insert(targets.begin(), targets.end());
            mentions[index] = {address, std::move(targets)};
        }
    }
    function.indirectTargets.assign(all.begin(), all.end());
    for (Ordinal index = 0; const Instruction& instruction : function.instructions) {
        const bool isImport = instruction.memory.base == wire::moduleBias;
        if (const JumpTable* table = isJump(instruction) && !isImport ? tableOf(index, function, mentions) : nullptr) {
            function.jumpTables[index] = *table;
        }
        ++index;
    }
}

} // namespace warpline
