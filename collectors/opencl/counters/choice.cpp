#include "collectors/opencl/counters/choice.h"

#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <regex>

namespace warpline::collect::opencl {
namespace {

struct Quota {
    std::int64_t launches = 0;
    bool isWanted;
};
using Quotas = std::unordered_map<std::uint64_t, Quota>;

/// The caller holds registryMutex().
Quota& quotaOf(const std::string& kernel, const Build* build)
{
    static const auto* const pattern = new std::regex(control().countedKernels.data());
    const auto [known, isNew] =
        immortal<Quotas>().try_emplace(mix(hashOf(kernel), build != nullptr ? build->textHash : 0));
    if (isNew) {
        known->second.isWanted = std::regex_search(kernel, *pattern);
    }
    return known->second;
}

} // namespace

bool countsKernels()
{
    return control().countedLaunches != 0;
}

bool isToBeCounted(const std::string& kernel, const Build* build)
{
    if (!capturing()) {
        return false;
    }
    const std::lock_guard lock(registryMutex());
    Quota& quota = quotaOf(kernel, build);
    const std::int64_t number = ++quota.launches;
    const std::int64_t first = control().countedLaunches;
    // Spread out, they leave launches between them to be timed, and see more of a solver than its start.
    return quota.isWanted && (first > 0 ? number <= first : number == 1 || number == 4 || number == 16);
}

void takeBackLaunch(const std::string& kernel, const Build* build)
{
    const std::lock_guard lock(registryMutex());
    --quotaOf(kernel, build).launches;
}

void giveUpCounting(const std::string& kernel, const Build* build, std::string_view reason)
{
    write(wire::UncountedKernel{.name = intern(kernel), .reason = intern(reason)});
    const std::lock_guard lock(registryMutex());
    quotaOf(kernel, build).isWanted = false;
}

} // namespace warpline::collect::opencl
