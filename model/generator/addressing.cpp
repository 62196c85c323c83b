#include "model/generator/addressing.h"

#include <fmt/format.h>
#include <ranges>

namespace warpline::generator {
namespace {

constexpr std::size_t longestExpression = 100'000;

/// An expression that can stand as a factor, and the bounds of its value.
struct Index {
    std::string text = "0";
    std::int64_t low = 0;
    std::int64_t high = 0;
};

class Sum {
public:
    explicit Sum(std::int64_t constant = 0) : constant_(constant) {}

    void add(std::int64_t factor, const Index& index)
    {
        if (index.low == index.high) {
            constant_ += factor * index.low;
        } else if (factor != 0) {
            terms_.emplace_back(factor, index);
        }
    }

    [[nodiscard]] Index index() const
    {
        Index sum{"", constant_, constant_};
        std::int64_t magnitude = std::abs(constant_);
        for (const auto& [factor, index] : terms_) {
            sum.low += std::min(factor * index.low, factor * index.high);
            sum.high += std::max(factor * index.low, factor * index.high);
            magnitude += std::abs(factor) * index.high;
        }
        const bool isWide = magnitude > INT32_MAX;
        for (const auto& [factor, index] : terms_) {
            sum.text += factor < 0 ? (sum.text.empty() ? "-" : " - ") : sum.text.empty() ? "" : " + ";
            sum.text += std::abs(factor) == 1 && !isWide
                            ? index.text
                            : fmt::format("{}{} * {}", std::abs(factor), isWide ? "L" : "", index.text);
        }
        if (terms_.empty()) {
            return {std::to_string(constant_), constant_, constant_};
        }
        sum.text += constant_ != 0 ? fmt::format(" {} {}", constant_ < 0 ? '-' : '+', std::abs(constant_)) : "";
        sum.text = sum.text == terms_[0].second.text ? sum.text : '(' + sum.text + ')';
        return sum;
    }

private:
    std::int64_t constant_;
    std::vector<std::pair<std::int64_t, Index>> terms_;
};

/// One dimension of the repetition space, as a digit of the item's number.
Index digit(std::int64_t divisor, std::int64_t count, std::int64_t items)
{
    std::string text = "wl_item";
    text += divisor > 1 ? fmt::format(" / {}", divisor) : "";
    text += divisor * count < items ? fmt::format(" % {}", count) : "";
    return {text == "wl_item" ? text : '(' + text + ')', 0, count - 1};
}

/// Dimensions that continue one another along the axis become one digit, which saves dividing.
void addPaving(Sum& sum, const Instance& task, const View::Stage& stage, std::size_t axis)
{
    const Tiling& tiling = stage.tiling;
    std::int64_t divisor = task.items / stage.repeated->items;
    for (std::size_t first = 0; first < tiling.repetition.size();) {
        const std::int64_t step = tiling.paving[first][axis];
        std::int64_t count = tiling.repetition[first];
        for (++first; first < tiling.repetition.size() && tiling.paving[first][axis] == step * count; ++first) {
            count *= tiling.repetition[first];
        }
        sum.add(step, digit(divisor, count, task.items));
        divisor *= count;
    }
}

Index wrapped(const Index& index, std::int64_t side)
{
    if (index.low == index.high || side == 1) {
        const std::int64_t value = ((index.low % side) + side) % side;
        return {std::to_string(value), value, value};
    }
    if (index.low >= 0) {
        return index.high < side ? index : Index{fmt::format("({} % {})", index.text, side), 0, side - 1};
    }
    const std::int64_t lift = (side - 1 - index.low) / side * side;
    return {fmt::format("(({} + {}{}) % {})", index.text, lift, index.high + lift > INT32_MAX ? "L" : "", side), 0,
            side - 1};
}

} // namespace

Address addressOf(const uml::Xmi& xmi, const Instance& task, const uml::Port& port)
{
    const View& view = task.views.at(&port);
    std::vector<Index> indices;
    for (const std::int64_t side : port.shape) {
        indices.push_back({fmt::format("(wl_{})", indices.size()), 0, side - 1});
    }
    std::vector<std::string> conditions;
    for (const auto& stage : std::views::reverse(view.stages)) {
        const Tiling& tiling = stage.tiling;
        indices.resize(tiling.pattern.size()); // Single values of any rank may be joined.
        std::vector<Index> outer;
        for (const std::int64_t side : tiling.array) {
            Sum sum(tiling.origin[outer.size()]);
            addPaving(sum, task, stage, outer.size());
            for (std::size_t inner = 0; inner < indices.size(); ++inner) {
                sum.add(tiling.fitting[inner][outer.size()], indices[inner]);
            }
            const Index index = sum.index();
            if (index.text.size() > longestExpression) {
                xmi.fail(*stage.connector->node, "has a Tiler around too many others to be written as code");
            }
            conditions.insert(conditions.end(), tiling.clips() && index.low < 0 ? 1 : 0, index.text + " >= 0");
            conditions.insert(conditions.end(), tiling.clips() && index.high >= side ? 1 : 0,
                              fmt::format("{} < {}", index.text, side));
            outer.push_back(tiling.clips() ? Index{index.text, 0, side - 1} : wrapped(index, side));
        }
        indices = std::move(outer);
    }
    const Array& array = *view.array;
    indices.resize(array.port->shape.size());
    Sum offset;
    std::int64_t stride = 1;
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
        offset.add(stride, indices[axis]);
        stride *= array.port->shape[axis];
    }
    offset.add(stride, digit(task.items / array.copies, array.copies, task.items));
    return {offset.index().text, fmt::format("{}", fmt::join(conditions, " && "))};
}

} // namespace warpline::generator
