// The two changes that a hint asks of a model: another shape for a task, and another processor for an allocation.
#pragma once

#include "model/generator/chain.h"

namespace warpline::generator {

struct ModelChange {
    std::string summary;
    std::string text; ///< The whole model, in UTF-8.
    Shape shape;      ///< The new one, of a change of block.
};

/// `task` is a repeated part, a part within one, or an instance of either: by id, name or path. The tilers are paved
/// anew, so that the results stay the same.
Result<ModelChange> withBlock(const uml::Xmi& model, const std::string& task, std::int64_t block);

/// `task` may be an allocation too. `processor` is an id or a name, "host" or "device", or empty for the other of
/// these.
Result<ModelChange> withProcessor(const uml::Xmi& model, const std::string& task, const std::string& processor);

} // namespace warpline::generator
