// Turns the tilers between a task's port and its array into C expressions.
#pragma once

#include "model/generator/chain.h"

namespace warpline::generator {

struct Address {
    std::string offset;
    std::string isInside; ///< Empty where nothing is dropped.
};

/// In terms of `wl_item`, the number of the task's repetition, and for a pattern its indices `wl_0`, `wl_1`…
Address addressOf(const uml::Xmi& xmi, const Instance& task, const uml::Port& port);

} // namespace warpline::generator
