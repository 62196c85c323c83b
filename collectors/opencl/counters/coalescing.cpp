#include "collectors/opencl/counters/coalescing.h"

#include <algorithm>
#include <map>

namespace warpline::collect::opencl {
namespace {

struct Logged {
    std::uint32_t key;
    std::uint32_t lane;
    std::uint32_t position; ///< In its work-item's log.
    std::uint32_t address;

    auto operator<=>(const Logged&) const = default;
};

using Strides = std::map<std::int64_t, std::int64_t>;

void addRequest(Coalescing& sums, Strides& strides, std::span<const Logged> request, std::int64_t bytes)
{
    std::vector<std::int64_t> addresses;
    for (std::size_t index = 0; index < request.size(); ++index) {
        addresses.push_back(request[index].address);
        if (const std::int64_t lanes = index > 0 ? request[index].lane - request[index - 1].lane : 0; lanes > 0) {
            ++strides[static_cast<std::int32_t>(request[index].address - request[index - 1].address) / lanes];
        }
    }
    std::ranges::sort(addresses);
    std::int64_t needed = 0;
    for (std::int64_t end = 0, lastSector = -1; const std::int64_t address : addresses) {
        const std::int64_t sector = (address + bytes - 1) / wire::sectorBytes;
        sums.sectors += sector - std::max(lastSector, (address / wire::sectorBytes) - 1);
        needed += address + bytes - std::max(end, address);
        end = address + bytes;
        lastSector = sector;
    }
    sums.accesses += std::ssize(request);
    sums.idealSectors += (needed + wire::sectorBytes - 1) / wire::sectorBytes;
}

} // namespace

Coalescing coalescingOf(const wire::TwinPlan& plan, std::size_t access, std::uint32_t warpWidth,
                        std::span<const std::uint32_t> log)
{
    Coalescing sums;
    Strides strides;
    std::vector<Logged> logged;
    for (std::size_t warp = 0; warp < plan.shape.loggedWarps; ++warp) {
        logged.clear();
        bool isCut = false;
        for (std::uint32_t lane = 0; lane < warpWidth; ++lane) {
            const auto own = log.subspan((((warp * warpWidth) + lane) * plan.accesses.size() + access) * wire::logWords,
                                         wire::logWords);
            isCut = isCut || own[0] > wire::loggedAccesses;
            for (std::uint32_t position = 0; position < std::min(own[0], wire::loggedAccesses); ++position) {
                logged.push_back({own[2 + (2 * position)], lane, position, own[3 + (2 * position)]});
            }
        }
        std::ranges::sort(logged);
        for (auto first = logged.begin(); first != logged.end();) {
            const auto end =
                std::find_if(first, logged.end(), [first](const Logged& one) { return one.key != first->key; });
            // A request that is late in one log may be past the end of another, and would look smaller than it was.
            if (!isCut ||
                std::all_of(first, end, [](const Logged& one) { return one.position <= wire::loggedAccesses / 2; })) {
                addRequest(sums, strides, {first, end}, plan.accesses[access].bytes);
            }
            first = end;
        }
    }
    std::int64_t pairs = 0;
    for (const auto& [stride, count] : strides) {
        pairs += count;
    }
    for (const auto& [stride, count] : strides) {
        sums.strideBytes = 2 * count > pairs ? stride : sums.strideBytes;
    }
    return sums;
}

} // namespace warpline::collect::opencl
