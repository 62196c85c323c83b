// The program's ranges as they nest, to find the one in which a call was made.
#pragma once

#include "model/recording/database.h"

#include <map>

namespace warpline {

class RangeTree {
public:
    static constexpr std::size_t none = SIZE_MAX;

    struct Range {
        RowId id;
        RowId name;
        RowId stack;
        Nanoseconds startNs;
        Nanoseconds endNs; ///< INT64_MAX for one that never ended.
        std::size_t parent = none;
    };

    /// Of the recording's first `mostRanges`, those that `isWanted` by their name and stack.
    RangeTree(Database& database, std::int64_t mostRanges, const std::function<bool(RowId, RowId)>& isWanted);

    [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
    [[nodiscard]] bool isCut() const { return isCut_; }

    /// The innermost that was open on the thread of a lane, or else in its process.
    [[nodiscard]] std::size_t at(RowId lane, Nanoseconds timeNs) const;

private:
    /// A process and a thread, which is 0 for the ranges that any thread may end.
    using Owner = std::pair<RowId, RowId>;

    [[nodiscard]] std::size_t within(Owner owner, Nanoseconds timeNs) const;

    std::vector<Range> ranges_; ///< By owner, and then by start.
    std::map<Owner, std::pair<std::size_t, std::size_t>> stretches_;
    std::unordered_map<RowId, Owner> owners_;
    bool isCut_ = false;
};

} // namespace warpline
