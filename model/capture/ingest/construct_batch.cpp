#include "model/capture/ingest/construct_batch.h"

namespace warpline {
namespace {

constexpr std::size_t constructsPerFlush = 65536;

/// The barriers that end regions are half of all constructs, and each region's own row has that wait too.
constexpr Nanoseconds shortestKeptBarrierNs = 20'000;

static_assert(leadingDepth == wire::firstLeadingRow);

} // namespace

void ConstructBatch::add(const wire::Construct& record)
{
    Rows& rows = sites_[{record.name, record.stack, record.tid, record.depth}];
    if (rows.events == nullptr) {
        Catalogue& catalogue = destination_.catalogue;
        const RowId lane = catalogue.lane({.kind = EventKind::Construct,
                                           .process = process_,
                                           .thread = catalogue.thread(process_, record.tid, ""),
                                           .depth = record.depth});
        rows = {&lanes_[lane], lane, destination_.resolver.name(record.name),
                destination_.resolver.stack(record.stack)};
    }
    const Nanoseconds durationNs = std::clamp<Nanoseconds>(record.endNs, record.timeNs, INT64_MAX / 4) - record.timeNs;
    const ConstructEvent event{{.lane = rows.lane,
                                .startNs = destination_.sinceOrigin(record.timeNs),
                                .durationNs = durationNs,
                                .name = rows.name,
                                .stack = rows.stack},
                               std::clamp<Nanoseconds>(record.waitNs, 0, durationNs)};
    if (record.endsRegion != 0 && durationNs < shortestKeptBarrierNs) {
        destination_.events.count(event);
        return;
    }
    rows.events->push_back(event);
    if (++count_ >= constructsPerFlush) {
        flush();
    }
}

void ConstructBatch::flush()
{
    for (auto& [lane, events] : lanes_) {
        destination_.store(events);
    }
    sites_.clear();
    lanes_.clear();
    count_ = 0;
}

} // namespace warpline
