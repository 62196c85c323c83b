// The vectors and matrices of MARTE's repetitive structures, and how they are written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warpline::uml {

/// Of any number in a shape or a tiler, and of any array or repetition space. Sums of their products fit 64 bits.
inline constexpr std::int64_t largestCount = 2'000'000'000;
inline constexpr std::size_t mostDimensions = 16;

/// The first dimension varies fastest.
using Shape = std::vector<std::int64_t>;

/// One vector of the array's rank for each dimension of the repetition space, or of the pattern.
using Matrix = std::vector<Shape>;

/// It stops growing just past `largestCount`.
std::int64_t volumeOf(const Shape& shape);

/// "{16,48481}" and "{{1},{16}}", with any kind of brackets. A lone number is a vector, and a vector is a matrix of
/// one.
std::optional<Shape> parseShape(std::string_view text);
std::optional<Matrix> parseMatrix(std::string_view text);

std::string toText(const Shape& shape);
std::string toText(const Matrix& matrix);

} // namespace warpline::uml
