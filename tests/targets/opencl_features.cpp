// The parts of OpenCL that the collector must record, or must not disturb.
#include "opencl_session.h"

#include <csignal>
#include <dlfcn.h>
#include <unistd.h>
#include <vector>

namespace {

void moveBuffers(const Session& session, std::vector<int>& host)
{
    cl_command_queue queue = session.queue;
    cl_mem made = clCreateBuffer(session.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 2048, host.data(), nullptr);
    const int zero = 0;
    check(clEnqueueFillBuffer(queue, session.data, &zero, sizeof(zero), 0, Session::bytes, 0, nullptr, nullptr));
    check(clEnqueueWriteBuffer(queue, session.data, CL_FALSE, 0, 1000, host.data(), 0, nullptr, nullptr)); // site:write
    check(clEnqueueCopyBuffer(queue, made, session.data, 0, 0, 512, 0, nullptr, nullptr));

    cl_kernel tile = clCreateKernel(session.program, "tile", nullptr);
    Session::setBuffer(tile, 0, made);
    Session::setBuffer(tile, 1, session.data);
    check(clSetKernelArg(tile, 2, 256, nullptr));
    const std::array<std::size_t, 2> items{64, 6};
    const std::array<std::size_t, 2> block{16, 2};
    check(
        clEnqueueNDRangeKernel(queue, tile, 2, nullptr, items.data(), block.data(), 0, nullptr, nullptr)); // site:tile
    check(clEnqueueNDRangeKernel(queue, session.bump, 1, nullptr, items.data(), nullptr, 0, nullptr, nullptr));

    check(clEnqueueReadBuffer(queue, session.data, CL_TRUE, 0, 300, host.data(), 0, nullptr, nullptr)); // site:read
    const std::array<std::size_t, 3> origin{};
    const std::array<std::size_t, 3> region{8, 4, 2};
    check(clEnqueueReadBufferRect(queue, made, CL_TRUE, origin.data(), origin.data(), region.data(), 0, 0, 0, 0,
                                  host.data(), 0, nullptr, nullptr));
    check(clReleaseMemObject(made));
}

void useEveryKindOfMemory(long /*unused*/)
{
    const Session session;
    cl_command_queue queue = session.queue;
    std::vector<int> host(1024, 1);
    moveBuffers(session, host);

    cl_mem pinned = clCreateBuffer(session.context, CL_MEM_ALLOC_HOST_PTR, 128, nullptr, nullptr);
    void* mapped = clEnqueueMapBuffer(queue, pinned, CL_TRUE, CL_MAP_WRITE, 0, 128, 0, nullptr, nullptr, nullptr);
    check(clEnqueueWriteBuffer(queue, session.data, CL_TRUE, 0, 128, mapped, 0, nullptr, nullptr));
    check(clEnqueueUnmapMemObject(queue, pinned, mapped, 0, nullptr, nullptr));

    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 5};
    cl_mem image = clCreateImage(session.context, CL_MEM_READ_WRITE, &format, &shape, nullptr, nullptr);
    const std::array<std::size_t, 3> origin{};
    const std::array<std::size_t, 3> region{8, 5, 1};
    check(clEnqueueWriteImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, host.data(), 0, nullptr,
                              nullptr));

    void* shared = clSVMAlloc(session.context, CL_MEM_READ_WRITE, 640, 0);
    check(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, host.data(), 640, 0, nullptr, nullptr));
    check(clFinish(queue));
    clSVMFree(session.context, shared);
}

template <typename Value, typename Getter, typename... Subject>
void print(const char* label, Getter getter, Subject... subject)
{
    Value value{};
    std::size_t size = 0;
    const cl_int status = getter(subject..., sizeof(value), &value, &size);
    std::printf("%s: status %d, %zu bytes:", label, status, status == CL_SUCCESS ? size : 0);
    for (std::size_t index = 0; status == CL_SUCCESS && index < size; ++index) {
        std::printf(" %02x", reinterpret_cast<const unsigned char*>(&value)[index]);
    }
    std::puts("");
}

