#include "model/design/range_tree.h"

#include <algorithm>
#include <ranges>

namespace warpline {

RangeTree::RangeTree(Database& database, std::int64_t mostRanges, const std::function<bool(RowId, RowId)>& isWanted)
{
    constexpr std::int64_t depthOfMarks = -1;
    std::unordered_map<RowId, std::int64_t> depths;
    for (Query lanes = database.query("SELECT id, process, thread, depth FROM lane WHERE kind <= ?", EventKind::Call);
         lanes.next();) {
        depths[lanes.integer(0)] = lanes.integer(3);
        owners_[lanes.integer(0)] = {lanes.integer(1), lanes.integer(3) < depthOfMarks ? 0 : lanes.integer(2)};
    }
    std::map<Owner, std::vector<std::pair<std::int64_t, Range>>> byOwner;
    for (Query rows =
             database.query("SELECT id, lane, start_ns, duration_ns, name, stack FROM span WHERE id <= ?", mostRanges);
         rows.next();) {
        const std::int64_t depth = depths[rows.integer(1)];
        if (depth != depthOfMarks && isWanted(rows.integer(4), rows.integer(5))) {
            byOwner[owners_[rows.integer(1)]].emplace_back(
                std::abs(depth), Range{rows.integer(0), rows.integer(4), rows.integer(5), rows.integer(2),
                                       rows.isNull(3) ? INT64_MAX : rows.integer(2) + rows.integer(3)});
        }
    }
    isCut_ = database.integer("SELECT max(id) FROM span") > mostRanges;

    for (auto& [owner, own] : byOwner) {
        std::ranges::sort(own, {}, [](const auto& one) { return std::pair(one.second.startNs, one.first); });
        const std::size_t first = ranges_.size();
        std::vector<std::size_t> open;
        for (Range& range : std::views::values(own)) {
            while (!open.empty() && ranges_[open.back()].endNs < range.endNs) {
                open.pop_back();
            }
            // The ranges of the whole process sort first, and so are all there.
            range.parent = !open.empty()       ? open.back()
                           : owner.second != 0 ? within({owner.first, 0}, range.startNs)
                                               : none;
            open.push_back(ranges_.size());
            ranges_.push_back(range);
        }
        stretches_[owner] = {first, ranges_.size()};
        own = {};
    }
}

std::size_t RangeTree::within(Owner owner, Nanoseconds timeNs) const
{
    const auto stretch = stretches_.find(owner);
    if (stretch == stretches_.end()) {
        return none;
    }
    const auto [first, end] = stretch->second;
    const auto own = std::span(ranges_).subspan(first, end - first);
    const auto started =
        static_cast<std::size_t>(std::ranges::upper_bound(own, timeNs, {}, &Range::startNs) - own.begin());
    std::size_t index = started > 0 ? first + started - 1 : none;
    while (index != none && index >= first && ranges_[index].endNs < timeNs) {
        index = ranges_[index].parent;
    }
    return index != none && index >= first ? index : none;
}

std::size_t RangeTree::at(RowId lane, Nanoseconds timeNs) const
{
    const auto owner = owners_.find(lane);
    if (owner == owners_.end()) {
        return none;
    }
    const std::size_t own = within(owner->second, timeNs);
    return own != none ? own : within({owner->second.first, 0}, timeNs);
}

} // namespace warpline
