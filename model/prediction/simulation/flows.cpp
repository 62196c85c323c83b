#include "model/prediction/simulation/flows.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace warpline::prediction {
namespace {

/// Flows that end, or are held back, alike but for rounding are taken together.
constexpr double closeFactor = 1 + 1e-9;
constexpr double closeNs = 1e-3;

} // namespace

std::size_t Flows::addLink(double speed)
{
    links_.push_back({speed});
    return links_.size() - 1;
}

void Flows::start(std::size_t message, double bytes, double mostSpeed, std::array<std::size_t, 3> links)
{
    flows_.push_back({message, bytes, mostSpeed, links});
    isShared_ = false;
}

/// All speed up together. Those on the first link to fill stay at that speed, and the rest go on.
void Flows::share()
{
    for (const Flow& flow : flows_) {
        for (const std::size_t link : flow.links) {
            links_[link].left = links_[link].speed;
            ++links_[link].users;
        }
    }
    for (std::span rising(flows_); !rising.empty();) {
        steps_ += std::ssize(rising);
        for (Flow& flow : rising) {
            flow.speed = flow.mostSpeed;
            for (const std::size_t link : flow.links) {
                flow.speed = std::min(flow.speed, links_[link].left / static_cast<double>(links_[link].users));
            }
        }
        const double least = std::ranges::min(rising, {}, &Flow::speed).speed;
        const std::span held =
            std::ranges::partition(rising, [least](const Flow& flow) { return flow.speed > least * closeFactor; });
        for (const Flow& flow : held) {
            for (const std::size_t link : flow.links) {
                links_[link].left -= flow.speed;
                --links_[link].users;
            }
        }
        rising = rising.first(rising.size() - held.size());
    }
}

double Flows::nsToNextEnd()
{
    if (!std::exchange(isShared_, true)) {
        share();
    }
    double least = HUGE_VAL;
    for (const Flow& flow : flows_) {
        least = std::min(least, flow.bytesLeft / flow.speed);
    }
    steps_ += std::ssize(flows_);
    return least;
}

void Flows::advance(double ns, const std::function<void(std::size_t)>& onEnd)
{
    const auto ended = std::ranges::partition(
        flows_, [ns](const Flow& flow) { return flow.bytesLeft / flow.speed > (ns * closeFactor) + closeNs; });
    std::ranges::for_each(ended, onEnd, &Flow::message);
    isShared_ = isShared_ && ended.empty();
    flows_.erase(ended.begin(), ended.end());
    for (Flow& flow : flows_) {
        flow.bytesLeft -= flow.speed * ns;
    }
}

} // namespace warpline::prediction
