#include "model/analysis/run_digest.h"

#include "model/analysis/call_tree.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/launch_groups.h"
#include "model/design/design.h"
#include "model/design/stored_map.h"
#include "model/recording/range_query.h"

#include <algorithm>
#include <regex>
#include <set>

namespace warpline {
namespace {

constexpr std::int64_t batchesOfARun = 10;
using Kind = DigestItem::Kind;

void addEvents(RunDigest& digest, const Recording& recording, EventKind events, Kind kind)
{
    std::unordered_map<RowId, DigestItem*> items;
    const Totals totals = totalsIn(recording.database(), events, {});
    for (const auto& [key, total] : totals.entries()) {
        DigestItem*& item = items[key.name];
        item = item != nullptr ? item : &digest.items[{kind, recording.name(key.name)}];
        item->name = key.name;
        item->count += total.count;
        item->isTimed = item->isTimed || total.timed > 0;
        item->time.total += static_cast<double>(total.totalNs);
        const auto* bytes = std::get_if<std::int64_t>(&item->bytes);
        item->bytes = total.bytes > 0 ? Cell(total.bytes + (bytes != nullptr ? *bytes : 0)) : item->bytes;
    }
    std::unordered_map<RowId, std::int64_t> seen;
    forEachRowIn(recording.database(), events, {}, {}, [&](const EventRow& row) {
        DigestItem& item = *items.at(row.name);
        const std::int64_t batches = std::min(item.count, batchesOfARun);
        item.time.batches.resize(batches);
        item.time.batches.at(seen[row.name]++ * batches / item.count) +=
            static_cast<double>(std::max<Nanoseconds>(row.timedNs(), 0));
    });
}

void addShapes(RunDigest& digest, const Recording& recording)
{
    auto devices = recordedDevices(recording);
    std::set<RowId> described;
    std::set<std::string> names;
    for (const LaunchGroup& group : launchGroups(recording)) {
        const Device& device = devices[group.device];
        digest.ranOnCpu = digest.ranOnCpu || device.isCpu();
        names.insert(device.name);
        if (described.insert(group.name).second && group.hasBlock) {
            DigestItem& item = digest.items[{Kind::Kernel, recording.name(group.name)}];
            const Extent grid = group.grid();
            item.block = std::vector(group.config.block.begin(), group.config.block.end());
            item.grid = std::vector(grid.begin(), grid.end());
            item.occupancy = device.hasOccupancy() && group.config.registers > 0
                                 ? Cell(occupancyOf(device, group.config.resources()).ratio)
                                 : Cell();
        }
    }
    for (const std::string& name : names) {
        digest.devices.append(digest.devices.empty() ? "" : ", ").append(name);
    }
}

/// By names and not ids, which a generator may draw anew each time.
void addElements(RunDigest& digest, const Recording& recording)
{
    const Design design = designOf(recording);
    for (const DesignWork& work : design.work) {
        if (work.kind != EventKind::Launch) {
            continue;
        }
        std::set<std::string> names;
        for (const ElementIndex element : design.map.withAncestors(design.map.takersOf(work.elements, "time"))) {
            names.insert(design.map[element].type == "Unattributed" ? ""
                                                                    : withoutGeneratedParts(design.map[element].name));
        }
        std::string& own = digest.items[{Kind::Kernel, recording.name(work.name)}].element;
        for (const bool isFirst = own.empty(); const std::string& name : names) {
            own.append(isFirst && !names.contains("") ? name + '\n' : "");
        }
    }
}

} // namespace

RunDigest digestOf(const Recording& recording)
{
    RunDigest digest{.isComplete = recording.facts().complete};
    addEvents(digest, recording, EventKind::Launch, Kind::Kernel);
    if (digest.items.empty()) {
        digest.ranOnCpu = true;
        // Fewer samples vary by more than any two runs do.
        constexpr Nanoseconds leastSampledNs = 50'000'000;
        const CallTree tree = callTreeOf(recording);
        std::map<std::string, Nanoseconds> sampledNs;
        for (const CallPath& path : tree.paths) {
            sampledNs[path.title] += path.isFunction ? path.whole.selfNs : 0;
        }
        tree.forEach([&](const CallPath& path, std::size_t) {
            if (const std::string& name = path.title;
                path.kind <= WalkedKind::Call && (!path.isFunction || path.whole.selfNs > 0) &&
                (!path.isAside || path.kind != WalkedKind::Call) && !isProfilersOwn(name)) {
                DigestItem& item = digest.items[{
                    Kind::Function, path.isFunction && sampledNs[name] < leastSampledNs ? "(rarely sampled)" : name}];
                item.isTimed = true;
                item.count += std::max<std::int64_t>(path.whole.visits, 0);
                item.time.total += static_cast<double>(std::max<Nanoseconds>(path.whole.selfNs, 0));
            }
        });
    } else if (storedTraceMap(recording)) {
        addElements(digest, recording);
    }
    addShapes(digest, recording);
    addEvents(digest, recording, EventKind::Transfer, Kind::Transfer);
    return digest;
}

std::string withoutGeneratedParts(const std::string& name)
{
    constexpr std::size_t longestSearched = 2000; // The regular expressions recurse on each character.
    static const std::array patterns{
        std::regex(R"(_(?=[\w-]{0,21}[0-9])(?=[\w-]{0,21}[A-Z])[\w-]{22}$)"),   // Eclipse's ids.
        std::regex(R"(_[0-9a-f]{8}([_-][0-9a-f]{4}){3}[_-][0-9a-f]{12})"),      // UUIDs.
        std::regex(R"(_(?=[0-9a-f]{0,63}[0-9])[0-9a-f]{6,64}(?![0-9A-Za-z]))"), // Hashes.
        std::regex(R"(_l?[0-9]{1,9}(?=(_gpu(__red)?)?$))")};                    // Lines and running numbers.
    std::string plain = name;
    for (const std::regex& pattern : patterns) {
        plain = plain.size() <= longestSearched ? std::regex_replace(plain, pattern, "") : plain;
    }
    return plain;
}

} // namespace warpline
