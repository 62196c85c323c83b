// Finds the line and the chain of inlined calls at an address in DWARF.
#pragma once

#include "model/symbols/source_frame.h"

#include <elfutils/libdw.h>
#include <map>
#include <vector>

namespace warpline {

class DwarfIndex {
public:
    explicit DwarfIndex(Dwarf* dwarf);

    /// Innermost first. Empty when no unit covers the address.
    std::vector<SourceFrame> framesAt(Dwarf_Addr address);

    /// The outermost. Null where there is none.
    Dwarf_Die* functionAt(Dwarf_Addr address);

    /// Several lines may share an address, and framesAt() gives the last.
    void moveToFirstLine(Dwarf_Addr address, SourceFrame& frame);

    struct Extent {
        Dwarf_Addr end;
        Dwarf_Die die;
    };
    using Extents = std::map<Dwarf_Addr, Extent>;

private:
    // Built from the units themselves, because Clang leaves out the .debug_aranges that libdw would search.
    Extents units_;
    std::map<Dwarf_CU*, Extents> functions_;
};

} // namespace warpline
