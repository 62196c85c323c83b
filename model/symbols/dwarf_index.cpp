#include "model/symbols/dwarf_index.h"

#include "model/core/files.h"
#include "model/symbols/demangle.h"

#include <dwarf.h>

namespace warpline {
namespace {

void addExtents(DwarfIndex::Extents& extents, Dwarf_Die die)
{
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t offset = 0; (offset = dwarf_ranges(&die, offset, &base, &start, &end)) > 0;) {
        if (start != 0 && start < end) { // Code that the linker discarded is left at 0.
            extents.insert({start, {end, die}});
        }
    }
}

Dwarf_Die* find(DwarfIndex::Extents& extents, Dwarf_Addr address)
{
    const auto next = extents.upper_bound(address);
    return next != extents.begin() && address < std::prev(next)->second.end ? &std::prev(next)->second.die : nullptr;
}

template <typename Visit>
void forChildren(Dwarf_Die& parent, const Visit& visit)
{
    Dwarf_Die child;
    for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        visit(child);
    }
}

/// Functions may be anywhere: a lambda's is inside a class inside a block of another function.
void addFunctions(DwarfIndex::Extents& extents, Dwarf_Die& scope)
{
    forChildren(scope, [&extents](Dwarf_Die& child) {
        const int tag = dwarf_tag(&child);
        if (tag == DW_TAG_subprogram) {
            addExtents(extents, child);
        }
        if (tag != DW_TAG_inlined_subroutine) {
            addFunctions(extents, child);
        }
    });
}

/// Outermost first.
void addInlinedCalls(std::vector<Dwarf_Die>& chain, Dwarf_Die scope, Dwarf_Addr address)
{
    forChildren(scope, [&](Dwarf_Die& child) {
        const int tag = dwarf_tag(&child);
        if ((tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block) && dwarf_haspc(&child, address) > 0) {
            if (tag == DW_TAG_inlined_subroutine) {
                chain.push_back(child);
            }
            addInlinedCalls(chain, child, address);
        }
    });
}

const char* textOf(Dwarf_Die& die, unsigned attribute)
{
    Dwarf_Attribute found;
    return dwarf_formstring(dwarf_attr_integrate(&die, attribute, &found));
}

Dwarf_Word numberOf(Dwarf_Die& die, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(&die, attribute, &found), &value);
    return value;
}

std::string functionName(Dwarf_Die& die)
{
    for (const unsigned attribute : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name}) {
        if (const char* name = textOf(die, attribute)) {
            return demangle(name);
        }
    }
    return {};
}

std::string fullPath(Dwarf_Die& unit, const char* file)
{
    const char* folder = textOf(unit, DW_AT_comp_dir);
    return file != nullptr ? (Path(folder != nullptr ? folder : "") / file).lexically_normal().string() : "";
}

} // namespace

DwarfIndex::DwarfIndex(Dwarf* dwarf)
{
    Dwarf_Die die;
    for (Dwarf_CU* unit = nullptr; dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
        addExtents(units_, die);
    }
}

void DwarfIndex::moveToFirstLine(Dwarf_Addr address, SourceFrame& frame)
{
    Dwarf_Die* unit = find(units_, address);
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    if (unit == nullptr || dwarf_getsrclines(unit, &lines, &count) != 0) {
        return;
    }
    for (std::size_t index = 0; index < count; ++index) {
        Dwarf_Line* line = dwarf_onesrcline(lines, index);
        Dwarf_Addr at = 0;
        bool endsSequence = false;
        if (dwarf_lineaddr(line, &at) == 0 && at == address && dwarf_lineendsequence(line, &endsSequence) == 0 &&
            !endsSequence) {
            frame.file = fullPath(*unit, dwarf_linesrc(line, nullptr, nullptr));
            dwarf_lineno(line, &frame.line);
            // The last row of the function before may have this address too, but is no statement.
            if (bool isStatement = false; dwarf_linebeginstatement(line, &isStatement) == 0 && isStatement) {
                return;
            }
        }
    }
}

Dwarf_Die* DwarfIndex::functionAt(Dwarf_Addr address)
{
    Dwarf_Die* unit = find(units_, address);
    if (unit == nullptr) {
        return nullptr;
    }
    const auto [functions, isNew] = functions_.try_emplace(unit->cu);
    if (isNew) {
        // With -gsplit-dwarf the unit is a skeleton, and its functions are in a .dwo file.
        std::uint8_t type = 0;
        Dwarf_Die split{};
        dwarf_cu_info(unit->cu, nullptr, &type, nullptr, &split, nullptr, nullptr, nullptr);
        addFunctions(functions->second, type == DW_UT_skeleton && split.cu != nullptr ? split : *unit);
    }
    return find(functions->second, address);
}

std::vector<SourceFrame> DwarfIndex::framesAt(Dwarf_Addr address)
{
    Dwarf_Die* unit = find(units_, address);
    if (unit == nullptr) {
        return {};
    }
    std::vector<Dwarf_Die> chain;
    if (const Dwarf_Die* function = functionAt(address)) {
        chain.push_back(*function);
        addInlinedCalls(chain, *function, address);
    }

    SourceFrame frame;
    if (Dwarf_Line* line = dwarf_getsrc_die(unit, address)) {
        frame.file = fullPath(*unit, dwarf_linesrc(line, nullptr, nullptr));
        dwarf_lineno(line, &frame.line);
    }
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(unit, &files, nullptr);
    std::vector<SourceFrame> frames;
    for (; chain.size() > 1; chain.pop_back()) {
        frame.function = functionName(chain.back());
        frame.inlined = true;
        frames.push_back(frame);
        frame = {.file =
                     fullPath(*unit, dwarf_filesrc(files, numberOf(chain.back(), DW_AT_call_file), nullptr, nullptr)),
                 .line = static_cast<int>(numberOf(chain.back(), DW_AT_call_line))};
    }
    frame.function = chain.empty() ? "" : functionName(chain.back());
    frames.push_back(frame);
    return frames;
}

} // namespace warpline
