#include "model/prediction/replay/replay.h"

#include <bit>

namespace warpline::prediction {
namespace {

using Kind = Dependency::Kind;

/// Nothing where it no longer holds. `isOnNetwork` says that a call's time goes to its messages.
std::optional<double> lagOf(const Dependency& step, const Piece& piece, const Changes& changes, bool isOnNetwork)
{
    constexpr double leastCallNs = 300;
    const bool isDropped = changes.dropsWait && piece.kind == EventKind::Call && changes.dropsWait(piece);
    switch (step.kind) {
    case Kind::HostWork:
        return step.lagNs / changes.hostSpeed;
    case Kind::InCall:
        if (step.bytes > 0 && changes.flightNs && !isOnNetwork) { // Sending takes no longer than arriving.
            return std::min(step.lagNs, changes.flightNs(step.bytes));
        }
        return isDropped ? 0 : isOnNetwork ? std::min(step.lagNs, leastCallNs) : step.lagNs;
    case Kind::OnDevice:
        return changes.durationNs ? changes.durationNs(piece) : step.lagNs;
    case Kind::Submission:
        return step.lagNs;
    default:
        break;
    }
    if (isDropped) {
        return std::nullopt;
    }
    if (step.kind == Kind::Wakeup || !changes.flightNs) {
        return step.lagNs;
    }
    const auto rounds = step.kind == Kind::Message ? 1U : std::bit_width(static_cast<unsigned>(step.ranks - 1));
    return rounds * changes.flightNs(step.bytes);
}

} // namespace

Replay::Replay(const RunGraph& graph, const Changes& changes)
    : graph_(graph), timesNs_(2 * graph.pieces.size()), deciders_(timesNs_.size())
{
    std::vector<bool> isOnNetwork(timesNs_.size());
    for (const Dependency& step : changes.flightNs ? std::span(graph.dependencies) : std::span<const Dependency>()) {
        isOnNetwork[step.to] = isOnNetwork[step.to] || step.kind >= Kind::Message;
    }
    for (std::uint32_t point = 0; point < timesNs_.size(); ++point) {
        timesNs_[point] = static_cast<double>(graph.recordedNs(point)) / changes.hostSpeed;
    }
    for (const Dependency& step : graph.dependencies) {
        const auto lagNs = lagOf(step, graph.pieces[step.to / 2], changes, isOnNetwork[step.to]);
        if (lagNs && (deciders_[step.to] == nullptr || timesNs_[step.from] + *lagNs > timesNs_[step.to])) {
            timesNs_[step.to] = timesNs_[step.from] + *lagNs;
            deciders_[step.to] = &step;
        }
    }
    // A program ends only when its devices have, also if it no longer waits for them on the way.
    for (std::uint32_t point = 1; point < timesNs_.size(); point += 2) {
        const auto tailNs = static_cast<double>(std::min(graph.tailNs, graph.durationNs - graph.recordedNs(point)));
        if (const double endNs = timesNs_[point] + (tailNs / changes.hostSpeed); endNs >= totalNs_) {
            last_ = point;
            totalNs_ = endNs;
        }
    }
}

void Replay::walkBack(const std::function<void(const Dependency*, double)>& add) const
{
    std::uint32_t point = last_;
    double owedNs = 0; // A call that returns before its copy ends takes that much off the copy.
    for (; deciders_[point] != nullptr; point = deciders_[point]->from) {
        const double stepNs = timesNs_[point] - timesNs_[deciders_[point]->from] + owedNs;
        owedNs = std::min(stepNs, 0.0);
        add(deciders_[point], stepNs - owedNs);
    }
    add(nullptr, totalNs_ - timesNs_[last_] + timesNs_[point] + owedNs);
}

} // namespace warpline::prediction
