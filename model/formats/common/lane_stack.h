// Gives each event of a track a row, so that what nests lies below its parent and nothing hides anything.
#pragma once

#include "model/formats/common/context_writer.h"

#include <algorithm>

namespace warpline::formats {

class LaneStack {
public:
    struct Open {
        Nanoseconds endNs;
        std::size_t row;
        Context context;
    };

    /// Of what is open at this time, which never goes back.
    Context contextAt(Nanoseconds timeNs)
    {
        while (!open_.empty() && open_.back().endNs <= timeNs) {
            open_.pop_back();
        }
        return open_.empty() ? Context() : open_.back().context;
    }

    Open& place(Nanoseconds startNs, Nanoseconds endNs)
    {
        const Context outer = contextAt(startNs);
        std::size_t row = !open_.empty() && endNs <= open_.back().endNs ? open_.back().row + 1 : 0;
        while (row < ends_.size() && ends_[row] > startNs) {
            ++row;
        }
        if (row >= mostRows) {
            row = static_cast<std::size_t>(std::ranges::min_element(ends_) - ends_.begin());
        }
        ends_.resize(std::max(ends_.size(), row + 1), INT64_MIN);
        lanes_.resize(ends_.size());
        ends_[row] = std::max(ends_[row], endNs);
        return open_.emplace_back(Open{endNs, row, outer});
    }

    /// 0 until the caller has set it.
    RowId& lane(std::size_t row) { return lanes_[row]; }

private:
    static constexpr std::size_t mostRows = 1024;

    std::vector<Open> open_;
    std::vector<Nanoseconds> ends_;
    std::vector<RowId> lanes_;
};

} // namespace warpline::formats
