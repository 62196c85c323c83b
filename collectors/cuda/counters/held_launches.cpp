#include "collectors/cuda/counters/held_launches.h"

#include "collectors/runtime/counted_launches.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <utility>

namespace warpline::collect::cuda {
namespace {

struct Held {
    std::string kernel;
    bool isSerial = false;
    bool isMeasured = false;
    std::optional<wire::Measurements> found = wire::Measurements();
    std::optional<wire::Launch> record;
    std::vector<wire::LaunchArgument> arguments;

    void writeOut()
    {
        const auto tail = std::as_bytes(std::span(arguments));
        if (const auto launch = std::exchange(record, {}); launch && found) {
            write(wire::MeasuredLaunch{.work = launch->work, .shape = launch->shape, .found = *found}, tail);
        } else if (launch) {
            write(*launch, tail);
        }
    }
};

/// An entry stays, since a record of the collector's own may still follow.
struct HeldLaunches {
    std::mutex mutex;
    std::unordered_map<std::uint32_t, Held> byCorrelation;
};

std::atomic<bool> holdsAny;

/// Calls `use` with the launch's entry, and is false where it has none.
template <typename Use>
bool withHeld(std::uint32_t correlation, const Use& use)
{
    if (!holdsAny.load(std::memory_order_relaxed)) {
        return false;
    }
    auto& all = immortal<HeldLaunches>();
    const std::lock_guard lock(all.mutex);
    const auto found = all.byCorrelation.find(correlation);
    return found != all.byCorrelation.end() && use(found->second);
}

} // namespace

void holdLaunch(std::uint32_t correlation, std::string kernel, bool isSerial)
{
    auto& all = immortal<HeldLaunches>();
    const std::lock_guard lock(all.mutex);
    all.byCorrelation[correlation] = {std::move(kernel), isSerial};
    holdsAny = true;
}

bool isCollectorsOwn(std::uint32_t correlation, const char* kernel, bool isSerial)
{
    return withHeld(correlation, [&](const Held& held) {
        return held.isSerial != isSerial || (!isSerial && (kernel == nullptr || held.kernel != kernel));
    });
}

bool deliverRecord(std::uint32_t correlation, const wire::Launch& record,
                   const std::vector<wire::LaunchArgument>& arguments)
{
    return withHeld(correlation, [&](Held& held) {
        held.record = record;
        held.arguments = arguments;
        if (held.isMeasured) {
            held.writeOut();
        }
        return true;
    });
}

void deliverMeasurements(std::uint32_t correlation, const std::optional<wire::Measurements>& found)
{
    withHeld(correlation, [&](Held& held) {
        held.found = found;
        held.isMeasured = true;
        held.writeOut();
        return true;
    });
}

void releaseHeldLaunches()
{
    auto& all = immortal<HeldLaunches>();
    const std::lock_guard lock(all.mutex);
    for (auto& [correlation, held] : all.byCorrelation) {
        if (!held.isMeasured && held.isSerial) {
            noteUncounted(held.kernel, "The program did not wait for it before it ended.");
        }
        held.writeOut();
    }
}

} // namespace warpline::collect::cuda
