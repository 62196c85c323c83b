#include "collectors/opencl/counters/counted_run.h"

#include "collectors/opencl/counters/line_counts.h"

#include <bit>
#include <pthread.h>
#include <thread>

namespace warpline::collect::opencl {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t mostOwnRowBytes = 32 << 20;
constexpr std::uint64_t mostDirectBytes = 64 << 20;
constexpr std::uint32_t hashedMasks = 1 << 22;

/// Where the driver chooses the block, the sizes are for this. The twin has slower ways for groups that they miss.
constexpr std::uint64_t assumedBlock = 16;

std::size_t threadStackBytes()
{
    std::size_t bytes = 2 << 20;
    if (pthread_attr_t attributes; pthread_getattr_default_np(&attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &bytes);
        pthread_attr_destroy(&attributes);
    }
    return bytes;
}

} // namespace

CountedRun::CountedRun(const LaunchToSave& launch, const ExecutionInfo& info)
    : workItems_(launch.items[0] * launch.items[1] * launch.items[2])
{
    auto* const context =
        query<cl_context>(driver.clGetCommandQueueInfo, launch.queue, cl_command_queue_info{CL_QUEUE_CONTEXT});
    auto* const device =
        query<cl_device_id>(driver.clGetCommandQueueInfo, launch.queue, cl_command_queue_info{CL_QUEUE_DEVICE});
    twin_ = twinOf(launch.name, launch.build, context, device);
    cl_int status = CL_SUCCESS;
    kernel_.reset(driver.clCreateKernel(twin_->program.get(), launch.name.c_str(), &status));
    require(status, "make the twin's kernel");
    queue_.reset(driver.clCreateCommandQueue(context, device, 0, &status));
    require(status, "make a queue");
    chooseSizes(launch.block);
    allocate(context);
    setArguments(launch, info);
}

CountedRun::~CountedRun()
{
    for (const Buffer* buffer : {&sums_, &log_}) {
        if (buffer->mapped != nullptr) {
            driver.clEnqueueUnmapMemObject(queue_.get(), buffer->memory.get(), buffer->mapped, 0, nullptr, nullptr);
        }
    }
}

void CountedRun::chooseSizes(const wire::Block& block)
{
    const auto& shape = twin_->plan.shape;
    const std::uint64_t width = twin_->device.warpWidth;
    const std::uint64_t known = std::uint64_t{block[0]} * block[1] * block[2];
    const std::uint64_t size = known != 0 ? known : assumedBlock;
    const std::uint64_t groups = (workItems_ + size - 1) / size;
    const std::uint64_t warps = groups * ((size + width - 1) / width);
    if (twin_->device.runsGroupsSerially) {
        // Across a barrier, all of a group's variables are on one thread's stack, the counters perhaps in two copies.
        const std::uint64_t itemBytes = (std::uint64_t{2} * shape.privateBytes) + shape.variableBytes;
        if (shape.hasBarriers && size * itemBytes > threadStackBytes() / 8 * 7) {
            throw wire::NoTwin("The counters of a whole work-group do not fit on a thread's stack. Raise `ulimit -s`.");
        }
        sizes_.ownRows = std::min(groups, mostOwnRowBytes / sizeof(cl_ulong) / std::max(shape.outputs, 1U));
    }
    sizes_.directWarps =
        shape.directMasks > 0 ? std::min(warps, mostDirectBytes / sizeof(cl_ulong) / shape.directMasks) : 0;
    const bool mayExceed = shape.directMasks > 0 && (known == 0 || sizes_.directWarps < warps);
    sizes_.hashedMasks = shape.hashesMasks || mayExceed ? hashedMasks : 0;
    sizes_.logShift = shape.loggedWarps > 0 ? std::bit_width((warps - 1) / shape.loggedWarps) : 0;

    sums_.bytes = sizeof(cl_ulong) * shape.outputs * (sizes_.ownRows + wire::sharedLanes);
    table_.bytes = sizeof(cl_ulong) *
                   ((std::size_t{sizes_.directWarps} * shape.directMasks) + (std::size_t{2} * sizes_.hashedMasks));
    log_.bytes = sizeof(cl_uint) * wire::logWords * twin_->plan.accesses.size() * width * shape.loggedWarps;
}

void CountedRun::allocate(cl_context context)
{
    constexpr std::string_view what = "make room for the counters";
    for (Buffer* buffer : {&sums_, &table_, &log_}) {
        const cl_ulong zero = 0;
        buffer->bytes = std::max(buffer->bytes, sizeof(zero));
        cl_int status = CL_SUCCESS;
        buffer->memory.reset(driver.clCreateBuffer(context, CL_MEM_READ_WRITE, buffer->bytes, nullptr, &status));
        require(status, what);
        require(driver.clEnqueueFillBuffer(queue_.get(), buffer->memory.get(), &zero, sizeof(zero), 0, buffer->bytes, 0,
                                           nullptr, nullptr),
                what);
    }
    require(driver.clFinish(queue_.get()), what);
}

