// Solves A x = b by conjugate gradients, for one implicit step of heat flow on a square. Usage: cg-opencl [SIDE]
//
// Each iteration needs two dot products on the host. On the timeline, look at how the queue drains at each read and
// the device waits for the next launch.
#include "setup.h"

#include <math.h>

static const char* source =
    "// q = A p, where A is the five-point stencil with a heavier centre.\n"
    "kernel void spmv(int side, global const double* p, global double* q)\n"
    "{\n"
    "    const int i = get_global_id(0);\n"
    "    const int column = i % side;\n"
    "    if (i < side * side) {\n"
    "        q[i] = 4.1 * p[i] - (column > 0 ? p[i - 1] : 0) - (column < side - 1 ? p[i + 1] : 0)\n"
    "               - (i >= side ? p[i - side] : 0) - (i < side * (side - 1) ? p[i + side] : 0);\n"
    "    }\n"
    "}\n"
    "\n"
    "// One partial sum a work-group; the host adds them up.\n"
    "kernel void dot_product(int n, global const double* a, global const double* b, global double* partial)\n"
    "{\n"
    "    local double sums[256];\n"
    "    const int i = get_global_id(0);\n"
    "    const int lane = get_local_id(0);\n"
    "    sums[lane] = i < n ? a[i] * b[i] : 0;\n"
    "    for (int width = 128; width > 0; width /= 2) {\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        if (lane < width) {\n"
    "            sums[lane] += sums[lane + width];\n"
    "        }\n"
    "    }\n"
    "    if (lane == 0) {\n"
    "        partial[get_group_id(0)] = sums[0];\n"
    "    }\n"
    "}\n"
    "\n"
    "// y = alpha x + y\n"
    "kernel void daxpy(int n, double alpha, global const double* x, global double* y)\n"
    "{\n"
    "    const int i = get_global_id(0);\n"
    "    if (i < n) {\n"
    "        y[i] += alpha * x[i];\n"
    "    }\n"
    "}\n"
    "\n"
    "// y = x + beta y\n"
    "kernel void xpby(int n, double beta, global const double* x, global double* y)\n"
    "{\n"
    "    const int i = get_global_id(0);\n"
    "    if (i < n) {\n"
    "        y[i] = x[i] + beta * y[i];\n"
    "    }\n"
    "}\n";

static const size_t block = 256;
static const int maxIterations = 500;

// What every launch needs.
typedef struct {
    cl_command_queue queue;
    int n;
    size_t items;
    cl_kernel dot;
    cl_mem partial;
    double* sums;
} Solver;

static double dot(const Solver* s, cl_mem a, cl_mem b)
{
    const size_t groups = s->items / block;
    SET_ARG(s->dot, 0, s->n);
    SET_ARG(s->dot, 1, a);
    SET_ARG(s->dot, 2, b);
    SET_ARG(s->dot, 3, s->partial);
    CHECK(clEnqueueNDRangeKernel(s->queue, s->dot, 1, NULL, &s->items, &block, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(s->queue, s->partial, CL_TRUE, 0, groups * sizeof(double), s->sums, 0, NULL, NULL));
    double sum = 0;
    for (size_t group = 0; group < groups; ++group) {
        sum += s->sums[group];
    }
    return sum;
}

static cl_kernel withArgs(const Solver* s, cl_kernel kernel, double factor, cl_mem x, cl_mem y)
{
    SET_ARG(kernel, 0, s->n);
    SET_ARG(kernel, 1, factor);
    SET_ARG(kernel, 2, x);
    SET_ARG(kernel, 3, y);
    return kernel;
}

int main(int argc, char** argv)
{
    const int side = argumentOr(argc, argv, 1, 512, 16384);
    const int n = side * side;
    const size_t bytes = n * sizeof(double);
    const size_t items = (n + block - 1) / block * block;
    const double zero = 0;

    double* host = malloc(bytes);
    for (int i = 0; i < n; ++i) {
        host[i] = 1 + i % 13;
    }

    const Setup cl = setUp(source);
    cl_command_queue queue = cl.queue;
    cl_kernel spmv = clCreateKernel(cl.program, "spmv", NULL);
    cl_kernel daxpy = clCreateKernel(cl.program, "daxpy", NULL);
    cl_kernel xpby = clCreateKernel(cl.program, "xpby", NULL);
    cl_mem x = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_mem r = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_mem p = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_mem q = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_mem partial = clCreateBuffer(cl.context, CL_MEM_WRITE_ONLY, items / block * sizeof(double), NULL, NULL);
    const Solver s = {queue, n, items, clCreateKernel(cl.program, "dot_product", NULL), partial, host};

    // With x = 0, the residual and the first direction are both b.
    CHECK(clEnqueueFillBuffer(queue, x, &zero, sizeof(zero), 0, bytes, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(queue, r, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    CHECK(clEnqueueCopyBuffer(queue, r, p, 0, 0, bytes, 0, NULL, NULL));
    SET_ARG(spmv, 0, side);
    SET_ARG(spmv, 1, p);
    SET_ARG(spmv, 2, q);

    const double first = dot(&s, r, r);
    double residual = first;
    int iteration = 0;
    for (; iteration < maxIterations && residual > 1e-16 * first; ++iteration) {
        CHECK(clEnqueueNDRangeKernel(queue, spmv, 1, NULL, &items, &block, 0, NULL, NULL));
        const double alpha = residual / dot(&s, p, q);
        CHECK(clEnqueueNDRangeKernel(queue, withArgs(&s, daxpy, alpha, p, x), 1, NULL, &items, &block, 0, NULL, NULL));
        CHECK(clEnqueueNDRangeKernel(queue, withArgs(&s, daxpy, -alpha, q, r), 1, NULL, &items, &block, 0, NULL, NULL));
        const double next = dot(&s, r, r);
        const double beta = next / residual;
        CHECK(clEnqueueNDRangeKernel(queue, withArgs(&s, xpby, beta, r, p), 1, NULL, &items, &block, 0, NULL, NULL));
        residual = next;
    }
    CHECK(clEnqueueReadBuffer(queue, x, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    printf("cg: %d unknowns, %d iterations, relative residual %.1e, x[0] = %.6f\n", n, iteration,
           sqrt(residual / first), host[0]);

    const cl_mem buffers[] = {x, r, p, q, partial};
    for (int buffer = 0; buffer < 5; ++buffer) {
        clReleaseMemObject(buffers[buffer]);
    }
    tearDown(cl);
    free(host);
    return iteration < maxIterations ? 0 : 1;
}
