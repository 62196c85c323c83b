#include "collectors/opencl/backlog.h"

#include "collectors/opencl/counters/counted_run.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"
#include "collectors/runtime/ticker.h"

#include <pthread.h>

namespace warpline::collect::opencl {
namespace {

using namespace std::chrono_literals;
using Listed = std::vector<std::shared_ptr<Backlog>>;

constexpr std::size_t enqueuesPerHarvest = 256;
constexpr int outOfOrderPatience = 64;

// Releasing an event can run the program's callbacks, and those can call back in.
thread_local bool insideHarvest = false;

std::array<std::int64_t, 3> hostClockOffsets()
{
    const auto offsetFrom = [](clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return wire::nowNs() - ((time.tv_sec * 1'000'000'000) + time.tv_nsec);
    };
    return {offsetFrom(CLOCK_REALTIME), offsetFrom(CLOCK_MONOTONIC_RAW), 0};
}

std::int64_t timeOf(cl_event event, cl_profiling_info stage)
{
    return static_cast<std::int64_t>(query<cl_ulong>(driver.clGetEventProfilingInfo, event, stage));
}

} // namespace

class Backlog::Harvesting {
public:
    Harvesting(Backlog& backlog, Effort effort) : lock_(backlog.harvestMutex_, std::defer_lock)
    {
        // The time limit breaks a deadlock with a driver that holds an event's lock while it runs a callback.
        owns_ = !insideHarvest && (lock_.try_lock() || (effort != Effort::IfIdle && lock_.try_lock_for(5s)));
        insideHarvest = insideHarvest || owns_;
    }
    Harvesting(const Harvesting&) = delete;
    Harvesting& operator=(const Harvesting&) = delete;
    ~Harvesting() { insideHarvest = insideHarvest && !owns_; }

    explicit operator bool() const { return owns_; }

private:
    KeepErrno keepErrno_;
    std::unique_lock<std::timed_mutex> lock_;
    bool owns_;
};

void Backlog::add(Pending pending, bool outOfOrder)
{
    countSubmitted();
    outOfOrder_.store(outOfOrder, std::memory_order_relaxed);
    bool due = false;
    bool wasListed = false;
    {
        const std::lock_guard lock(incomingMutex_);
        if (pending.callStartNs < lastCallEndNs_) {
            interleaved_ = true;
        }
        lastCallEndNs_ = std::max(lastCallEndNs_, pending.callEndNs);
        incoming_.push_back(std::move(pending));
        due = incoming_.size() >= enqueuesPerHarvest;
        wasListed = listed_;
    }
    if (!wasListed) {
        list();
    }
    if (due) {
        harvest(Effort::IfIdle, {});
    }
}

void Backlog::list()
{
    // The parent's commands are the parent's to record; the child must not even release their events.
    [[maybe_unused]] static const int forkHandler =
        pthread_atfork(nullptr, nullptr, [] { new (&immortal<Listed>()) Listed(); });
    {
        const std::scoped_lock lock(registryMutex(), incomingMutex_);
        if (!std::exchange(listed_, true)) {
            immortal<Listed>().push_back(shared_from_this());
        }
    }
    constexpr auto sweep = [] { harvestEach(Effort::Exhaustive, {}); };
    startTicker(sweep, sweep);
}

void Backlog::harvestAll(const Awaited& awaited)
{
    shielded([&] { harvestEach(Effort::Blocking, awaited); });
}

void Backlog::harvestEach(Effort effort, const Awaited& awaited)
{
    Listed listed;
    {
        const std::lock_guard lock(registryMutex());
        listed = immortal<Listed>();
    }
    for (const auto& backlog : listed) {
        backlog->harvest(effort, awaited);
    }
}

void Backlog::takeIncoming()
{
    if (firstWaiting_ * 2 >= waiting_.size()) {
        waiting_.erase(waiting_.begin(),
                       waiting_.begin() + static_cast<std::ptrdiff_t>(std::exchange(firstWaiting_, 0)));
    }
    const std::lock_guard lock(incomingMutex_);
    if (waiting_.empty()) {
        waiting_.swap(incoming_);
    }
    std::ranges::move(incoming_, std::back_inserter(waiting_));
    incoming_.clear();
}

void Backlog::harvest(Effort effort, const Awaited& awaited)
{
    const Harvesting harvesting(*this, effort);
    if (!harvesting) {
        return;
    }
    takeIncoming();

    // Asking the driver about every command at every wait would be quadratic, so order is used to skip most.
    const bool outOfOrder = outOfOrder_;
    const bool thorough = effort == Effort::Exhaustive || awaited.queue == this;
    const bool searchAll = (thorough || !awaited.events.empty()) && (outOfOrder || interleaved_);
    std::int64_t blockedFromNs = INT64_MAX;
    int misses = 0;
    std::size_t scanned = 0;
    const auto waiting = std::span(waiting_).subspan(firstWaiting_);
    for (Pending& pending : waiting) {
        const bool promising =
            outOfOrder ? thorough || misses < outOfOrderPatience : pending.callStartNs < blockedFromNs;
        if (!promising && !searchAll) {
            break;
        }
        ++scanned;
        if ((promising || std::ranges::find(awaited.events, pending.event) != awaited.events.end()) &&
            !settle(pending)) {
            blockedFromNs = std::min(blockedFromNs, pending.callEndNs);
            ++misses;
        }
    }
    const auto seen = waiting.first(scanned);
    const auto firstKept = std::remove_if(seen.rbegin(), seen.rend(), [](auto& one) { return one.event == nullptr; });
    firstWaiting_ += static_cast<std::size_t>(seen.rend() - firstKept);

    if (effort == Effort::Exhaustive && scanned == 0) {
        const std::scoped_lock lock(registryMutex(), incomingMutex_);
        if (incoming_.empty()) {
            listed_ = false;
            std::erase(immortal<Listed>(), shared_from_this());
        }
    }
}

bool Backlog::settle(Pending& pending)
{
    // Only a command that has completed has an end, so most need no question about their status.
    std::int64_t end = timeOf(pending.event, CL_PROFILING_COMMAND_END);
    cl_int status = CL_COMPLETE;
    if (end == 0) {
        driver.clGetEventInfo(pending.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status, nullptr);
        if (status > CL_COMPLETE) {
            return false;
        }
        end = timeOf(pending.event, CL_PROFILING_COMMAND_END);
    }
    if (status == CL_COMPLETE && pending.command.counted && !pending.command.counted->hasCounts()) {
        return false;
    }
    const std::int64_t start = timeOf(pending.event, CL_PROFILING_COMMAND_START);
    wire::Work& work = pending.command.work();
    if (status < 0) {
        countLoss(wire::Loss::FailedCommands);
    } else if (start != 0 && end >= start) {
        const std::int64_t queued = timeOf(pending.event, CL_PROFILING_COMMAND_QUEUED);
        const std::int64_t submitted = timeOf(pending.event, CL_PROFILING_COMMAND_SUBMIT);
        const ClockAlignment::Evidence evidence{
            pending.callStartNs, pending.callEndNs, wire::nowNs(), queued, start, end};
        const auto offset =
            clock_.started() ? clock_.offsetFor(evidence) : clock_.offsetFor(evidence, hostClockOffsets());
        work.queuedNs = queued != 0 && queued <= start ? queued + offset : 0;
        work.submittedNs = submitted != 0 && submitted >= queued && submitted <= start ? submitted + offset : 0;
        work.startNs = start + offset;
        work.endNs = end + offset;
    } else {
        // Some drivers do not time markers and maps. The command stays, at its call, with no duration.
        work.startNs = pending.callStartNs;
        if (!std::holds_alternative<wire::Operation>(pending.command.record)) {
            countLoss(wire::Loss::UntimedCommands);
        }
    }
    if (status == CL_COMPLETE) {
        const Arguments& arguments = pending.command.arguments;
        const auto tail = arguments ? std::as_bytes(std::span(*arguments)) : std::span<const std::byte>();
        if (pending.command.counted) {
            write(pending.command.counted->recordOf(std::get<wire::Launch>(pending.command.record)), tail);
        } else {
            std::visit([tail](const auto& record) { write(record, tail); }, pending.command.record);
        }
    }
    pending.command.counted.reset();
    countSettled();
    driver.clReleaseEvent(std::exchange(pending.event, nullptr));
    return true;
}

void Backlog::withHold(cl_event event, const std::function<void(bool)>& use)
{
    const Harvesting harvesting(*this, Effort::Blocking);
    if (harvesting) {
        takeIncoming();
    }
    use(harvesting && std::any_of(waiting_.rbegin(), waiting_.rend() - static_cast<std::ptrdiff_t>(firstWaiting_),
                                  [event](auto& one) { return one.event == event; }));
}

} // namespace warpline::collect::opencl
