// Plays a program's steps on the hardware, in order of time.
#include "model/prediction/simulation/flows.h"
#include "model/prediction/simulation/gpu_queue.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <fmt/core.h>
#include <numeric>
#include <queue>

namespace warpline::prediction {
namespace {

constexpr std::int64_t mostFlowSteps = 2'000'000'000;

class PhaseRun {
public:
    PhaseRun(const Program& program, const Program::Phase& phase, const Hardware& hardware,
             const std::function<void(const Happening&)>& watch)
        : program_(program), hardware_(hardware), watch_(watch)
    {
        for (const std::vector<Step>& steps : phase) {
            ranks_.push_back({steps, hardware.seatOf(std::ssize(ranks_))});
        }
    }

    /// Returns the end.
    double run(double startNs, Times& times)
    {
        nowNs_ = startNs;
        for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
            due_.emplace(startNs, false, rank);
        }
        while (takeNextMoment()) {
        }
        checkEnded();
        const Rank& last = *std::ranges::max_element(ranks_, {}, &Rank::sinceNs);
        for (const auto& [key, ns] : last.times) {
            times[key] += ns;
        }
        return last.sinceNs;
    }

private:
    struct Rank {
        std::span<const Step> steps; ///< That are left.
        Seat seat;
        std::int64_t pending = 0;
        bool isWaiting = false;
        double sinceNs = 0; ///< Of the wait, or of its end.
        Times times;
    };
    struct Message {
        std::size_t from;
        std::size_t to;
        const Step* send = nullptr;
        const Step* receive = nullptr;
        std::size_t network = 0;
        bool isEager = false;
        bool hasArrived = false;
    };

    bool takeNextMoment()
    {
        while (!due_.empty() && std::get<0>(due_.top()) <= nowNs_) {
            const auto [when, isMessage, index] = due_.top();
            due_.pop();
            isMessage ? startFlow(index) : goOn(index);
        }
        const double untilDueNs = due_.empty() ? HUGE_VAL : std::get<0>(due_.top()) - nowNs_;
        const double ns = std::min(flows_.nsToNextEnd(), untilDueNs);
        if (flows_.steps() > mostFlowSteps) {
            throw ModelError(1, "it has too many messages under way at once to simulate. Model fewer steps");
        }
        if (std::isfinite(ns)) {
            nowNs_ = ns == untilDueNs ? std::get<0>(due_.top()) : nowNs_ + ns;
            flows_.advance(ns, [this](std::size_t message) { arrive(messages_[message]); });
        }
        return std::isfinite(ns);
    }

    void tell(const Step& step, std::size_t rank, double startNs, double endNs) const
    {
        if (watch_) {
            watch_({step, static_cast<std::int64_t>(rank), startNs, endNs});
        }
    }

    void goOn(std::size_t number)
    {
        Rank& rank = ranks_[number];
        for (; !rank.steps.empty(); rank.steps = rank.steps.subspan(1)) {
            const Step& step = rank.steps.front();
            if (step.kind == Step::Kind::Send || step.kind == Step::Kind::Receive) {
                post(number, step);
            } else if (step.kind != Step::Kind::Wait) {
                const double endNs = step.kind == Step::Kind::Compute ? compute(number, step) : useGpu(number, step);
                due_.emplace(endNs, false, number);
                rank.steps = rank.steps.subspan(1);
                break;
            } else if (rank.pending > 0) {
                rank.isWaiting = true;
                break;
            }
        }
        rank.sinceNs = nowNs_;
    }

    double compute(std::size_t number, const Step& step)
    {
        Rank& rank = ranks_[number];
        double workNs = 0;
        for (const auto& [key, ns] : program_.costs[step.other]) {
            rank.times[key] += ns;
            workNs += ns;
        }
        const double endNs = rank.seat.computer->endNs(nowNs_, workNs);
        if (!rank.seat.computer->load.empty()) {
            rank.times[{step.part, "load"}] += std::max(endNs - nowNs_ - workNs, 0.0);
        }
        tell(step, number, nowNs_, endNs);
        return endNs;
    }

    double useGpu(std::size_t number, const Step& step)
    {
        Rank& rank = ranks_[number];
        GpuQueue& queue = gpus_[rank.seat.node];
        if (step.kind == Step::Kind::Synchronize) {
            const double endNs = queue.waitFor(static_cast<std::int64_t>(number), nowNs_, rank.times);
            tell(step, number, nowNs_, endNs);
            return endNs;
        }
        const Gpu& gpu = rank.seat.computer->gpu.value();
        const double durationNs =
            gpu.latencyNs + (step.kind == Step::Kind::Launch ? step.amount : step.amount / gpu.linkGbPerS);
        const double startNs = queue.submit(step, static_cast<std::int64_t>(number), nowNs_ + gpu.launchNs, durationNs);
        tell(step, number, startNs, startNs + durationNs);
        rank.times[{step.part, "launch"}] += gpu.launchNs;
        return nowNs_ + gpu.launchNs;
    }

