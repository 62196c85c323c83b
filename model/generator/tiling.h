// A tiler with its three shapes. Element d of repetition r's pattern is the array's element
// (origin + paving · r + fitting · d) modulo the array's shape.
#pragma once

#include "model/uml/shape.h"

namespace warpline::generator {

using uml::Matrix;
using uml::Shape;

struct Tiling {
    Shape array;
    Shape repetition;
    Shape pattern;
    Shape origin;
    Matrix paving;
    Matrix fitting;
    bool isOutput = false;

    /// An output with more tiles than the array holds. What lies outside is dropped, and does not wrap around.
    [[nodiscard]] bool clips() const;
};

/// Fills in what may be left out. Returns how the tiler disagrees with the shapes, or nothing.
std::optional<std::string> complete(Tiling& tiling);

/// For a complete output: how it fails to write each element exactly once, or nothing.
std::optional<std::string> coverageFault(const Tiling& tiling);

} // namespace warpline::generator
