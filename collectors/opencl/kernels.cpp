// Kernels, their arguments and their launches.
#include "collectors/opencl/counters/choice.h"
#include "collectors/opencl/counters/counted_run.h"
#include "collectors/opencl/enqueue.h"
#include "collectors/opencl/memory.h"
#include "collectors/opencl/programs.h"
#include "collectors/opencl/snapshots.h"
#include "collectors/runtime/registry.h"

namespace warpline::collect::opencl {
namespace {

struct Argument {
    std::shared_ptr<MemoryObject> object; ///< Null for shared virtual memory and for plain values.
    wire::BufferId buffer = 0;
    std::size_t localBytes = 0;
    std::shared_ptr<const ArgumentValue> value; ///< Only while launches are saved or counted.
};

/// What a launch needs to know, kept until the arguments or the device change.
struct Prepared {
    cl_device_id device = nullptr;
    std::array<std::size_t, 3> requiredBlock{};
    wire::LaunchShape shape{};
};

struct Kernel {
    std::string name;
    std::shared_ptr<const Build> build;
    Properties properties;

    // OpenCL leaves it to the program to keep clSetKernelArg apart from other uses of a kernel, but threads may
    // launch one kernel at once. All below is guarded by registryMutex().
    std::vector<Argument> arguments;
    Arguments buffers;
    Prepared prepared;
    ExecutionInfo executionInfo;
};

using Kernels = Registry<cl_kernel, Kernel>;

constexpr std::size_t maxArguments = wire::maxTailBytes / sizeof(wire::LaunchArgument);

std::shared_ptr<Kernel> kernelOf(cl_kernel handle)
{
    if (auto known = immortal<Kernels>().find(handle)) {
        return known;
    }
    auto kernel = std::make_shared<Kernel>();
    kernel->name = queryText(driver.clGetKernelInfo, handle, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
    kernel->build = buildOf(query<cl_program>(driver.clGetKernelInfo, handle, cl_kernel_info{CL_KERNEL_PROGRAM}));
    kernel->properties.add("name", kernel->name).refer("program", kernel->build ? kernel->build->properties : nullptr);
    return immortal<Kernels>().put(handle, kernel);
}

void setArgument(cl_kernel handle, cl_uint position, Argument argument)
{
    if (position >= maxArguments) {
        return;
    }
    const auto kernel = kernelOf(handle);
    const std::lock_guard lock(registryMutex());
    kernel->arguments.resize(std::max<std::size_t>(kernel->arguments.size(), position + 1));
    Argument& current = kernel->arguments[position];
    if (current.buffer != argument.buffer) {
        kernel->buffers = nullptr;
    }
    if (current.localBytes != argument.localBytes) {
        kernel->prepared.device = nullptr;
    }
    current = std::move(argument);
}

cl_int setKernelArg(cl_kernel kernel, cl_uint position, size_t bytes, const void* value)
{
    const cl_int status = driver.clSetKernelArg(kernel, position, bytes, value);
    if (status == CL_SUCCESS) {
        shielded([&] {
            Argument argument{.localBytes = value == nullptr ? bytes : 0};
            if (cl_mem handle = nullptr; value != nullptr && bytes == sizeof(void*)) {
                std::memcpy(static_cast<void*>(&handle), value, bytes);
                argument.object = memoryOf(handle);
                argument.buffer = argument.object ? argument.object->buffer.id : 0;
            }
            if (savesLaunches() || countsKernels()) {
                argument.value = std::make_shared<ArgumentValue>(ArgumentValue{
                    .bytes = value != nullptr ? std::string(static_cast<const char*>(value), bytes) : std::string(),
                    .memory = argument.object ? *static_cast<const cl_mem*>(value) : nullptr,
                    .localBytes = argument.localBytes});
            }
            setArgument(kernel, position, std::move(argument));
        });
    }
    return status;
}

cl_int setKernelArgSvm(cl_kernel kernel, cl_uint position, const void* address)
{
    const cl_int status = driver.clSetKernelArgSVMPointer(kernel, position, address);
    if (status == CL_SUCCESS) {
        shielded([&] {
            Argument argument{.buffer = bufferAt(addressOf(address)).id};
            if (countsKernels()) {
                argument.value = std::make_shared<ArgumentValue>(
                    ArgumentValue{.bytes = {reinterpret_cast<const char*>(&address), sizeof(address)}, .isSvm = true});
            }
            setArgument(kernel, position, std::move(argument));
        });
    }
    return status;
}

cl_int setExecutionInfo(cl_kernel kernel, cl_uint name, size_t bytes, const void* value)
{
    const cl_int status = driver.clSetKernelExecInfo(kernel, name, bytes, value);
    if (status == CL_SUCCESS && countsKernels()) {
        shielded([&] { kernelOf(kernel)->executionInfo[name].assign(static_cast<const char*>(value), bytes); });
    }
    return status;
}

Prepared prepare(cl_kernel handle, const Kernel& kernel, cl_device_id device)
{
    const auto bytes = [&](cl_kernel_work_group_info name) {
        cl_ulong value = 0;
        const cl_int status = driver.clGetKernelWorkGroupInfo(handle, device, name, sizeof(value), &value, nullptr);
        return status == CL_SUCCESS ? static_cast<std::int32_t>(std::min<cl_ulong>(value, INT32_MAX)) : -1;
    };
    Prepared prepared{.device = device,
                      .requiredBlock = query<std::array<std::size_t, 3>>(
                          driver.clGetKernelWorkGroupInfo, handle, device,
                          cl_kernel_work_group_info{CL_KERNEL_COMPILE_WORK_GROUP_SIZE}),
                      .shape = {.registers = -1,
                                .sharedBytes = bytes(CL_KERNEL_LOCAL_MEM_SIZE),
                                .privateBytes = bytes(CL_KERNEL_PRIVATE_MEM_SIZE)}};
    if (kernel.build && kernel.build->registers.contains(device)) {
        const auto& registers = kernel.build->registers.at(device);
        prepared.shape.registers = registers.contains(kernel.name) ? registers.at(kernel.name) : -1;
    }
    return prepared;
}

Arguments listBuffers(const std::vector<Argument>& arguments)
{
    auto buffers = std::make_shared<std::vector<wire::LaunchArgument>>();
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        if (const Argument& argument = arguments[position]; argument.buffer != 0) {
            buffers->push_back({.buffer = argument.buffer,
                                .position = static_cast<std::uint16_t>(position),
                                .readOnly = static_cast<std::uint16_t>(argument.object && argument.object->readOnly)});
        }
    }
    return buffers;
}

Command describeLaunch(cl_kernel handle, const Queue& queue, cl_uint dimensions, const size_t* items,
                       const size_t* block)
{
    const auto kernel = kernelOf(handle);
    std::unique_lock lock(registryMutex());
    if (kernel->prepared.device != queue.deviceHandle) {
        lock.unlock();
        const Prepared fresh = prepare(handle, *kernel, queue.deviceHandle);
        lock.lock();
        kernel->prepared = fresh;
    }
    if (!kernel->buffers) {
        kernel->buffers = listBuffers(kernel->arguments);
    }
    for (const Argument& argument : kernel->arguments) {
        if (argument.object) {
            argument.object->lastDevice.store(queue.device.get(), std::memory_order_relaxed);
        }
    }
    const Prepared prepared = kernel->prepared;
    Arguments buffers = kernel->buffers;
    lock.unlock();

    wire::LaunchShape shape = prepared.shape;
    if (block == nullptr && prepared.requiredBlock[0] != 0) {
        block = prepared.requiredBlock.data();
    }
    // With no local size the driver picks one and does not tell which.
    for (cl_uint axis = 0; axis < 3; ++axis) {
        shape.items[axis] = axis >= dimensions ? 1 : (items != nullptr ? items[axis] : 0);
        shape.block[axis] = block == nullptr ? 0 : static_cast<std::uint32_t>(axis < dimensions ? block[axis] : 1);
    }
    return {.record = wire::Launch{.work = {.name = kernel->properties.id()}, .shape = shape},
            .arguments = std::move(buffers)};
}

struct Launch {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t* offset;
    std::shared_ptr<Queue> on; ///< Null when the driver is sure to refuse the call.
    Command command;
    std::uint64_t callKey = 0;
    std::shared_ptr<CountedRun> twin;
    std::string obstacle; ///< To counting it.

