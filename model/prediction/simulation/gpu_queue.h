// One computer's GPU: an engine for uploads, one for downloads and one for kernels, which each keep their order.
#pragma once

#include "model/prediction/simulation/program.h"

namespace warpline::prediction {

class GpuQueue {
public:
    /// Returns when it starts.
    double submit(const Step& step, std::int64_t rank, double nowNs, double durationNs);

    /// Returns when all of the rank's work has ended. The wait goes to the chain of work that decided that.
    double waitFor(std::int64_t rank, double nowNs, Times& times) const;

private:
    struct Job {
        const Step* step = nullptr;
        double startNs = 0;
        double endNs = 0;
        std::size_t after = 0; ///< The job that it waited for. The first stands for none.
    };

    std::vector<Job> jobs_{1};
    std::map<Step::Kind, std::size_t> lastOfEngine_;
    std::map<std::pair<std::int64_t, std::uint32_t>, std::size_t> lastOfStream_;
};

} // namespace warpline::prediction
