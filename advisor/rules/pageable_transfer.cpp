// Copies go through pageable memory, which the driver must stage, often enough for pinning it to pay.
#include "advisor/rules/rules.h"

#include <set>

namespace warpline::rules {
namespace {

// Rates are in bytes a nanosecond, which is GB/s.
constexpr double usableShareOfLink = 0.8;
constexpr double assumedLinkRate = 15.75; // PCIe 3.0 × 16
constexpr double assumedPageableRate = 8;
constexpr double pinningRate = 3;
constexpr double copiesThatPinningCosts = 3; // At least: a host that copies slowly also pins slowly.
constexpr std::int64_t smallestCopyBytes = 65536;

double pinnedRateOf(const Evidence& evidence, std::int64_t device)
{
    LineTotal pinned;
    for (const Work& work : evidence.schedule().work) {
        if (work.device == device && !work.isPageable && work.hostAddress != unknown &&
            work.bytes >= 16 * smallestCopyBytes) {
            pinned.add(work, work.durationNs());
        }
    }
    const double link = evidence.device(device).hostLinkGbPerS;
    return pinned.timeNs > 0 && !evidence.isOnOtherDevice()
               ? static_cast<double>(pinned.bytes) / static_cast<double>(pinned.timeNs)
               : usableShareOfLink * (link > 0 ? link : assumedLinkRate);
}

struct Pageable {
    LineTotal total;
    std::set<std::int64_t> addresses;
    std::int64_t distinctBytes = 0;
};

} // namespace

std::vector<Advice> pageableTransfer(const Evidence& evidence)
{
    std::map<std::tuple<Site, std::int64_t>, Pageable> sites;
    for (const Copy& copy : evidence.copies()) {
        const Work& work = *copy.work;
        if (work.isPageable && work.bytes >= smallestCopyBytes && evidence.device(work.device).sharesHostMemory == 0) {
            Pageable& site = sites[{evidence.siteOf(work.call.stack), work.device}];
            site.total.add(work, work.durationNs());
            site.distinctBytes += site.addresses.insert(work.hostAddress).second ? work.bytes : 0;
        }
    }
    std::vector<Advice> found;
    std::map<std::int64_t, double> pinnedRates;
    for (const auto& [key, site] : sites) {
        const auto& [total, addresses, distinctBytes] = site;
        const std::int64_t device = total.first->device;
        const double pinnedRate =
            pinnedRates.contains(device) ? pinnedRates[device] : pinnedRates[device] = pinnedRateOf(evidence, device);
        const Nanoseconds nowNs = evidence.isOnOtherDevice()
                                      ? scaled(total.bytes, 1 / std::min(assumedPageableRate, pinnedRate / 2))
                                      : total.timeNs;
        const double distinctShare = static_cast<double>(distinctBytes) / static_cast<double>(total.bytes);
        const Nanoseconds pinningNs =
            std::max(scaled(distinctBytes, 1 / pinningRate), scaled(nowNs, distinctShare * copiesThatPinningCosts));
        const Nanoseconds pinnedNs = scaled(total.bytes, 1 / pinnedRate) + pinningNs;
        const double ratio = static_cast<double>(pinnedNs) / static_cast<double>(nowNs);
        if (ratio < worthwhileRatio && evidence.matters(scaled(total.timeNs, 1 - ratio), worthwhileShare)) {
            Advice& advice = found.emplace_back(evidence.about(*total.first));
            advice.gainNs = scaled(total.timeNs, 1 - ratio);
            advice.change = {{"pageable-transfer.pin", "Pin the host memory of this copy."},
                             {"pageable-transfer.how",
                              "Allocate it once with cudaMallocHost, or map a CL_MEM_ALLOC_HOST_PTR buffer."}};
            advice.evidence = {
                {"pageable-transfer.rate",
                 "Copies through pageable memory: {0}, with {1}, at {2}/s. Pinned memory would reach about {3}/s.",
                 {formatCount(total.count), formatBytes(total.bytes),
                  formatBytes(scaled(total.bytes, 1e9 / static_cast<double>(nowNs))),
                  formatBytes(scaled(1'000'000'000, pinnedRate))}}};
        }
    }
    return found;
}

} // namespace warpline::rules
