#include "model/prediction/language/work.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace warpline::prediction {
namespace {

constexpr double mostPoints = 100'000;

void countWithin(const Work& work, Counters& counters, double times, double points,
                 const std::function<void(const Work&, double)>& add)
{
    const auto countBody = [&](double each, double pointsLeft) {
        for (const Work& inner : work.body) {
            countWithin(inner, counters, each, pointsLeft, add);
        }
    };
    if (work.kind != Work::Kind::Loop) {
        add(work, times);
        countBody(times * work.amount, points);
        return;
    }
    const Span span = work.tripsAt(counters);
    const auto trips = static_cast<double>(span.count());
    add(work, times * trips);
    const unsigned uneven = work.boundsMask >> work.depth;
    const double taken = std::min(
        trips, (uneven & 1U) != 0 ? std::max(std::floor(std::pow(points, 1.0 / std::popcount(uneven))), 2.0) : 1);
    for (std::int64_t point = 0; point < std::llround(taken); ++point) {
        counters.at(work.depth) =
            span.first + static_cast<std::int64_t>((static_cast<double>(point) + 0.5) * trips / taken);
        countBody(times * trips / taken, points / taken);
    }
}

} // namespace

std::int64_t Affine::at(const Counters& counters) const
{
    return std::inner_product(factors.begin(), factors.end(), counters.begin(), constant);
}

Span Affine::over(const Box& box) const
{
    Span span{constant, constant};
    for (std::size_t depth = 0; depth < mostDepth; ++depth) {
        span.first += factors[depth] * (factors[depth] > 0 ? box[depth].first : box[depth].last);
        span.last += factors[depth] * (factors[depth] > 0 ? box[depth].last : box[depth].first);
    }
    return span;
}

unsigned Affine::mask() const
{
    unsigned bits = 0;
    for (std::size_t depth = 0; depth < mostDepth; ++depth) {
        bits |= factors[depth] != 0 ? 1U << depth : 0;
    }
    return bits;
}

Span Work::tripsAt(const Counters& counters) const
{
    Span span{INT64_MIN, INT64_MAX};
    for (const Affine& first : firsts) {
        span.first = std::max(span.first, first.at(counters));
    }
    for (const Affine& last : lasts) {
        span.last = std::min(span.last, floorDivide(last.at(counters), step));
    }
    return span;
}

Span Work::tripsOver(const Box& box, bool& isExact) const
{
    Span widest{INT64_MIN, INT64_MAX};
    Span narrowest = widest;
    for (const Affine& first : firsts) {
        const Span span = first.over(box);
        widest.first = std::max(widest.first, span.first);
        narrowest.first = std::max(narrowest.first, span.last);
    }
    for (const Affine& last : lasts) {
        const Span span = last.over(box);
        widest.last = std::min(widest.last, floorDivide(span.last, step));
        narrowest.last = std::min(narrowest.last, floorDivide(span.first, step));
    }
    isExact = isExact && widest.first == narrowest.first && widest.last == narrowest.last;
    return widest;
}

void Work::close()
{
    for (const Work& inner : body) {
        boundsMask |= inner.boundsMask;
        for (const auto* bounds : {&inner.firsts, &inner.lasts}) {
            std::ranges::for_each(*bounds, [this](const Affine& bound) { boundsMask |= bound.mask(); });
        }
        usesMask |= inner.usesMask | inner.address.mask() | boundsMask;
    }
}

void countExecutions(const Work& root, const std::function<void(const Work&, double)>& add)
{
    Counters counters{};
    countWithin(root, counters, 1, mostPoints, add);
}

} // namespace warpline::prediction
