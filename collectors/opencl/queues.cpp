#include "collectors/opencl/queues.h"

#include "collectors/opencl/call.h"
#include "collectors/opencl/counters/twins.h"
#include "collectors/runtime/registry.h"

namespace warpline::collect::opencl {
namespace {

// An entry outlives the program's last release, because the queue's events can still be asked for their times.
using Queues = Registry<cl_command_queue, Queue>;
using CreateWithProperties = decltype(cl_icd_dispatch::clCreateCommandQueueWithProperties);

constexpr cl_command_queue_properties profiling = CL_QUEUE_PROFILING_ENABLE;

template <typename Value>
Value queueInfo(cl_command_queue queue, cl_command_queue_info name)
{
    return query<Value>(driver.clGetCommandQueueInfo, queue, name);
}

std::shared_ptr<Queue> registerQueue(cl_command_queue handle, bool hidesProfiling,
                                     std::vector<cl_queue_properties> asked = {})
{
    auto queue = std::make_shared<Queue>();
    queue->deviceHandle = handle != nullptr ? queueInfo<cl_device_id>(handle, CL_QUEUE_DEVICE) : nullptr;
    if (queue->deviceHandle == nullptr) {
        return nullptr;
    }
    static std::atomic<int> count{0};
    const auto flags = queueInfo<cl_command_queue_properties>(handle, CL_QUEUE_PROPERTIES);
    queue->device = deviceOf(queue->deviceHandle);
    queue->outOfOrder = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    queue->hidesProfiling = hidesProfiling;
    queue->askedProperties = std::move(asked);
    queue->properties.add("owner", processSalt())
        .add("number", count++)
        .add("out_of_order", queue->outOfOrder ? 1 : 0)
        .refer("device", queue->device->properties)
        .refer("context", contextOf(queueInfo<cl_context>(handle, CL_QUEUE_CONTEXT))->properties);
    announce(wire::Topic::Stream, queue->properties.id());
    return immortal<Queues>().put(handle, queue);
}

cl_command_queue createQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags, cl_int* error)
{
    Call call("clCreateCommandQueue", CallCategory::Other);
    bool hides = (flags & profiling) == 0;
    cl_command_queue queue = driver.clCreateCommandQueue(context, device, flags | profiling, call.errorPlace(error));
    if (queue == nullptr && std::exchange(hides, false)) {
        queue = driver.clCreateCommandQueue(context, device, flags, call.errorPlace(error));
    }
    call.finishWith(queue);
    shielded([&] { registerQueue(queue, hides); });
    return queue;
}

/// Empty when the list needs no change.
std::vector<cl_queue_properties> withProfiling(std::vector<cl_queue_properties> list)
{
    if (list.empty()) {
        list.push_back(0);
    }
    for (std::size_t key = 0; list[key] != 0; key += 2) {
        if (list[key] == CL_QUEUE_PROPERTIES) {
            if ((list[key + 1] & (profiling | CL_QUEUE_ON_DEVICE)) != 0) {
                return {};
            }
            list[key + 1] |= profiling;
            return list;
        }
    }
    list.insert(list.begin(), {CL_QUEUE_PROPERTIES, profiling});
    return list;
}

cl_command_queue createWithProperties(CreateWithProperties create, cl_context context, cl_device_id device,
                                      const cl_queue_properties* properties, cl_int* error)
{
    std::vector<cl_queue_properties> asked;
    std::vector<cl_queue_properties> changed;
    shielded([&] {
        if (properties != nullptr) {
            const cl_queue_properties* end = properties;
            while (*end != 0) {
                end += 2;
            }
            asked.assign(properties, end + 1);
        }
        changed = withProfiling(asked);
    });
    Call call("clCreateCommandQueueWithProperties", CallCategory::Other);
    cl_command_queue queue =
        changed.empty() ? nullptr : create(context, device, changed.data(), call.errorPlace(error));
    const bool hides = queue != nullptr;
    if (queue == nullptr) {
        queue = create(context, device, properties, call.errorPlace(error));
    }
    call.finishWith(queue);
    shielded([&] { registerQueue(queue, hides, std::move(asked)); });
    return queue;
}

cl_int getQueueInfo(cl_command_queue handle, cl_command_queue_info name, size_t capacity, void* value, size_t* size)
{
    if (name == CL_QUEUE_REFERENCE_COUNT) {
        Backlog::harvestAll(); // An event that the collector still holds may hold its queue.
    }
    const auto queue = immortal<Queues>().find(handle);
    if (!queue || !queue->hidesProfiling) {
        return driver.clGetCommandQueueInfo(handle, name, capacity, value, size);
    }
    if (name == CL_QUEUE_PROPERTIES_ARRAY) {
        std::size_t ignored = 0;
        const cl_int supported = driver.clGetCommandQueueInfo(handle, name, 0, nullptr, &ignored);
        const auto asked = std::span(queue->askedProperties);
        return supported != CL_SUCCESS ? supported
                                       : InfoRequest{capacity, value, size}.answer(asked.data(), asked.size_bytes());
    }
    const cl_int status = driver.clGetCommandQueueInfo(handle, name, capacity, value, size);
    if (status == CL_SUCCESS && name == CL_QUEUE_PROPERTIES && value != nullptr) {
        *static_cast<cl_command_queue_properties*>(value) &= ~profiling;
    }
    return status;
}

cl_int setQueueProperty(cl_command_queue handle, cl_command_queue_properties flags, cl_bool enable,
                        cl_command_queue_properties* before)
{
    const auto queue = immortal<Queues>().find(handle);
    const bool keepProfiling = queue && enable == CL_FALSE;
    const cl_int status =
        driver.clSetCommandQueueProperty(handle, keepProfiling ? flags & ~profiling : flags, enable, before);
    if (status == CL_SUCCESS && queue) {
        if (before != nullptr && queue->hidesProfiling) {
            *before &= ~profiling;
        }
        if ((flags & profiling) != 0) {
            queue->hidesProfiling = enable == CL_FALSE;
        }
        if ((flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0 && enable != CL_FALSE) {
            queue->outOfOrder = true;
        }
    }
    return status;
}

cl_context noteContext(cl_context context)
{
    if (context != nullptr) {
        shielded([&] { registerContext(context); });
    }
    return context;
}

void hookContexts(cl_icd_dispatch& table)
{
    table.clCreateContext = [](const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                               auto notify, void* user, cl_int* error) {
        Call call("clCreateContext", CallCategory::Other);
        return noteContext(
            call.finishWith(driver.clCreateContext(properties, count, devices, notify, user, call.errorPlace(error))));
    };
    table.clCreateContextFromType = [](const cl_context_properties* properties, cl_device_type type, auto notify,
                                       void* user, cl_int* error) {
        Call call("clCreateContextFromType", CallCategory::Other);
        return noteContext(
            call.finishWith(driver.clCreateContextFromType(properties, type, notify, user, call.errorPlace(error))));
    };
    table.clGetContextInfo = [](cl_context context, cl_context_info name, auto... rest) {
        if (name == CL_CONTEXT_REFERENCE_COUNT) {
            Backlog::harvestAll();
        }
        return driver.clGetContextInfo(context, name, rest...);
    };
    table.clReleaseContext = [](cl_context context) {
        Backlog::harvestAll(); // So that the context goes now, if it would have without the collector's events.
        shielded([context] { forgetTwins(context); });
        return driver.clReleaseContext(context);
    };
}

} // namespace

std::shared_ptr<Backlog> Queue::backlog()
{
    const std::lock_guard lock(registryMutex());
    if (backlogOwner_ != processSalt()) {
        // After fork the inherited one may be locked or half changed, so it is abandoned and not destroyed.
        new (&backlog_) std::shared_ptr<Backlog>(std::make_shared<Backlog>());
        backlogOwner_ = processSalt();
    }
    return backlog_;
}

std::shared_ptr<Queue> queueOf(cl_command_queue queue)
{
    auto known = immortal<Queues>().find(queue);
    return known ? known : registerQueue(queue, false);
}

void* wrapQueueExtension(const std::string& name, void* function)
{
    static std::atomic<void*> original{nullptr};
    if (name != "clCreateCommandQueueWithPropertiesKHR" || !claimStandIn(original, function)) {
        return function;
    }
    const CreateWithProperties standIn = [](auto... arguments) {
        return createWithProperties(reinterpret_cast<CreateWithProperties>(original.load()), arguments...);
    };
    return reinterpret_cast<void*>(standIn);
}

void hookQueues(cl_icd_dispatch& table)
{
    hookContexts(table);
    table.clCreateCommandQueue = createQueue;
    table.clCreateCommandQueueWithProperties = [](auto... arguments) {
        return createWithProperties(driver.clCreateCommandQueueWithProperties, arguments...);
    };
    table.clGetCommandQueueInfo = getQueueInfo;
    table.clSetCommandQueueProperty = setQueueProperty;
    table.clReleaseCommandQueue = [](cl_command_queue queue) {
        Backlog::harvestAll();
        const cl_int status = driver.clReleaseCommandQueue(queue);
        Backlog::harvestAll(); // Some drivers wait for the queue here.
        return status;
    };
}

} // namespace warpline::collect::opencl
