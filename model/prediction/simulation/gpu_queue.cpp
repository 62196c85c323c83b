#include "model/prediction/simulation/gpu_queue.h"

#include <algorithm>

namespace warpline::prediction {

double GpuQueue::submit(const Step& step, std::int64_t rank, double nowNs, double durationNs)
{
    std::size_t& ofEngine = lastOfEngine_[step.kind];
    std::size_t& ofStream = lastOfStream_[{rank, step.other}];
    const std::size_t after = jobs_[ofEngine].endNs > jobs_[ofStream].endNs ? ofEngine : ofStream;
    const double startNs = std::max(nowNs, jobs_[after].endNs);
    ofEngine = ofStream = jobs_.size();
    jobs_.push_back({&step, startNs, startNs + durationNs, startNs > nowNs ? after : 0});
    return startNs;
}

double GpuQueue::waitFor(std::int64_t rank, double nowNs, Times& times) const
{
    std::size_t last = 0;
    for (auto stream = lastOfStream_.lower_bound({rank, 0});
         stream != lastOfStream_.end() && stream->first.first == rank; ++stream) {
        last = jobs_[stream->second].endNs > jobs_[last].endNs ? stream->second : last;
    }
    for (const Job* job = &jobs_[last]; job->endNs > nowNs; job = &jobs_[job->after]) {
        times[{job->step->part, job->step->kind == Step::Kind::Launch ? "gpu" : "transfer"}] +=
            job->endNs - std::max(job->startNs, nowNs);
    }
    return std::max(nowNs, jobs_[last].endNs);
}

} // namespace warpline::prediction
