// Tells which nn.Module or optimiser the calling thread is in, from the `self` of its Python frames.
#pragma once

#include "collectors/wire/records.h"

#include <string>

namespace warpline::collect::pytorch {

/// One level of a model. Equal scopes are one object, which is never freed.
struct Scope {
    const Scope* parent;
    std::string name;    ///< A module's is its path from the root, as named_modules() gives it, and a root's its class.
    std::string content; ///< As the wire has it.
    wire::Id id;
};

const Scope* scopeFor(const Scope* parent, std::string_view type, const std::string& name, std::string_view detail);

/// Null outside any.
const Scope* currentScope();

} // namespace warpline::collect::pytorch