void CountedRun::setArguments(const LaunchToSave& launch, const ExecutionInfo& info)
{
    constexpr std::string_view what = "give the twin its arguments";
    const auto count = query<cl_uint>(driver.clGetKernelInfo, launch.kernel, cl_kernel_info{CL_KERNEL_NUM_ARGS});
    cl_uint position = 0;
    for (; position < count; ++position) {
        const ArgumentValue argument =
            position < launch.arguments.size() ? launch.arguments[position] : ArgumentValue{.isSvm = true};
        if (argument.isSvm && argument.bytes.empty()) {
            throw wire::NoTwin("One of its arguments was set through an extension.");
        }
        if (const void* address = nullptr; argument.isSvm) {
            std::memcpy(static_cast<void*>(&address), argument.bytes.data(), sizeof(address));
            require(driver.clSetKernelArgSVMPointer(kernel(), position, address), what);
        } else {
            require(argument.bytes.empty()
                        ? driver.clSetKernelArg(kernel(), position, argument.localBytes, nullptr)
                        : driver.clSetKernelArg(kernel(), position, argument.bytes.size(), argument.bytes.data()),
                    what);
        }
    }
    for (const Buffer* buffer : {&sums_, &table_, &log_}) {
        cl_mem memory = buffer->memory.get();
        require(driver.clSetKernelArg(kernel(), position++, sizeof(void*), static_cast<const void*>(&memory)), what);
    }
    require(driver.clSetKernelArg(kernel(), position, sizeof(sizes_), &sizes_), what);
    for (const auto& [name, value] : info) {
        require(driver.clSetKernelExecInfo(kernel(), name, value.size(), value.data()), what);
    }
}

void CountedRun::fetchAfter(cl_event launch)
{
    for (Buffer* buffer : {&sums_, &log_}) {
        cl_event mapped = nullptr;
        buffer->mapped = driver.clEnqueueMapBuffer(queue_.get(), buffer->memory.get(), CL_FALSE, CL_MAP_READ, 0,
                                                   buffer->bytes, 1, &launch, &mapped, nullptr);
        fetched_.reset(mapped);
    }
    driver.clFlush(queue_.get());
    table_.memory.reset(); // The driver keeps it until the launch has ended.
}

bool CountedRun::hasCounts() const
{
    // Not clWaitForEvents: this may be the driver's own thread, in a callback of the program.
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    while (fetched_ && query<cl_int>(driver.clGetEventInfo, fetched_.get(),
                                     cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS}) > CL_COMPLETE) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(50us);
    }
    return true;
}

wire::Id CountedRun::fileId(std::size_t index) const
{
    const auto& [path, text] = twin_->plan.files.at(index);
    return Properties()
        .add("path", path)
        .add("folder", twin_->build->units.front()->request.folder)
        .add("text", text)
        .id();
}

wire::CountedLaunch CountedRun::recordOf(const wire::Launch& launch) const
{
    const wire::TwinPlan& plan = twin_->plan;
    wire::CountedLaunch record{.work = launch.work,
                               .shape = launch.shape,
                               .source = fileId(plan.shape.kernelFile),
                               .remark = plan.remark.empty() ? 0 : intern(plan.remark),
                               .warpWidth = twin_->device.warpWidth};
    if (!fetched_ || sums_.mapped == nullptr || log_.mapped == nullptr ||
        query<cl_int>(driver.clGetEventInfo, fetched_.get(), cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS}) !=
            CL_COMPLETE) {
        record.remark = Literal("The counts of a launch could not be read from the device.").id();
        return record;
    }
    auto lines =
        lineCountsOf(plan, {{static_cast<const std::uint64_t*>(sums_.mapped), sums_.bytes / sizeof(std::uint64_t)},
                            {static_cast<const std::uint32_t*>(log_.mapped), log_.bytes / sizeof(std::uint32_t)},
                            sizes_.ownRows,
                            workItems_,
                            twin_->device.warpWidth});
    std::map<wire::Id, wire::Id> files;
    for (wire::LineCounts& line : lines) {
        const auto [known, isNew] = files.try_emplace(line.file);
        line.file = known->second = isNew ? fileId(line.file) : known->second;
    }
    record.lines = intern({reinterpret_cast<const char*>(lines.data()), std::span(lines).size_bytes()});
    return record;
}

} // namespace warpline::collect::opencl
