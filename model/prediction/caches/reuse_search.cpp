#include "model/prediction/caches/reuse_search.h"

#include "model/prediction/caches/strided_lines.h"

#include <algorithm>
#include <ranges>

namespace warpline::prediction {
namespace {

constexpr std::size_t fewLines = 32;

/// Past these, the box around a nest that is no rectangle is taken for it.
constexpr std::int64_t mostSplits = 1000;

} // namespace

bool ReuseSearch::misses(const Instance& instance, const CacheShape& cache)
{
    cache_ = cache;
    sets_ = cache.bytes / cache.ways / cache.lineBytes;
    luck_ = instance.luck;
    counters_ = instance.counters;
    line_ = instance.path.back().work->body[instance.path.back().child].address.at(counters_) / cache.lineBytes;
    splitsLeft_ = mostSplits;
    forget(0);
    Verdict verdict = Verdict::Open;
    for (auto turn = instance.path.rbegin(); turn != instance.path.rend() && verdict == Verdict::Open; ++turn) {
        const Work& work = *turn->work;
        verdict = scan(std::span(work.body).first(turn->child));
        if (work.kind == Work::Kind::Loop) {
            // Most lines were last used one trip ago.
            const std::int64_t first = work.tripsAt(counters_).first;
            const std::int64_t last = counters_.at(work.depth) - 1;
            verdict = verdict == Verdict::Open ? scanTrips(work, {std::max(first, last), last}) : verdict;
            verdict = verdict == Verdict::Open ? scanTrips(work, {first, last - 1}) : verdict;
        }
    }
    return (verdict == Verdict::Open && instance.isWarm ? scan(instance.path[0].work->body) : verdict) != Verdict::Hit;
}

ReuseSearch::Verdict ReuseSearch::scan(std::span<const Work> body)
{
    for (const Work& work : std::views::reverse(body)) {
        Verdict verdict = Verdict::Open;
        if (work.kind == Work::Kind::Access) {
            ++steps_;
            const std::int64_t line = work.address.at(counters_) / cache_.lineBytes;
            verdict = line == line_                                ? Verdict::Hit
                      : (line - line_) % sets_ == 0 && !meet(line) ? Verdict::Miss
                                                                   : verdict;
        } else if (work.kind == Work::Kind::Loop) {
            verdict = scanTrips(work, work.tripsAt(counters_));
        } else if (work.amount > luck_) {
            verdict = scan(work.body);
        }
        if (verdict != Verdict::Open) {
            return verdict;
        }
    }
    return Verdict::Open;
}

ReuseSearch::Verdict ReuseSearch::scanTrips(const Work& loop, Span trips)
{
    if (trips.count() == 0) {
        return Verdict::Open;
    }
    if (trips.count() == 1 || ((loop.usesMask >> loop.depth) & 1U) == 0) {
        counters_.at(loop.depth) = trips.last;
        return scan(loop.body);
    }
    Box box{};
    std::ranges::transform(counters_, box.begin(), [](std::int64_t counter) { return Span{counter, counter}; });
    box.at(loop.depth) = trips;
    const std::size_t before = met_.size();
    hasLine_ = false;
    isExact_ = true;
    std::ranges::for_each(loop.body, [&](const Work& inner) { gather(inner, box); });
    const bool isTrusted = isExact_ || --splitsLeft_ < 0;
    if (!hasLine_ && (isTrusted || met_.size() == before)) {
        return isFull() ? Verdict::Miss : Verdict::Open;
    }
    if (isTrusted && (!isFull() || splitsLeft_ < -mostSplits)) {
        return isFull() ? Verdict::Miss : Verdict::Hit;
    }
    forget(before);
    const std::int64_t middle = trips.first + (trips.count() / 2);
    const Verdict later = scanTrips(loop, {middle, trips.last});
    return later != Verdict::Open ? later : scanTrips(loop, {trips.first, middle - 1});
}

void ReuseSearch::gather(const Work& work, Box& box)
{
    if (work.kind == Work::Kind::Access) {
        steps_ += 4;
        StridedLines lines(work.address, box, cache_.lineBytes);
        hasLine_ = hasLine_ || lines.contains(line_);
        if (!isFull()) {
            lines.forEachInSet(line_, sets_, steps_, [this](std::int64_t line) { return line == line_ || meet(line); });
        }
        return;
    }
    if (work.kind == Work::Kind::Loop) {
        box.at(work.depth) = work.tripsOver(box, isExact_);
    }
    if (work.kind == Work::Kind::Loop ? box.at(work.depth).count() > 0 : work.amount > luck_) {
        std::ranges::for_each(work.body, [&](const Work& inner) { gather(inner, box); });
    }
}

/// Returns whether the set has room for the line that is looked for.
bool ReuseSearch::meet(std::int64_t line)
{
    ++steps_;
    const std::span few = std::span(met_).first(std::min(met_.size(), fewLines));
    if (std::ranges::find(few, line) == few.end() && (met_.size() < fewLines || manyMet_.insert(line).second)) {
        met_.push_back(line);
    }
    return !isFull();
}

void ReuseSearch::forget(std::size_t kept)
{
    for (std::size_t index = std::max(kept, fewLines); index < met_.size(); ++index) {
        manyMet_.erase(met_[index]);
    }
    met_.resize(kept);
}

} // namespace warpline::prediction
