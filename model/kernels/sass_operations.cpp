#include "model/kernels/sass_operations.h"

#include <algorithm>
#include <charconv>

namespace warpline {
namespace {

using wire::Counter;

struct Operation {
    std::string_view opcode;
    Counter counter;
    std::int64_t each = 1;
};

constexpr auto operations = std::to_array<Operation>({
    {"FADD", Counter::FlopsSingle},     {"FADD32I", Counter::FlopsSingle},  {"FMUL", Counter::FlopsSingle},
    {"FMUL32I", Counter::FlopsSingle},  {"FFMA", Counter::FlopsSingle, 2},  {"FFMA32I", Counter::FlopsSingle, 2},
    {"FADD2", Counter::FlopsSingle, 2}, {"FMUL2", Counter::FlopsSingle, 2}, {"FFMA2", Counter::FlopsSingle, 4},
    {"DADD", Counter::FlopsDouble},     {"DMUL", Counter::FlopsDouble},     {"DFMA", Counter::FlopsDouble, 2},
    {"HADD2", Counter::FlopsHalf, 2},   {"HMUL2", Counter::FlopsHalf, 2},   {"HFMA2", Counter::FlopsHalf, 4},
    {"MUFU", Counter::MathCalls},       {"BAR", Counter::Barriers},         {"ATOM", Counter::Atomics},
    {"ATOMG", Counter::Atomics},        {"ATOMS", Counter::Atomics},        {"RED", Counter::Atomics},
    {"REDG", Counter::Atomics},         {"SUATOM", Counter::Atomics},       {"SURED", Counter::Atomics},
    {"TEX", Counter::ImageLoads},       {"TLD", Counter::ImageLoads},       {"TLD4", Counter::ImageLoads},
    {"TXD", Counter::ImageLoads},       {"SULD", Counter::ImageLoads},      {"SUST", Counter::ImageStores},
    {"IADD", Counter::IntegerOps},      {"IADD3", Counter::IntegerOps},     {"VIADD", Counter::IntegerOps},
    {"IMAD", Counter::IntegerOps},      {"IMNMX", Counter::IntegerOps},     {"VIMNMX", Counter::IntegerOps},
    {"IABS", Counter::IntegerOps},      {"ISETP", Counter::IntegerOps},     {"LEA", Counter::IntegerOps},
    {"LOP3", Counter::IntegerOps},      {"SHF", Counter::IntegerOps},       {"POPC", Counter::IntegerOps},
    {"IDP", Counter::IntegerOps},
});

/// The compiler also loads constants, moves and converts with arithmetic instructions.
bool isOnlyAMove(const SassInstruction& instruction)
{
    return instruction.hasModifier("MOV") || instruction.text.find("-RZ, RZ,") != std::string::npos ||
           (instruction.opcode() == "HADD2" && instruction.hasModifier("F32"));
}

std::int64_t bytesOf(const SassInstruction& instruction)
{
    for (const auto& [modifier, bytes] :
         {std::pair{"U8", 1}, {"S8", 1}, {"U16", 2}, {"S16", 2}, {"64", 8}, {"128", 16}, {"256", 32}}) {
        if (instruction.hasModifier(modifier)) {
            return bytes;
        }
    }
    return 4;
}

/// Of one warp. The shape is written 16816 or 884, or 64x256x16 where four warps share it.
std::int64_t matrixFlopsOf(const SassInstruction& instruction)
{
    const std::string_view mnemonic = instruction.mnemonic();
    std::string_view shape = mnemonic.substr(std::min(mnemonic.find_first_of("0123456789"), mnemonic.size()));
    shape = shape.substr(0, shape.find('.'));
    const auto next = [&shape](std::size_t digits) {
        std::int32_t side = 0;
        std::from_chars(shape.begin(), shape.begin() + std::min(digits, shape.size()), side);
        shape.remove_prefix(std::min(digits, shape.size()));
        shape.remove_prefix(shape.starts_with('x') ? 1 : 0);
        return std::int64_t{std::clamp(side, 0, 1024)};
    };
    const bool isSpelt = shape.find('x') != std::string_view::npos;
    const std::int64_t rows = next(isSpelt ? shape.find('x') : shape.starts_with("16") ? 2 : 1);
    const std::int64_t columns = next(isSpelt ? shape.find('x') : 1);
    return 2 * rows * columns * next(shape.size()) / (instruction.opcode().ends_with("GMMA") ? 4 : 1);
}

void addAccesses(wire::LineCounts& sum, const SassInstruction& instruction, const wire::InstructionCounts& counts)
{
    const auto add = [&](Counter counter, std::int64_t accesses, std::int64_t bytes) {
        sum[counter] += accesses;
        sum[static_cast<Counter>(static_cast<int>(counter) + 1)] += accesses * bytes;
    };
    const std::string_view opcode = instruction.opcode();
    const std::int64_t bytes = bytesOf(instruction);
    const std::int64_t elsewhere =
        std::max<std::int64_t>(counts.predicatedOn - counts.globalThreads - counts.sharedThreads, 0);
    if (opcode == "LDG" || opcode == "LDS" || opcode == "LDL" || opcode == "LD") {
        add(Counter::GlobalLoads, counts.globalThreads, bytes);
        add(Counter::LocalLoads, counts.sharedThreads, bytes);
        add(Counter::PrivateLoads, opcode == "LDL" || opcode == "LD" ? elsewhere : 0, bytes);
    } else if (opcode == "STG" || opcode == "STS" || opcode == "STL" || opcode == "ST") {
        add(Counter::GlobalStores, counts.globalThreads, bytes);
        add(Counter::LocalStores, counts.sharedThreads, bytes);
        add(Counter::PrivateStores, opcode == "STL" || opcode == "ST" ? elsewhere : 0, bytes);
    } else if (opcode == "LDGSTS") {
        add(Counter::GlobalLoads, counts.predicatedOn, bytes);
        add(Counter::LocalStores, counts.predicatedOn, bytes);
    } else if (opcode == "LDSM" || opcode == "STSM") {
        const std::int64_t matrices = instruction.hasModifier("4") ? 4 : instruction.hasModifier("2") ? 2 : 1;
        add(opcode == "LDSM" ? Counter::LocalLoads : Counter::LocalStores, counts.predicatedOn, 4 * matrices);
    } else if (opcode == "LDC" && instruction.text.find("c[0x3]") != std::string::npos) {
        add(Counter::ConstantLoads, counts.predicatedOn, bytes); // The other banks hold parameters and addresses.
    }
    if (sum[Counter::GlobalLoads] + sum[Counter::GlobalStores] > 0 && counts.sectors > 0) {
        sum[Counter::Sectors] = counts.sectors;
        sum[Counter::IdealSectors] = std::min(counts.idealSectors, counts.sectors);
    }
}

} // namespace

wire::LineCounts operationsOf(const SassInstruction& instruction, const wire::InstructionCounts& counts)
{
    wire::LineCounts sum{};
    const std::string_view opcode = instruction.opcode();
    if (const auto* known = std::ranges::find(operations, opcode, &Operation::opcode); known != operations.end()) {
        sum[known->counter] = isOnlyAMove(instruction) ? 0 : known->each * counts.predicatedOn;
    } else if (opcode == "HMMA" || opcode == "HGMMA" || opcode == "DMMA") {
        const Counter narrow = instruction.hasModifier("TF32") ? Counter::FlopsSingle : Counter::FlopsHalf;
        sum[opcode == "DMMA" ? Counter::FlopsDouble : narrow] = matrixFlopsOf(instruction) * (counts.predicatedOn / 32);
    } else {
        addAccesses(sum, instruction, counts);
    }
    return sum;
}

} // namespace warpline
