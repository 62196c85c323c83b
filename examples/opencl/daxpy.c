// y = alpha x + y, with a work-group size that is too small. Usage: daxpy-opencl [BLOCK [ITEMS]]
//
// A GPU runs work-items in warps of 32 or 64, so groups of 16 leave half of each warp idle, and there are so many
// groups that issuing them takes longer than their work. Record it as it is and with 256, and compare the medians.
#include "setup.h"

static const char* source = "kernel void daxpy(int n, double alpha, global const double* x, global double* y)\n"
                            "{\n"
                            "    const int i = get_global_id(0);\n"
                            "    if (i < n) {\n"
                            "        y[i] += alpha * x[i];\n"
                            "    }\n"
                            "}\n";

int main(int argc, char** argv)
{
    const size_t block = argumentOr(argc, argv, 1, 16, 4096);
    const int n = argumentOr(argc, argv, 2, 775689, 1 << 28);
    const int steps = 100;
    const double alpha = 0.5;
    const size_t bytes = n * sizeof(double);

    double* host = malloc(bytes);
    for (int i = 0; i < n; ++i) {
        host[i] = i % 7;
    }

    const Setup cl = setUp(source);
    cl_mem x = clCreateBuffer(cl.context, CL_MEM_READ_ONLY, bytes, NULL, NULL);
    cl_mem y = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    CHECK(clEnqueueWriteBuffer(cl.queue, x, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(cl.queue, y, CL_TRUE, 0, bytes, host, 0, NULL, NULL));

    cl_kernel daxpy = clCreateKernel(cl.program, "daxpy", NULL);
    SET_ARG(daxpy, 0, n);
    SET_ARG(daxpy, 1, alpha);
    SET_ARG(daxpy, 2, x);
    SET_ARG(daxpy, 3, y);
    const size_t items = (n + block - 1) / block * block;
    for (int step = 0; step < steps; ++step) {
        CHECK(clEnqueueNDRangeKernel(cl.queue, daxpy, 1, NULL, &items, &block, 0, NULL, NULL));
    }
    CHECK(clEnqueueReadBuffer(cl.queue, y, CL_TRUE, 0, bytes, host, 0, NULL, NULL));

    int wrong = 0;
    for (int i = 0; i < n; ++i) {
        wrong += host[i] != (i % 7) * (1 + steps * alpha);
    }
    printf("daxpy: %d items in groups of %zu, %d steps, %d wrong\n", n, block, steps, wrong);

    clReleaseKernel(daxpy);
    clReleaseMemObject(x);
    clReleaseMemObject(y);
    tearDown(cl);
    free(host);
    return wrong == 0 ? 0 : 1;
}
