// The cache lines that one access touches over a box of trips, without going through the trips.
#pragma once

#include "model/prediction/caches/cache_model.h"

namespace warpline::prediction {

class StridedLines {
public:
    StridedLines(const Affine& address, const Box& box, std::int64_t lineBytes);

    [[nodiscard]] bool contains(std::int64_t line) const { return contains(line * lineBytes_, start_, count_); }

    /// Visits those that share a set with `line`, some more than once, while `visit` returns true.
    void forEachInSet(std::int64_t line, std::int64_t sets, std::int64_t& steps,
                      const std::function<bool(std::int64_t)>& visit);

private:
    struct Level {
        std::int64_t stride;
        std::int64_t trips;
    };

    [[nodiscard]] bool contains(std::int64_t lineStart, std::int64_t start, std::size_t levels) const;

    std::int64_t lineBytes_;
    std::int64_t start_;
    std::int64_t reach_ = 0;              ///< Every line from a piece's start to this far on is touched.
    std::array<Level, mostDepth> levels_; ///< That repeat the piece, by ascending stride.
    std::size_t count_ = 0;
};

} // namespace warpline::prediction
