// Solves A x = b by conjugate gradients, for one implicit step of heat flow on a square. Usage: cg-cuda [SIDE]
//
// NVTX ranges name the phases, so try `warpline record --range solve`. Each iteration needs two dot products on the
// host: on the timeline, look at how the stream drains at each copy and the device waits for the next launch.
#include "setup.h"

#include <cmath>
#include <numeric>
#include <nvtx3/nvToolsExt.h>
#include <vector>

constexpr int block = 256;
constexpr int maxIterations = 500;

// q = A p, where A is the five-point stencil with a heavier centre.
__global__ void spmv(int side, const double* p, double* q)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = i % side;
    if (i < side * side) {
        q[i] = 4.1 * p[i] - (column > 0 ? p[i - 1] : 0) - (column < side - 1 ? p[i + 1] : 0) -
               (i >= side ? p[i - side] : 0) - (i < side * (side - 1) ? p[i + side] : 0);
    }
}

// One partial sum a block; the host adds them up.
__global__ void dotProduct(int n, const double* a, const double* b, double* partial)
{
    __shared__ double sums[block];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[threadIdx.x] = i < n ? a[i] * b[i] : 0;
    for (int width = block / 2; width > 0; width /= 2) {
        __syncthreads();
        if (threadIdx.x < width) {
            sums[threadIdx.x] += sums[threadIdx.x + width];
        }
    }
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sums[0];
    }
}

// y = alpha x + y
__global__ void daxpy(int n, double alpha, const double* x, double* y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] += alpha * x[i];
    }
}

// y = x + beta y
__global__ void xpby(int n, double beta, const double* x, double* y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = x[i] + beta * y[i];
    }
}

static double dot(int n, const double* a, const double* b, double* partial)
{
    std::vector<double> sums((n + block - 1) / block);
    dotProduct<<<sums.size(), block>>>(n, a, b, partial);
    CHECK(cudaMemcpy(sums.data(), partial, sums.size() * sizeof(double), cudaMemcpyDeviceToHost));
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

int main(int argc, char** argv)
{
    const int side = argumentOr(argc, argv, 1, 2048, 16384);
    const int n = side * side;
    const int blocks = (n + block - 1) / block;
    const size_t bytes = n * sizeof(double);

    std::vector<double> host(n);
    for (int i = 0; i < n; ++i) {
        host[i] = 1 + i % 13;
    }

    double *x, *r, *p, *q, *partial;
    CHECK(cudaMalloc(&x, bytes));
    CHECK(cudaMalloc(&r, bytes));
    CHECK(cudaMalloc(&p, bytes));
    CHECK(cudaMalloc(&q, bytes));
    CHECK(cudaMalloc(&partial, blocks * sizeof(double)));

    // With x = 0, the residual and the first direction are both b.
    CHECK(cudaMemset(x, 0, bytes));
    CHECK(cudaMemcpy(r, host.data(), bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(p, r, bytes, cudaMemcpyDeviceToDevice));

    nvtxRangePushA("solve");
    const double first = dot(n, r, r, partial);
    double residual = first;
    int iteration = 0;
    for (; iteration < maxIterations && residual > 1e-16 * first; ++iteration) {
        nvtxRangePushA("multiply");
        spmv<<<blocks, block>>>(side, p, q);
        const double alpha = residual / dot(n, p, q, partial);
        nvtxRangePop();

        nvtxRangePushA("update");
        daxpy<<<blocks, block>>>(n, alpha, p, x);
        daxpy<<<blocks, block>>>(n, -alpha, q, r);
        const double next = dot(n, r, r, partial);
        xpby<<<blocks, block>>>(n, next / residual, r, p);
        residual = next;
        nvtxRangePop();
    }
    nvtxRangePop();

    CHECK(cudaMemcpy(host.data(), x, bytes, cudaMemcpyDeviceToHost));
    std::printf("cg: %d unknowns, %d iterations, relative residual %.1e, x[0] = %.6f\n", n, iteration,
                std::sqrt(residual / first), host[0]);
    for (double* buffer : {x, r, p, q, partial}) {
        CHECK(cudaFree(buffer));
    }
    return iteration < maxIterations ? 0 : 1;
}
