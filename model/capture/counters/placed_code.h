// The machine code of the measured CUDA functions, each instruction on a line of a file in the recording.
#pragma once

#include "model/capture/ingest/destination.h"
#include "model/kernels/sass_lines.h"

#include <set>

namespace warpline {

struct PlacedFunction {
    RowId name = 0;
    SassFunction code; ///< Empty where there is a problem.
    std::vector<SassLine> lines;
    bool hasSource = false; ///< Else its file is its own listing, with a line for each instruction.
    std::string problem;

    /// Of the last instruction at or before it.
    [[nodiscard]] std::size_t indexOf(std::int64_t offset) const;
};

class PlacedCode {
public:
    PlacedCode(Destination& destination, const std::set<wire::Id>& functions);

    [[nodiscard]] const PlacedFunction& of(wire::Id function) const { return functions_.at(function); }

    /// Whether the statement that the condition on this line guards is a return.
    bool returnsAt(SassLine place);

private:
    void place(PlacedFunction& function);
    RowId fileOf(const std::string& path);

    Destination& destination_;
    std::map<wire::Id, PlacedFunction> functions_;
    std::map<std::string, RowId> files_;
    std::map<SassLine, bool> returns_;
};

} // namespace warpline
