// Command queues, with profiling turned on behind the program's back.
#pragma once

#include "collectors/opencl/backlog.h"
#include "collectors/opencl/devices.h"

namespace warpline::collect::opencl {

struct Queue {
    cl_device_id deviceHandle = nullptr;
    std::shared_ptr<const Device> device;
    Properties properties;
    std::atomic<bool> outOfOrder = false;
    std::atomic<bool> hidesProfiling = false;
    std::vector<cl_queue_properties> askedProperties; ///< As the program gave them.

    std::shared_ptr<Backlog> backlog();

private:
    std::shared_ptr<Backlog> backlog_;
    std::uint64_t backlogOwner_ = 0;
};

/// Null for a handle that is no queue.
std::shared_ptr<Queue> queueOf(cl_command_queue queue);

} // namespace warpline::collect::opencl
