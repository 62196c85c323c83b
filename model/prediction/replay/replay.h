// Plays a recording's graph again, with changes.
#pragma once

#include "model/prediction/replay/run_graph.h"

#include <functional>

namespace warpline::prediction {

/// What is not set stays as it was recorded.
struct Changes {
    std::function<double(const Piece&)> durationNs; ///< Of device work.
    std::function<bool(const Piece&)> dropsWait;
    std::function<double(double bytes)> flightNs;
    double hostSpeed = 1;
};

class Replay {
public:
    Replay(const RunGraph& graph, const Changes& changes);

    [[nodiscard]] double totalNs() const { return totalNs_; }
    [[nodiscard]] double timeNs(std::uint32_t point) const { return timesNs_[point]; }

    /// The chain that decides the end, from there back. `add` gets each step with its time, and null for the host's
    /// time before the first call and after the last.
    void walkBack(const std::function<void(const Dependency*, double)>& add) const;

private:
    const RunGraph& graph_;
    std::vector<double> timesNs_;
    std::vector<const Dependency*> deciders_;
    std::uint32_t last_ = 0;
    double totalNs_ = 0;
};

} // namespace warpline::prediction
