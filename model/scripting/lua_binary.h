// Lets a script walk a binary: its functions, loops, blocks, instructions and operands.
#pragma once

#include "model/binary/binary.h"
#include "model/scripting/lua_sandbox.h"

namespace warpline {

struct CodeNode {
    // NOLINTNEXTLINE(performance-enum-size): a node's bytes are its key, so it has no padding
    enum class Kind : std::int32_t { Binary, Function, Loop, Block, Instruction };

    Binary* binary;
    std::size_t number = 0; ///< The function's.
    Kind kind = Kind::Binary;
    Ordinal index = none;

    [[nodiscard]] const Function& function() const { return binary->function(number); }
    [[nodiscard]] CodeNode part(Kind partKind, Ordinal partIndex = none) const
    {
        return {binary, number, partKind, partIndex};
    }
    [[nodiscard]] Address address() const;

    /// The loop that it is or lies in, or `none`.
    [[nodiscard]] Ordinal loop() const;
    [[nodiscard]] SourceFrame source() const;
};

/// The same node is the same object, so scripts can use nodes as keys. The binary must outlive the state.
void pushNode(lua_State* lua, const CodeNode& node);

} // namespace warpline
