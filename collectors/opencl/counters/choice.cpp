#include "collectors/opencl/counters/choice.h"

#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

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
    const auto [known, isNew] =
        immortal<Quotas>().try_emplace(mix(hashOf(kernel), build != nullptr ? build->textHash : 0));
    if (isNew) {
        known->second.isWanted = matchesCountedKernels(kernel);
    }
    return known->second;
}

} // namespace

bool isToBeCounted(const std::string& kernel, const Build* build)
{
    if (!capturing()) {
        return false;
    }
    const std::lock_guard lock(registryMutex());
    Quota& quota = quotaOf(kernel, build);
    return isCountedLaunch(++quota.launches) && quota.isWanted;
}

void takeBackLaunch(const std::string& kernel, const Build* build)
{
    const std::lock_guard lock(registryMutex());
    --quotaOf(kernel, build).launches;
}

void giveUpCounting(const std::string& kernel, const Build* build, std::string_view reason)
{
    noteUncounted(kernel, reason);
    const std::lock_guard lock(registryMutex());
    quotaOf(kernel, build).isWanted = false;
}

} // namespace warpline::collect::opencl
