#include "model/uml/shape.h"

#include "model/core/text_file.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace warpline::uml {
namespace {

constexpr std::string_view openers = "{[(";
constexpr std::string_view closers = "}])";
constexpr std::string_view separators = ",; \t\r\n";

std::string_view withoutBrackets(std::string_view text)
{
    text = trimmed(text);
    const bool hasBrackets = text.size() > 1 && openers.find(text.front()) != std::string_view::npos &&
                             openers.find(text.front()) == closers.find(text.back());
    return hasBrackets ? text.substr(1, text.size() - 2) : text;
}

} // namespace

std::int64_t volumeOf(const Shape& shape)
{
    std::int64_t volume = 1;
    for (const std::int64_t side : shape) {
        volume = std::min(volume * side, largestCount + 1);
    }
    return volume;
}

std::optional<Shape> parseShape(std::string_view text)
{
    text = withoutBrackets(text);
    Shape shape;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        std::int64_t& number = shape.emplace_back();
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size() || number > largestCount ||
            number < -largestCount || shape.size() > mostDimensions) {
            return std::nullopt;
        }
        at += word.size();
    }
    return shape;
}

std::optional<Matrix> parseMatrix(std::string_view text)
{
    text = withoutBrackets(text);
    Matrix matrix;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(closers, at), text.size() - 1) + 1;
        const auto vector = parseShape(text.substr(at, end - at));
        if (!vector || matrix.size() == mostDimensions) {
            return std::nullopt;
        }
        matrix.push_back(*vector);
        at = end;
    }
    return matrix;
}

std::string toText(const Shape& shape)
{
    return fmt::format("{{{}}}", fmt::join(shape, ","));
}

std::string toText(const Matrix& matrix)
{
    std::string text;
    for (const Shape& vector : matrix) {
        text += (text.empty() ? "" : ",") + toText(vector);
    }
    return '{' + text + '}';
}

} // namespace warpline::uml