    [[nodiscard]] const wire::Launch& record() const { return std::get<wire::Launch>(command.record); }
};

/// Nothing when the program has let one of its buffers go, so that the handle may be dead.
std::optional<LaunchToSave> withArguments(const Launch& launch, const Kernel& kernel)
{
    const wire::LaunchShape& shape = launch.record().shape;
    LaunchToSave whole{launch.queue, launch.kernel, kernel.name, kernel.build, launch.dimensions,
                       {},           shape.items,   shape.block};
    std::copy_n(launch.offset, launch.offset != nullptr ? launch.dimensions : 0, whole.offset.begin());
    const std::lock_guard lock(registryMutex());
    for (const Argument& argument : kernel.arguments) {
        if (argument.object && argument.object->references == 0) {
            return std::nullopt;
        }
        whole.arguments.push_back(argument.value ? *argument.value : ArgumentValue{.isSvm = true});
    }
    return whole;
}

cl_event save(const Launch& launch, std::span<const cl_event> waitList)
{
    auto saved = withArguments(launch, *kernelOf(launch.kernel));
    if (!saved) {
        return nullptr;
    }
    saved->waitList = waitList;
    return saveLaunch(*saved);
}

void prepareTwin(Launch& launch)
{
    const auto kernel = kernelOf(launch.kernel);
    if (std::ranges::count(launch.record().shape.items, 0) > 0 || !isToBeCounted(kernel->name, kernel->build.get())) {
        return;
    }
    const Call preparing("Warpline instruments a kernel", CallCategory::Build);
    try {
        const auto whole = withArguments(launch, *kernel);
        if (!whole) {
            throw wire::NoTwin("The program had released one of its buffers before the launch.");
        }
        launch.twin = std::make_shared<CountedRun>(*whole, kernel->executionInfo);
    } catch (const wire::NoTwin& obstacle) {
        launch.obstacle = obstacle.what();
    }
}

/// `issue(cl_kernel)` calls the driver. Where that refuses the twin the kernel goes, and any error is its own.
template <typename Issue>
cl_int issueEither(Launch& launch, const cl_event* event, const Issue& issue)
{
    if (launch.twin && event != nullptr) {
        const cl_int status = issue(launch.twin->kernel());
        if (status == CL_SUCCESS) {
            launch.twin->fetchAfter(*event);
            launch.command.counted = std::move(launch.twin);
            return status;
        }
        shielded([&] {
            launch.obstacle = "The driver could not launch its twin (OpenCL error " + std::to_string(status) + ").";
        });
    }
    const cl_int status = issue(launch.kernel);
    if (!launch.obstacle.empty()) {
        shielded([&] {
            const auto kernel = kernelOf(launch.kernel);
            status == CL_SUCCESS ? giveUpCounting(kernel->name, kernel->build.get(), launch.obstacle)
                                 : takeBackLaunch(kernel->name, kernel->build.get());
        });
    }
    return status;
}

void describe(Launch& launch, const size_t* items, const size_t* block)
{
    shielded([&] {
        if (auto on = launch.kernel != nullptr && launch.dimensions - 1 < 3 ? queueOf(launch.queue) : nullptr) {
            launch.command = describeLaunch(launch.kernel, *on, launch.dimensions, items, block);
            launch.on = std::move(on);
            if (countsKernels()) {
                prepareTwin(launch);
            }
        }
    });
}

void recordFailure(const Launch& launch)
{
    if (launch.on && launch.callKey != 0) {
        shielded([&launch] {
            write(wire::FailedLaunch{.callKey = launch.callKey,
                                     .kernel = launch.record().work.name,
                                     .device = launch.on->device->properties->id(),
                                     .shape = launch.record().shape});
        });
    }
}

cl_int enqueueRange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                    const size_t* items, const size_t* block, cl_uint waitCount, const cl_event* waitList,
                    cl_event* programsEvent)
{
    Launch launch{queue, kernel, dimensions, offset};
    describe(launch, items, block);
    const auto issue = [&](cl_event* event) {
        cl_event saved = nullptr;
        if (launch.on && std::cmp_greater(launch.record().shape.sharedBytes, launch.on->device->localBytes)) {
            recordFailure(launch); // Now, for some drivers accept it and then abort.
        } else if (launch.on && savesLaunches() && (waitCount == 0) == (waitList == nullptr)) {
            shielded([&] { saved = save(launch, std::span(waitList, waitCount)); });
        }
        const cl_int status = issueEither(launch, event, [&](cl_kernel chosen) {
            return driver.clEnqueueNDRangeKernel(queue, chosen, dimensions, offset, items, block,
                                                 saved != nullptr ? 1 : waitCount, saved != nullptr ? &saved : waitList,
                                                 event);
        });
        if (saved != nullptr) {
            driver.clReleaseEvent(saved);
        }
        return status;
    };
    const cl_int status =
        enqueue({"clEnqueueNDRangeKernel", CallCategory::Launch, queue, programsEvent, CL_FALSE, &launch.callKey},
                issue, [&](const Queue& on) {
                    return launch.on ? std::move(launch.command) : describeLaunch(kernel, on, dimensions, items, block);
                });
    if (status != CL_SUCCESS) {
        recordFailure(launch);
    }
    return status;
}

cl_int enqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint waitCount, const cl_event* waitList,
                   cl_event* programsEvent)
{
    const std::size_t one = 1;
    Launch launch{queue, kernel, 1, nullptr};
    describe(launch, &one, &one);
    const auto issue = [&](cl_event* event) {
        return issueEither(launch, event, [&](cl_kernel chosen) {
            return driver.clEnqueueTask(queue, chosen, waitCount, waitList, event);
        });
    };
    return enqueue({"clEnqueueTask", CallCategory::Launch, queue, programsEvent}, issue, [&](const Queue& on) {
        return launch.on ? std::move(launch.command) : describeLaunch(kernel, on, 1, &one, &one);
    });
}

