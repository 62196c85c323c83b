#include "model/memory/trace.h"

#include "collectors/wire/nest.h"
#include "collectors/wire/probe_block.h"

#include <cstring>
#include <optional>
#include <zstd.h>

namespace warpline {
namespace {

using wire::Token;
using wire::Word;

// A tuple is turned into these three numbers before anything else, since most of its values are other instructions'.
constexpr std::size_t nextAt = 0;
constexpr std::size_t strideAt = 1;
constexpr std::size_t tripsAt = 2;
constexpr std::size_t leafSize = 3;

struct Node {
    std::vector<Node> body; ///< Empty for a tuple.
    std::size_t bodySize = 0;

    [[nodiscard]] std::size_t size() const { return body.empty() ? leafSize : 1 + (2 * bodySize); }
    [[nodiscard]] std::size_t storedSize(std::size_t width) const
    {
        std::size_t sum = 0;
        for (const Node& child : body) {
            sum += child.storedSize(width);
        }
        return body.empty() ? width : 1 + (2 * sum);
    }
};

std::optional<Node> parse(Word& shape)
{
    const auto token = static_cast<Token>(std::exchange(shape, shape >> 2U) & 3U);
    Node node;
    while (token == Token::Open && static_cast<Token>(shape & 3U) != Token::Close) {
        auto child = parse(shape);
        if (!child) {
            return std::nullopt;
        }
        node.bodySize += node.body.emplace_back(std::move(*child)).size();
    }
    shape >>= token == Token::Open ? 2U : 0U;
    return token == Token::Tuple || !node.body.empty() ? std::optional(node) : std::nullopt;
}

/// A difference of numbers takes no constant.
void project(const AddressTrace& trace, const Node& node, const Word*& stored, bool isDifference,
             std::vector<Word>& numbers)
{
    if (node.body.empty()) {
        for (const TupleSum* sum : {&trace.form.next, &trace.form.stride}) {
            Word& value = numbers.emplace_back(isDifference ? 0 : sum->constant);
            for (std::size_t term = 0; term < sum->factors.size(); ++term) {
                value += sum->factors[term] * stored[sum->positions[term] % trace.width];
            }
        }
        const auto progress = static_cast<std::int64_t>(stored[trace.width - 1]);
        numbers.push_back(trace.form.step > 0 ? static_cast<Word>(progress / trace.form.step) : isDifference ? 0 : 1);
        stored += trace.width;
        return;
    }
    numbers.push_back(*stored++);
    for (const bool isStep : {isDifference, true}) {
        for (const Node& child : node.body) {
            project(trace, child, stored, isStep, numbers);
        }
    }
}

template <typename Visit>
bool forEachTerm(const AddressTrace& trace, const Visit& visit)
{
    std::vector<Word> numbers;
    for (auto rest = trace.terms; !rest.empty();) {
        wire::TermHead head{};
        std::memcpy(&head, rest.data(), std::min(sizeof(head), rest.size_bytes()));
        Word shape = head.shape;
        const auto node = shape != 0 ? parse(shape) : Node();
        if (!node || trace.width == 0 || wire::termHeadWords + head.numbers > rest.size() ||
            head.numbers % node->storedSize(trace.width) != 0) {
            return false;
        }
        const Word* stored = rest.data() + wire::termHeadWords;
        rest = rest.subspan(wire::termHeadWords + head.numbers);
        while (stored < rest.data()) {
            numbers.clear();
            project(trace, *node, stored, false, numbers);
            if (!visit(*node, numbers.data(), head)) {
                return false;
            }
        }
    }
    return true;
}

/// Gives `visit` the numbers of each iteration of a loop's body.
template <typename Visit>
bool unroll(const Node& loop, const Word* numbers, const Visit& visit)
{
    std::vector<Word> now(numbers + 1, numbers + 1 + loop.bodySize);
    for (Word trip = 0; trip < *numbers; ++trip) {
        if (!visit(now.data())) {
            return false;
        }
        std::transform(now.begin(), now.end(), numbers + 1 + loop.bodySize, now.begin(), std::plus());
    }
    return *numbers > 0;
}

Word startOf(const Word* leaf)
{
    return leaf[nextAt] - (leaf[strideAt] * leaf[tripsAt]);
}

bool expand(const Node& node, const Word* numbers, const std::function<bool(Word)>& visit)
{
    if (node.body.empty()) {
        for (Word trip = 0; trip < numbers[tripsAt]; ++trip) {
            if (!visit(startOf(numbers) + (trip * numbers[strideAt]))) {
                return false;
            }
        }
        return numbers[tripsAt] > 0;
    }
    return unroll(node, numbers, [&](const Word* now) {
        return std::ranges::all_of(
            node.body, [&](const Node& child) { return expand(child, std::exchange(now, now + child.size()), visit); });
    });
}

/// Whether these differences of a loop's body only move its accesses.
bool onlyShifts(const Node& loop, const Word* differences)
{
    return std::ranges::all_of(loop.body, [&differences](const Node& child) {
        const Word* own = std::exchange(differences, differences + child.size());
        const auto isZero = [](Word word) { return word == 0; };
        return child.body.empty() ? own[strideAt] == 0 && own[tripsAt] == 0
                                  : *own == 0 && onlyShifts(child, own + 1) &&
                                        std::all_of(own + 1 + child.bodySize, differences, isZero);
    });
}

class BoxWalk {
public:
    BoxWalk(const AddressTrace& trace, const std::function<bool(const AccessBox&)>& visit)
        : trace_(trace), visit_(visit)
    {}

