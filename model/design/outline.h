// Makes up the design of a program that brought none, from its modules, its ranges and its call stacks.
#pragma once

#include "model/design/range_tree.h"
#include "model/design/trace_map.h"
#include "model/recording/recording.h"

namespace warpline {

/// Each function adds the element that it returns, with its ancestors, unless they are there.
class Outline {
public:
    Outline(const Recording& recording, TraceMap& map) : recording_(recording), map_(map) {}

    /// The PyTorch module, loss or optimiser that a call stack is in, or none.
    ElementIndex ofScope(RowId stack);

    ElementIndex ofRange(const RangeTree& tree, std::size_t range);

    /// A file, a function and a line.
    ElementIndex ofCode(ElementIndex parent, RowId stack);

    /// With the PyTorch operator between the two, where the stack has one.
    ElementIndex ofKernel(ElementIndex parent, RowId name, RowId stack);

    ElementIndex unattributed();

private:
    ElementIndex child(ElementIndex parent, Element element, std::string_view key);
    ElementIndex scope(RowId id);

    const Recording& recording_;
    TraceMap& map_;
    std::unordered_map<RowId, ElementIndex> scopes_;
    std::map<std::tuple<ElementIndex, RowId, RowId>, ElementIndex> rangesByName_;
    ElementList ranges_;
};

/// The id that warpline_element_push() gave a range, by the range's stack. Empty for any other.
std::string elementIdOf(Database& database, RowId stack);

} // namespace warpline