/// A new kernel may have the address of an old one.
cl_kernel forgetEarlier(cl_kernel kernel)
{
    immortal<Kernels>().erase(kernel);
    return kernel;
}

cl_int createKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel* kernels, cl_uint* count)
{
    cl_uint made = 0;
    cl_uint* place = count != nullptr ? count : &made;
    const cl_int status = driver.clCreateKernelsInProgram(program, capacity, kernels, place);
    if (status == CL_SUCCESS && kernels != nullptr) {
        std::ranges::for_each(std::span(kernels, std::min(capacity, *place)), forgetEarlier);
    }
    return status;
}

cl_kernel cloneKernel(cl_kernel original, cl_int* error)
{
    cl_kernel clone = driver.clCloneKernel(original, error);
    if (clone != nullptr) {
        shielded([&] {
            const auto source = kernelOf(original);
            const auto target = kernelOf(forgetEarlier(clone));
            const std::lock_guard lock(registryMutex());
            target->arguments = source->arguments;
            target->executionInfo = source->executionInfo;
        });
    }
    return clone;
}

} // namespace

void hookKernels(cl_icd_dispatch& table)
{
    table.clCreateKernel = [](auto... all) { return forgetEarlier(driver.clCreateKernel(all...)); };
    table.clCreateKernelsInProgram = createKernelsInProgram;
    table.clCloneKernel = cloneKernel;
    table.clSetKernelArg = setKernelArg;
    table.clSetKernelArgSVMPointer = setKernelArgSvm;
    table.clEnqueueNDRangeKernel = enqueueRange;
    table.clEnqueueTask = enqueueTask;
    table.clSetKernelExecInfo = setExecutionInfo;
}

} // namespace warpline::collect::opencl
