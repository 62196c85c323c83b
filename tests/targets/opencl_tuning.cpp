// Kernels for `warpline tune`, most of which a wrong block would break. The number is the block.
#include "opencl_bench.h"

namespace {

constexpr int many = 1 << 19;

/// `make` gives the kernel for an input and an output of `count` floats.
template <typename Make>
void runTwice(std::size_t count, const Bench::Sides& items, const Bench::Sides& block, const Make& make)
{
    const Bench cl;
    cl_mem y = cl.buffer(std::vector<float>(count));
    cl_kernel kernel = make(cl, cl.buffer(Bench::ramp(count)), y);
    check(cl.start(kernel, items, block));
    check(cl.start(kernel, items, block));
    cl.printSum(y, count);
}

auto named(const char* name)
{
    return [name](const Bench& cl, cl_mem x, cl_mem y) { return cl.kernel(name, x, y); };
}

void guarded(long block)
{
    constexpr int count = many + 3;
    const auto side = static_cast<std::size_t>(block);
    runTwice(count, {block > 0 ? (count + side - 1) / side * side : count},
             block > 0 ? Bench::Sides{side} : Bench::Sides{},
             [](const Bench& cl, cl_mem x, cl_mem y) { return cl.kernel("axpy", count, x, y); });
}

void plane(long block)
{
    const auto side = static_cast<std::size_t>(block);
    runTwice(1 << 20, {1024, 1024}, {side, side},
             [](const Bench& cl, cl_mem x, cl_mem y) { return cl.kernel("blur", 1024, x, y); });
}

void reduction(long block)
{
    const auto side = static_cast<std::size_t>(block);
    runTwice(many, {many}, {side},
             [side](const Bench& cl, cl_mem x, cl_mem y) { return cl.kernel("partials", x, y, LocalBytes{4 * side}); });
}

void idle(long /*block*/)
{
    runTwice(many, {many}, {1}, [](const Bench& cl, cl_mem x, cl_mem y) { return cl.kernel("axpy", 0, x, y); });
}

/// The launch waits for an event that is set only after it has been enqueued, on a queue with no order.
void behindUserEvent(long /*block*/)
{
    const Bench cl(0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    std::vector<float> values = Bench::ramp(many);
    cl_mem x = clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, many * sizeof(float),
                              values.data(), nullptr);
    cl_mem y = cl.buffer(values);
    cl_event gate = clCreateUserEvent(cl.context, nullptr);
    check(cl.start(cl.kernel("axpy", many, x, y), {many}, {1}, gate));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    check(clFinish(cl.queue));
    cl.printSum(y, many);
}

/// Every block gets the first launch right, since its input is all zeros.
void warmUp(long /*block*/)
{
    const Bench cl;
    cl_mem y = cl.buffer(std::vector<float>(many));
    for (const auto& input : {std::vector<float>(many), Bench::ramp(many)}) {
        check(cl.start(cl.kernel("mirror", cl.buffer(input), y), {many}, {1}));
    }
    cl.printSum(y, many);
}

void churnTenTimes(cl_uint device, std::size_t blocks)
{
    const std::size_t count = 256 * blocks;
    const Bench cl(device);
    cl_mem y = cl.buffer(Bench::ramp(count));
    cl_kernel churn = cl.kernel("churn", 128, static_cast<int>(count), y);
    for (int step = 0; step < 10; ++step) {
        check(cl.start(churn, {count}, {256}));
    }
    cl.printSum(y, count);
}

} // namespace

void addTuning(Scenarios& scenarios)
{
    scenarios.insert({{"guarded", guarded},
                      {"plane", plane},
                      {"reduction", reduction},
                      {"changes-nothing", idle},
                      {"behind-user-event", behindUserEvent},
                      {"warm-up", warmUp}});
    scenarios["on-device"] = [](long index) { churnTenTimes(static_cast<cl_uint>(index), 256); };
    scenarios["steady"] = [](long blocks) { churnTenTimes(0, static_cast<std::size_t>(blocks)); };
    scenarios["reads-past-end"] = [](long) { runTwice(many + 21, {many + 21}, {1}, named("tally")); };
    scenarios["unguarded"] = [](long) { runTwice(many + 21, {many + 21}, {1}, named("unguarded")); }; // A prime.
    scenarios["fixed-tile"] = [](long) { runTwice(many, {many}, {2}, named("staged")); };
    scenarios["brittle"] = [](long) { runTwice(many, {many}, {1}, named("brittle")); };
}
