// Finds where a function's variables are on the stack, from DWARF and the registers at one of its instructions.
#include "model/symbols/dwarf_index.h"
#include "model/symbols/module_symbols.h"

#include <algorithm>
#include <cstdlib>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <optional>

namespace warpline {
namespace {

using Location = std::optional<std::uint64_t>;

struct FrameState {
    Dwarf_Addr address;
    std::uint64_t stackPointer;
    std::uint64_t framePointer;
    Location frameAddress;
    Location base;

    /// Compilers give what lies in a frame as one operation.
    [[nodiscard]] Location valueOf(const Dwarf_Op& step) const
    {
        const auto relative = [](Location from, std::uint64_t offset) {
            return from ? Location(*from + offset) : std::nullopt;
        };
        const auto content = [this](std::uint64_t number) {
            return number == 6 ? Location(framePointer) : number == 7 ? Location(stackPointer) : std::nullopt;
        };
        return step.atom == DW_OP_fbreg   ? relative(base, step.number)
               : step.atom == DW_OP_bregx ? relative(content(step.number), step.number2)
               : step.atom >= DW_OP_breg0 && step.atom <= DW_OP_breg31
                   ? relative(content(step.atom - DW_OP_breg0), step.number)
               : step.atom >= DW_OP_reg0 && step.atom <= DW_OP_reg31 ? content(step.atom - DW_OP_reg0)
               : step.atom == DW_OP_call_frame_cfa                   ? frameAddress
                                                                     : std::nullopt;
    }

    [[nodiscard]] Location locate(Dwarf_Die& die, unsigned attribute) const
    {
        Dwarf_Attribute found;
        Dwarf_Op* steps = nullptr;
        std::size_t count = 0;
        const bool isSimple =
            dwarf_getlocation_addr(dwarf_attr(&die, attribute, &found), address, &steps, &count, 1) == 1 && count == 1;
        const bool isInRegister = isSimple && steps->atom >= DW_OP_reg0 && steps->atom <= DW_OP_reg31;
        return isSimple && (attribute == DW_AT_frame_base || !isInRegister) ? valueOf(*steps) : std::nullopt;
    }
};

void addVariables(std::vector<FrameVariable>& variables, Dwarf_Die& scope, const FrameState& frame)
{
    std::vector<FrameVariable> inner;
    Dwarf_Die child;
    for (int status = dwarf_child(&scope, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        if ((tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine) &&
            dwarf_haspc(&child, frame.address) > 0) {
            addVariables(inner, child, frame);
        }
        Dwarf_Attribute attribute;
        Dwarf_Die type;
        Dwarf_Word bytes = 0;
        const Location start = tag == DW_TAG_variable || tag == DW_TAG_formal_parameter
                                   ? frame.locate(child, DW_AT_location)
                                   : std::nullopt;
        if (start && dwarf_diename(&child) != nullptr &&
            dwarf_formref_die(dwarf_attr_integrate(&child, DW_AT_type, &attribute), &type) != nullptr &&
            dwarf_aggregate_size(&type, &bytes) == 0) {
            variables.push_back({dwarf_diename(&child), *start, bytes});
        }
    }
    // A compiler gives the place of a variable that is not in use to one of an inner scope.
    std::erase_if(variables, [&inner](const FrameVariable& outer) {
        return std::ranges::any_of(inner, [&outer](const FrameVariable& one) {
            return one.start < outer.start + outer.bytes && outer.start < one.start + one.bytes;
        });
    });
    std::ranges::move(inner, std::back_inserter(variables));
}

} // namespace

std::vector<FrameVariable> ModuleSymbols::variablesAt(std::uint64_t address, std::uint64_t stackPointer,
                                                      std::uint64_t framePointer)
{
    std::vector<FrameVariable> variables;
    Dwarf_Die* function = dwarf_ ? dwarf_->functionAt(address - dwarfBias_) : nullptr;
    if (function == nullptr) {
        return variables;
    }
    FrameState frame{address - dwarfBias_, stackPointer, framePointer};
    Dwarf_Addr bias = 0;
    Dwarf_CFI* table = dwfl_module_eh_cfi(module_, &bias);
    Dwarf_Frame* rules = nullptr;
    Dwarf_Op* steps = nullptr;
    if (std::size_t count = 0; dwarf_cfi_addrframe(table, address - bias, &rules) == 0 &&
                               dwarf_frame_cfa(rules, &steps, &count) == 0 && count == 1) {
        frame.frameAddress = frame.valueOf(*steps);
    }
    std::free(rules);
    frame.base = frame.locate(*function, DW_AT_frame_base);
    addVariables(variables, *function, frame);
    return variables;
}

} // namespace warpline
