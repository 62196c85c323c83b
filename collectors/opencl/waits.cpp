// Waits, after which every ended command is committed, and event queries, which must not show the collector.
#include "collectors/opencl/call.h"
#include "collectors/opencl/queues.h"

namespace warpline::collect::opencl {
namespace {

std::shared_ptr<Queue> queueOfEvent(cl_event event)
{
    std::shared_ptr<Queue> queue;
    if (event != nullptr) {
        shielded([&] {
            queue =
                queueOf(query<cl_command_queue>(driver.clGetEventInfo, event, cl_event_info{CL_EVENT_COMMAND_QUEUE}));
        });
    }
    return queue;
}

cl_int finish(cl_command_queue queue)
{
    Backlog::harvestAll(); // What is done now, while the device is busy, need not be done after, while it is idle.
    Call call("clFinish", CallCategory::Wait);
    const cl_int status = call.finish(driver.clFinish(queue));
    shielded([&] {
        const auto known = status == CL_SUCCESS ? queueOf(queue) : nullptr;
        Backlog::harvestAll({.queue = known ? known->backlog().get() : nullptr});
    });
    return status;
}

cl_int waitForEvents(cl_uint count, const cl_event* events)
{
    Call call("clWaitForEvents", CallCategory::Wait);
    const cl_int status = call.finish(driver.clWaitForEvents(count, events));
    Backlog::harvestAll({.events = std::span(events, events != nullptr ? count : 0)});
    return status;
}

cl_int getEventInfo(cl_event event, cl_event_info name, size_t capacity, void* value, size_t* size)
{
    const auto ask = [&] { return driver.clGetEventInfo(event, name, capacity, value, size); };
    if (name == CL_EVENT_REFERENCE_COUNT && value != nullptr) {
        if (const auto queue = queueOfEvent(event)) {
            cl_int status = CL_OUT_OF_HOST_MEMORY;
            shielded([&] {
                queue->backlog()->withHold(event, [&](bool held) {
                    status = ask();
                    if (status == CL_SUCCESS && held) {
                        --*static_cast<cl_uint*>(value);
                    }
                });
            });
            return status;
        }
    }
    const cl_int status = ask();
    // Polling until a command is complete is a wait too.
    if (status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value != nullptr &&
        *static_cast<cl_int*>(value) <= CL_COMPLETE) {
        Backlog::harvestAll({.events = std::span(&event, 1)});
    }
    return status;
}

cl_int getProfilingInfo(cl_event event, cl_profiling_info name, size_t capacity, void* value, size_t* size)
{
    const auto queue = queueOfEvent(event);
    return queue && queue->hidesProfiling ? CL_PROFILING_INFO_NOT_AVAILABLE
                                          : driver.clGetEventProfilingInfo(event, name, capacity, value, size);
}

} // namespace

void hookWaits(cl_icd_dispatch& table)
{
    table.clFinish = finish;
    table.clWaitForEvents = waitForEvents;
    table.clGetEventInfo = getEventInfo;
    table.clGetEventProfilingInfo = getProfilingInfo;
    table.clFlush = [](cl_command_queue queue) {
        Call call("clFlush", CallCategory::Other);
        return call.finish(driver.clFlush(queue));
    };
}

} // namespace warpline::collect::opencl