    /// `offset` is the node's place in its term's numbers, and so in each outer loop's differences.
    bool walk(const Node& node, const Word* numbers, std::size_t offset, const wire::TermHead& head)
    {
        if (node.body.empty()) {
            for (std::size_t level = 0; level < levels_.size(); ++level) {
                const Word* moves = differences_[level].first + (offset - differences_[level].second);
                levels_[level].stride = static_cast<std::int64_t>(moves[nextAt] - (numbers[strideAt] * moves[tripsAt]));
            }
            const std::size_t depth = levels_.size();
            levels_.insert(levels_.end(), trace_.form.step != 0 ? 1 : 0,
                           {static_cast<std::int64_t>(numbers[strideAt]), numbers[tripsAt]});
            const bool goesOn = visit_({startOf(numbers), levels_, head.firstInterval, head.lastInterval});
            levels_.resize(depth);
            return goesOn;
        }
        const Word* differences = numbers + 1 + node.bodySize;
        const bool isRectangular = onlyShifts(node, differences);
        levels_.push_back({0, *numbers, !isRectangular});
        differences_.emplace_back(differences, offset + 1);
        const auto walkBody = [&](const Word* now) {
            std::size_t inner = 0;
            return std::ranges::all_of(node.body, [&](const Node& child) {
                const std::size_t place = std::exchange(inner, inner + child.size());
                return walk(child, now + place, offset + 1 + place, head);
            });
        };
        const bool goesOn = isRectangular ? walkBody(numbers + 1) : unroll(node, numbers, walkBody);
        levels_.pop_back();
        differences_.pop_back();
        return goesOn;
    }

private:
    const AddressTrace& trace_;
    const std::function<bool(const AccessBox&)>& visit_;
    std::vector<Level> levels_;
    std::vector<std::pair<const Word*, std::size_t>> differences_; ///< Of each level, with its body's offset.
};

} // namespace

std::uint64_t AccessBox::accesses() const
{
    std::uint64_t product = 1;
    for (const Level& level : levels) {
        product *= level.isUnrolled ? 1 : level.trips;
    }
    return product;
}

bool AddressTrace::forEachAddress(const std::function<bool(std::uint64_t)>& visit) const
{
    return forEachTerm(*this, [&visit](const Node& node, const Word* numbers, const wire::TermHead&) {
        return expand(node, numbers, visit);
    });
}

bool AddressTrace::forEachBox(const std::function<bool(const AccessBox&)>& visit) const
{
    BoxWalk boxes(*this, visit);
    return forEachTerm(*this, [&boxes](const Node& node, const Word* numbers, const wire::TermHead& head) {
        return boxes.walk(node, numbers, 0, head);
    });
}

std::string packTerms(std::span<const std::uint64_t> terms)
{
    std::string packed(ZSTD_compressBound(terms.size_bytes()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), terms.data(), terms.size_bytes(), 1));
    return packed;
}

std::vector<std::uint64_t> unpackTerms(std::string_view packed)
{
    const auto bytes = ZSTD_getFrameContentSize(packed.data(), packed.size());
    std::vector<std::uint64_t> terms(bytes <= 2ULL * wire::mostLogBytes ? bytes / sizeof(Word) : 0);
    const std::size_t size = terms.size() * sizeof(Word);
    terms.resize(ZSTD_decompress(terms.data(), size, packed.data(), packed.size()) == size ? terms.size() : 0);
    return terms;
}

} // namespace warpline
