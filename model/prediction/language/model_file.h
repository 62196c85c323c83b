// Gets a model's text: from its own file, or from C source through warpline-extract.
#pragma once

#include "model/prediction/language/model.h"

namespace warpline::prediction {

struct ModelFile {
    Path path;
    std::string function;
    std::vector<std::string> compilerFlags;

    [[nodiscard]] bool isSource() const;
    [[nodiscard]] bool isLua() const;

    /// The settings can decide the extents of the source's arrays.
    [[nodiscard]] Result<ModelText> read(const Settings& settings) const;
};

/// What the extraction had to assume, as sentences.
std::vector<std::string> assumptionsOf(const ModelText& model);

} // namespace warpline::prediction
