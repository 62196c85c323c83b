// y = alpha x + y, with a block size that is too small. Usage: daxpy-cuda [BLOCK [ITEMS]]
//
// Blocks of 16 leave half of each warp idle, and there are so many blocks that issuing them takes longer than their
// work. Record it as it is and with 256, and compare the medians.
#include "setup.h"

#include <vector>

__global__ void daxpy(int n, double alpha, const double* x, double* y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] += alpha * x[i];
    }
}

int main(int argc, char** argv)
{
    const int block = argumentOr(argc, argv, 1, 16, 1024);
    const int n = argumentOr(argc, argv, 2, 775689, 1 << 28);
    const int steps = 100;
    const double alpha = 0.5;
    const size_t bytes = n * sizeof(double);

    std::vector<double> host(n);
    for (int i = 0; i < n; ++i) {
        host[i] = i % 7;
    }

    double* x = nullptr;
    double* y = nullptr;
    CHECK(cudaMalloc(&x, bytes));
    CHECK(cudaMalloc(&y, bytes));
    CHECK(cudaMemcpy(x, host.data(), bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(y, host.data(), bytes, cudaMemcpyHostToDevice));
    for (int step = 0; step < steps; ++step) {
        daxpy<<<(n + block - 1) / block, block>>>(n, alpha, x, y);
    }
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(host.data(), y, bytes, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int i = 0; i < n; ++i) {
        wrong += host[i] != (i % 7) * (1 + steps * alpha);
    }
    std::printf("daxpy: %d items in blocks of %d, %d steps, %d wrong\n", n, block, steps, wrong);

    CHECK(cudaFree(x));
    CHECK(cudaFree(y));
    return wrong == 0 ? 0 : 1;
}
