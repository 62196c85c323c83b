#include "model/timeline/lane_items.h"

#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

constexpr int deepestLevel = 16;

class Descent {
public:
    Descent(Database& database, RowId lane, EventKind kind, TimeWindow window, Nanoseconds pixelNs)
        : database_(database), lane_(lane), window_(window), pixelNs_(pixelNs),
          eventsSql_(
              fmt::format("SELECT id, start_ns, duration_ns, name FROM {} WHERE id BETWEEN ? AND ?", tableOf(kind)))
    {}

    std::vector<Slice> collect()
    {
        visitChildren(unknown, deepestLevel);
        return std::move(found_);
    }

private:
    void visitChildren(RowId parent, std::int64_t belowLevel)
    {
        Query blocks =
            database_.query("SELECT id, level, first_event, count, last_start_ns - start_ns, slices FROM block "
                            "WHERE parent IS ? AND lane = ? AND level < ? AND start_ns <= ? AND end_ns >= ?",
                            parent, lane_, belowLevel, window_.toNs, window_.fromNs);
        while (blocks.next()) {
            const auto slices = blocks.array<Slice>(5);
            // A block of one event has no row to refine it, and its slice knows how far an unended event is drawn.
            if (blocks.integer(4) / slicesPerBlock < pixelNs_ && (blocks.integer(3) == 1 || pixelNs_ > 1)) {
                std::ranges::for_each(slices, [this](const Slice& slice) { keep(slice); });
            } else if (blocks.integer(1) > 0) {
                visitChildren(blocks.integer(0), blocks.integer(1));
            } else {
                visitEvents(blocks.integer(2), blocks.integer(3));
            }
        }
    }

    void visitEvents(RowId first, std::int64_t count)
    {
        for (Query events = database_.query(eventsSql_, first, first + count - 1); events.next();) {
            keep(sliceOfEvent(events.integer(0), events.integer(1), events.integer(1) + events.integer(2),
                              events.integer(3)));
        }
    }

    void keep(const Slice& slice)
    {
        if (slice.startNs <= window_.toNs && slice.endNs >= window_.fromNs) {
            found_.push_back(slice);
        }
    }

    Database& database_;
    RowId lane_;
    TimeWindow window_;
    Nanoseconds pixelNs_;
    std::string eventsSql_;
    std::vector<Slice> found_;
};

} // namespace

std::vector<Slice> laneItems(const Recording& recording, RowId lane, EventKind kind, TimeWindow window, int pixels)
{
    const Nanoseconds pixelNs = std::max<Nanoseconds>(window.lengthNs() / std::max(pixels, 1), 1);
    std::vector<Slice> slices = Descent(recording.database(), lane, kind, window, pixelNs).collect();
    std::ranges::sort(slices, {}, &Slice::startNs);

    // Pixels count from the origin and not from the window, so that panning does not change what is merged.
    std::vector<Slice> items;
    for (const Slice& slice : slices) {
        const bool isSmall = slice.endNs - slice.startNs < 2 * pixelNs;
        if (!items.empty() && isSmall && slice.startNs / pixelNs == items.back().startNs / pixelNs) {
            items.back().absorb(slice);
        } else {
            items.push_back(slice);
        }
    }
    return items;
}

} // namespace warpline
