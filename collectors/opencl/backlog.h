// Holds the events of a queue's commands until they have ended, then commits their times and lets them go.
#pragma once

#include "collectors/opencl/clock_alignment.h"
#include "collectors/opencl/driver.h"
#include "collectors/wire/records.h"

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <variant>

namespace warpline::collect::opencl {

using Arguments = std::shared_ptr<const std::vector<wire::LaunchArgument>>;

class CountedRun;

struct Command {
    std::variant<wire::Launch, wire::Transfer, wire::Operation> record;
    Arguments arguments;
    std::shared_ptr<const CountedRun> counted;

    wire::Work& work()
    {
        return std::visit([](auto& any) -> wire::Work& { return any.work; }, record);
    }
};

struct Pending {
    cl_event event; ///< The collector holds one reference to it.
    std::int64_t callStartNs;
    std::int64_t callEndNs;
    Command command;
};

class Backlog : public std::enable_shared_from_this<Backlog> {
public:
    void add(Pending pending, bool outOfOrder);

    /// What a wait has shown to have ended. Commands that it does not name are looked for less thoroughly.
    struct Awaited {
        std::span<const cl_event> events;
        const Backlog* queue;
    };

    /// Commits the ended commands of every queue.
    static void harvestAll(const Awaited& awaited = {});

    /// Runs `use` with whether the collector holds a reference to `event`; that cannot change meanwhile.
    void withHold(cl_event event, const std::function<void(bool)>& use);

private:
    enum class Effort : std::uint8_t { IfIdle, Blocking, Exhaustive };
    class Harvesting;

    static void harvestEach(Effort effort, const Awaited& awaited);
    void list();
    void harvest(Effort effort, const Awaited& awaited);
    void takeIncoming();
    bool settle(Pending& pending);

    // Two locks, because a driver may hold one of its own while it runs a callback that enqueues.
    std::mutex incomingMutex_; ///< Never held across a driver call.
    std::vector<Pending> incoming_;
    std::int64_t lastCallEndNs_ = 0;
    bool listed_ = false;
    std::atomic<bool> outOfOrder_ = false;
    std::atomic<bool> interleaved_ = false; ///< Threads have enqueued at once, so our order may not be the driver's.

    std::timed_mutex harvestMutex_;
    std::vector<Pending> waiting_; ///< From `firstWaiting_` on. A deque would allocate for every other command.
    std::size_t firstWaiting_ = 0;
    ClockAlignment clock_;
};

} // namespace warpline::collect::opencl