void printQueue(cl_command_queue queue)
{
    print<cl_command_queue_properties>("properties", clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
    print<std::array<cl_queue_properties, 8>>("property list", clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES_ARRAY);
    print<cl_uint>("queue references", clGetCommandQueueInfo, queue, CL_QUEUE_REFERENCE_COUNT);
}

/// Prints all that could give the collector away. The output must be the same with and without it.
void observe(long /*unused*/)
{
    Session session;
    const std::array<cl_queue_properties, 3> none{CL_QUEUE_PROPERTIES, 0, 0};
    const std::array<cl_queue_properties, 3> timed{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    for (cl_command_queue queue :
         {session.queue, clCreateCommandQueueWithProperties(session.context, session.device, nullptr, nullptr),
          clCreateCommandQueueWithProperties(session.context, session.device, none.data(), nullptr),
          clCreateCommandQueueWithProperties(session.context, session.device, timed.data(), nullptr)}) {
        session.queue = queue;
        cl_event gate = clCreateUserEvent(session.context, nullptr);
        cl_event event = nullptr;
        session.launch(1, &event, gate);
        clRetainEvent(event);
        print<cl_uint>("references while queued", clGetEventInfo, event, CL_EVENT_REFERENCE_COUNT);
        clSetUserEventStatus(gate, CL_COMPLETE);
        session.launchAndWait(3);
        usleep(50000); // The driver's threads drop their own references after the wait has returned.
        print<cl_uint>("references when done", clGetEventInfo, event, CL_EVENT_REFERENCE_COUNT);
        cl_ulong time = 0;
        std::printf("profiling: %d\n",
                    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(time), &time, nullptr));
        clReleaseEvent(event);
        clReleaseEvent(event);
        printQueue(queue);
    }
    print<cl_uint>("context references", clGetContextInfo, session.context, CL_CONTEXT_REFERENCE_COUNT);
    print<cl_uint>("buffer references", clGetMemObjectInfo, session.data, CL_MEM_REFERENCE_COUNT);
    print<std::array<char, 64>>("options", clGetProgramBuildInfo, session.program, session.device,
                                CL_PROGRAM_BUILD_OPTIONS);
    print<std::array<char, 2048>>("log", clGetProgramBuildInfo, session.program, session.device, CL_PROGRAM_BUILD_LOG);
    std::printf("bad launch: %d\n",
                clEnqueueNDRangeKernel(session.queue, session.bump, 0, nullptr, nullptr, nullptr, 0, nullptr, nullptr));
    std::printf("bad queue: %d\n", clFinish(nullptr));
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, nullptr, &blocked);
    for (const int signal : {SIGINT, SIGTERM, SIGPIPE, SIGCHLD, SIGXFSZ}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        std::printf("signal %d: blocked %d, default %d\n", signal, sigismember(&blocked, signal),
                    action.sa_handler == SIG_DFL ? 1 : 0);
    }
}

/// The first command stays blocked while the others pass it, and the process dies right after the wait.
void overtake(long count)
{
    const Session session(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = clCreateUserEvent(session.context, nullptr);
    session.launch(count, nullptr, gate);
    cl_event passing = nullptr;
    session.launch(1, &passing);
    check(clWaitForEvents(1, &passing));
    std::raise(SIGKILL);
}

/// The tests build ./a.so and ./b.so, each with a function that waits for a queue.
void usePlugIns(long /*unused*/)
{
    const Session session;
    for (const char* name : {"./a.so", "./b.so"}) {
        void* plugIn = dlopen(name, RTLD_NOW);
        check(chdir(name[2] == 'b' ? "/" : "."));
        reinterpret_cast<void (*)(cl_command_queue)>(dlsym(plugIn, "run"))(session.queue);
        dlclose(plugIn);
    }
}

void failToBuild(long /*unused*/)
{
    const Session session;
    const char* source = "kernel void broken() { undeclared_name = 1; }";
    cl_program program = clCreateProgramWithSource(session.context, 1, &source, nullptr, nullptr);
    std::printf("%d\n", clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
}

} // namespace

void addFeatures(Scenarios& scenarios)
{
    scenarios["memory"] = useEveryKindOfMemory;
    scenarios["plug-ins"] = usePlugIns;
    scenarios["observe"] = observe;
    scenarios["overtake"] = overtake;
    scenarios["broken-build"] = failToBuild;
    scenarios["two-devices"] = [](long) {
        Session(0, 1).launchAndWait(2);
        Session(0, 0).launchAndWait(5);
    };
}
