#include "model/capture/probes/streams.h"

#include "collectors/wire/streams.h"

#include <list>

namespace warpline {

std::map<Slot, Stream> finishStreams(ThreadBlock& block)
{
    wire::ProbeBlock& head = block.head();
    std::map<Slot, Stream> streams;
    std::map<Slot, wire::Nest*> nests;
    const auto write = [&streams](Slot slot, std::span<const wire::Word> terms) {
        streams[slot].terms.insert(streams[slot].terms.end(), terms.begin(), terms.end());
        return true;
    };
    for (const auto& [kind, slot, words] : block.log()) {
        auto* nest = reinterpret_cast<wire::Nest*>(words.data());
        if (kind == wire::Logged::Terms) {
            write(slot, words);
        } else if (kind == wire::Logged::Stream && words.size() >= wire::Nest::wordsFor(1) &&
                   words.size() == wire::Nest::wordsFor(nest->width())) {
            nests[slot] = nest;
        }
    }
    // A thread that died while it compressed may have left any one stream torn, so only what was written out counts.
    const bool isTorn =
        head.isDraining != 0 || !std::ranges::all_of(nests, [](const auto& one) { return one.second->isSound(); });
    std::list<std::vector<wire::Word>> late;
    if (!isTorn) {
        wire::drainRecords(
            head,
            [&](Slot slot, std::uint32_t width) {
                wire::Nest*& nest = nests[slot];
                if (nest == nullptr) {
                    nest = reinterpret_cast<wire::Nest*>(late.emplace_back(wire::Nest::wordsFor(width)).data());
                    nest->start(width, head.traceLimitWords);
                }
                return nest;
            },
            write);
    }
    head.lostRecords += isTorn ? 1 : 0;
    for (const auto& [slot, nest] : nests) {
        const auto sink = [&write, slot](std::span<const wire::Word> terms) { return write(slot, terms); };
        if (!isTorn) {
            nest->finish(sink);
        }
        Stream& stream = streams[slot];
        stream = {std::move(stream.terms), nest->width(), nest->pushed(), nest->isCut() || isTorn};
    }
    return streams;
}

} // namespace warpline
