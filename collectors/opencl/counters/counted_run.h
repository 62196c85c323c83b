// One launch of a twin, from its buffers to its record.
#pragma once

#include "collectors/opencl/counters/twins.h"
#include "collectors/opencl/snapshots.h"

namespace warpline::collect::opencl {

/// What clSetKernelExecInfo was given, by its name.
using ExecutionInfo = std::map<cl_uint, std::string>;

class CountedRun {
public:
    /// It uses a queue of its own, so nothing is added to the program's. Throws wire::NoTwin.
    CountedRun(const LaunchToSave& launch, const ExecutionInfo& info);
    CountedRun(const CountedRun&) = delete;
    CountedRun& operator=(const CountedRun&) = delete;
    ~CountedRun();

    /// With all its arguments.
    [[nodiscard]] cl_kernel kernel() const { return kernel_.get(); }

    void fetchAfter(cl_event launch);

    /// Once the launch has ended. It waits a little for the counts, and is false if they have not come yet.
    [[nodiscard]] bool hasCounts() const;

    [[nodiscard]] wire::CountedLaunch recordOf(const wire::Launch& launch) const;

private:
    struct Buffer {
        Owned<cl_mem> memory;
        std::size_t bytes = 0;
        void* mapped = nullptr;
    };

    void chooseSizes(const wire::Block& block);
    void setArguments(const LaunchToSave& launch, const ExecutionInfo& info);
    void allocate(cl_context context);
    [[nodiscard]] wire::Id fileId(std::size_t index) const;

    std::shared_ptr<const BuiltTwin> twin_;
    std::uint64_t workItems_;
    wire::TwinSizes sizes_{};
    Owned<cl_command_queue> queue_;
    Owned<cl_kernel> kernel_;
    Buffer sums_;
    Buffer table_;
    Buffer log_;
    Owned<cl_event> fetched_;
};

} // namespace warpline::collect::opencl
