// Gives moved code its own unwind and exception tables, so that throws, debuggers and samplers get through it.
#pragma once

#include "model/rewriting/relocator.h"

namespace warpline {

/// Returns where their index, .eh_frame_hdr, lies.
wire::Section<char> writeUnwindTables(Assembler& out, std::span<const MovedFunction> functions);

} // namespace warpline
