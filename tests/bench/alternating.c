// The host and an OpenCL device take turns, to be replayed with changes and then really changed.
// Usage: alternating TRIPS HOST_MICROSECONDS WAITS STEPS
#include "../../examples/opencl/setup.h"

#include <time.h>

static const char* source = "kernel void climb(global float* data, int trips)\n"
                            "{\n"
                            "    float value = data[get_global_id(0)];\n"
                            "    for (int trip = 0; trip < trips; ++trip) {\n"
                            "        value = value * 0.5f + 1;\n"
                            "    }\n"
                            "    data[get_global_id(0)] = value;\n"
                            "}\n";

static double microseconds(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return 1e6 * (double)time.tv_sec + 1e-3 * (double)time.tv_nsec;
}

int main(int argc, char** argv)
{
    const int trips = argumentOr(argc, argv, 1, 1000, 1 << 30);
    const int hostTime = argumentOr(argc, argv, 2, 1000, 1 << 30);
    const int waits = argc > 3 && argv[3][0] == '1';
    const int steps = argumentOr(argc, argv, 4, 100, 1 << 30);
    static float data[256];
    const size_t items = 256;
    const Setup cl = setUp(source);
    cl_mem buffer = clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR, sizeof(data), data, NULL);
    cl_kernel climb = clCreateKernel(cl.program, "climb", NULL);
    SET_ARG(climb, 0, buffer);
    SET_ARG(climb, 1, trips);
    for (int step = 0; step < steps; ++step) {
        CHECK(clEnqueueNDRangeKernel(cl.queue, climb, 1, NULL, &items, &items, 0, NULL, NULL));
        CHECK(waits ? clFinish(cl.queue) : clFlush(cl.queue));
        for (const double end = microseconds() + hostTime; microseconds() < end;) {
        }
        if (step % 10 == 9) {
            CHECK(clEnqueueReadBuffer(cl.queue, buffer, CL_TRUE, 0, sizeof(data), data, 0, NULL, NULL));
        }
    }
    clReleaseKernel(climb);
    clReleaseMemObject(buffer);
    tearDown(cl);
    return 0;
}
