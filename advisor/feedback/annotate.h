// Writes a recording's measures and advice into its UML model, as comments on the elements that they are about.
#pragma once

#include "advisor/engine.h"
#include "model/uml/xmi.h"

namespace warpline {

struct Annotation {
    std::string bytes; ///< The model's file, with Warpline's earlier comments replaced and nothing else changed.
    std::size_t measures = 0;
    std::size_t hints = 0;
    std::vector<std::string> warnings;
};

Result<Annotation> annotate(const Recording& recording, const uml::Xmi& model, const AdviceOptions& options);

} // namespace warpline