    void post(std::size_t number, const Step& step)
    {
        const bool isSend = step.kind == Step::Kind::Send;
        const std::pair<std::size_t, std::size_t> ends(isSend ? number : step.other, isSend ? step.other : number);
        const auto waiting = unmatched_.try_emplace(ends).first;
        std::deque<std::size_t>& halves = waiting->second;
        const bool isMatched = !halves.empty() && (messages_[halves.front()].send == nullptr) == isSend;
        const std::size_t index = isMatched ? halves.front() : messages_.size();
        Message& message = isMatched ? messages_[index] : messages_.emplace_back(Message{ends.first, ends.second});
        isMatched ? halves.pop_front() : halves.push_back(index);
        if (halves.empty()) {
            unmatched_.erase(waiting);
        }
        (isSend ? message.send : message.receive) = &step;
        if (isSend) {
            const auto network = hardware_.networkBetween(ranks_[message.from].seat, ranks_[message.to].seat);
            if (!network) {
                throw ModelError(step.line, fmt::format("the hardware has no network between ranks {} and {}",
                                                        message.from, message.to));
            }
            message.network = *network;
            message.isEager = step.amount < hardware_.networks[*network].eagerBytes;
            tell(step, number, nowNs_, nowNs_);
        } else if (message.hasArrived) {
            tell(step, number, nowNs_, nowNs_);
        }
        ranks_[number].pending += (isSend ? message.isEager : message.hasArrived) ? 0 : 1;
        if (message.isEager ? isSend : isMatched) {
            due_.emplace(nowNs_ + sizeClassOf(message).latencyNs, true, index);
        }
    }

    [[nodiscard]] const Network::SizeClass& sizeClassOf(const Message& message) const
    {
        return *std::prev(std::ranges::upper_bound(hardware_.networks[message.network].sizes, message.send->amount, {},
                                                   &Network::SizeClass::fromBytes));
    }

    void startFlow(std::size_t index)
    {
        const Message& message = messages_[index];
        const Network& network = hardware_.networks[message.network];
        const auto link = [&](std::int64_t node, int way, double speed) {
            const auto [found, isNew] = links_.try_emplace({message.network, node, way});
            return found->second = isNew ? flows_.addLink(speed) : found->second;
        };
        // Within a computer each rank has a link, and the computer has the backbone.
        const Seat& from = ranks_[message.from].seat;
        const Seat& to = ranks_[message.to].seat;
        const bool isLocal = from.node == to.node && from.computer->localNetwork;
        flows_.start(
            index, message.send->amount, sizeClassOf(message).gbPerS,
            {link(isLocal ? static_cast<std::int64_t>(message.from) : from.node, isLocal ? 3 : 0, network.linkGbPerS),
             link(isLocal ? static_cast<std::int64_t>(message.to) : to.node, isLocal ? 4 : 1, network.linkGbPerS),
             link(isLocal ? from.node : -1, 2, network.backboneGbPerS)});
    }

    void arrive(Message& message)
    {
        message.hasArrived = true;
        if (!message.isEager) {
            complete(message.from);
        }
        if (message.receive != nullptr) {
            tell(*message.receive, message.to, nowNs_, nowNs_);
            complete(message.to);
        }
    }

    void complete(std::size_t number)
    {
        Rank& rank = ranks_[number];
        if (--rank.pending == 0 && std::exchange(rank.isWaiting, false)) {
            rank.times[{rank.steps.front().part, "network"}] += nowNs_ - rank.sinceNs;
            tell(rank.steps.front(), number, rank.sinceNs, nowNs_);
            due_.emplace(nowNs_, false, number);
        }
    }

    void checkEnded() const
    {
        const Message* first = nullptr;
        for (const auto& [ends, halves] : unmatched_) {
            const Message& message = messages_[halves.front()];
            first = first == nullptr || (first->isEager && !message.isEager) ? &message : first;
        }
        if (first != nullptr && first->isEager) {
            throw ModelError(first->send->line,
                             fmt::format("rank {} never receives what rank {} sends it", first->to, first->from));
        }
        if (first != nullptr && first->send != nullptr) {
            throw ModelError(first->send->line,
                             fmt::format("it deadlocks: rank {} waits for rank {} to receive. start_send does not wait",
                                         first->from, first->to));
        }
        if (first != nullptr) {
            throw ModelError(first->receive->line,
                             fmt::format("it deadlocks: rank {} waits for a message that rank {} does not get to send",
                                         first->to, first->from));
        }
    }

    using Due = std::tuple<double, bool, std::size_t>; ///< When, and which message or else rank.

    const Program& program_;
    const Hardware& hardware_;
    const std::function<void(const Happening&)>& watch_;
    std::vector<Rank> ranks_;
    std::deque<Message> messages_;
    std::map<std::pair<std::size_t, std::size_t>, std::deque<std::size_t>> unmatched_;
    std::map<std::tuple<std::size_t, std::int64_t, int>, std::size_t> links_;
    std::map<std::int64_t, GpuQueue> gpus_;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
    Flows flows_;
    double nowNs_ = 0;
};

} // namespace

Times simulate(const Program& program, const Hardware& hardware, const std::function<void(const Happening&)>& watch)
{
    Times times;
    double nowNs = 0;
    for (const Program::Phase& phase : program.phases) {
        nowNs = PhaseRun(program, phase, hardware, watch).run(nowNs, times);
    }
    return times;
}

} // namespace warpline::prediction
