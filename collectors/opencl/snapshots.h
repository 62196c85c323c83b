// For `warpline tune`: saves a launch's program, arguments and buffers, so that another process can replay it.
#pragma once

#include "collectors/opencl/programs.h"
#include "collectors/opencl/queues.h"
#include "collectors/wire/trials.h"

namespace warpline::collect::opencl {

bool savesLaunches();

struct ArgumentValue {
    std::string bytes; ///< For shared virtual memory, the pointer.
    cl_mem memory = nullptr;
    std::size_t localBytes = 0;
    bool isSvm = false;
};

struct LaunchToSave {
    cl_command_queue queue;
    cl_kernel kernel;
    std::string name;
    std::shared_ptr<const Build> build;
    cl_uint dimensions;
    wire::Items offset;
    wire::Items items;
    wire::Block block;
    std::vector<ArgumentValue> arguments;
    std::span<const cl_event> waitList;
};

/// Enqueues the reads behind the launch's wait list, and waits for nothing. The launch must then wait for the event
/// that this returns, and release it. Null when there is nothing to wait for.
cl_event saveLaunch(const LaunchToSave& launch);

} // namespace warpline::collect::opencl
