// Kernels whose counts are known, for `record --counters`. Usage: cuda-counters SCENARIO [LAUNCHES]
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

constexpr int images = 5000;
constexpr int pixels = 784;
constexpr int count = 1 << 22;
constexpr int side = 512;
constexpr int tile = 16;

__device__ int launchesSeen;

__global__ void distances(const int* query, const int* all, int rows, int width, int* result)
{
    const int image = blockIdx.x * blockDim.x + threadIdx.x;
    if (image < rows) { // site:guard
        int sum = 0;
#pragma unroll 1
        for (int pixel = 0; pixel < width; ++pixel) {                   // site:loop
            const int step = query[pixel] - all[image * width + pixel]; // site:gather
            sum += step * step;
        }
        result[image] = sum; // site:result
    }
}

__global__ void axpy(double factor, const double* x, double* y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] += factor * x[i]; // site:axpy
}

__global__ void product(const float* left, const float* right, float* out)
{
    __shared__ float a[tile][tile];
    __shared__ float b[tile][tile];
    const int row = blockIdx.y * tile + threadIdx.y;
    const int column = blockIdx.x * tile + threadIdx.x;
    float sum = 0;
    for (int start = 0; start < side; start += tile) {
        a[threadIdx.y][threadIdx.x] = left[row * side + start + threadIdx.x];
        b[threadIdx.y][threadIdx.x] = right[(start + threadIdx.y) * side + column];
        __syncthreads(); // site:barrier
        for (int k = 0; k < tile; ++k) {
            sum += a[threadIdx.y][k] * b[k][threadIdx.x]; // site:product
        }
        __syncthreads();
    }
    out[row * side + column] = sum;
}

__device__ __noinline__ float climb(float value, int steps)
{
    for (int step = 0; step < steps; ++step) {
        value = value * 0.5F + 1; // site:helper
    }
    return value;
}

__global__ void parted(float* data, int steps)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = data[i];
    if (i % 2 == 0) { // site:parted
        value = climb(value, steps);
    } else {
        for (int step = 0; step < steps; ++step) {
            value = fmaf(value, -0.25F, 3); // site:inlined
        }
    }
    data[i] = value;
}

__global__ void histogram(const int4* values, int* bins)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int4 four = values[i];                                   // site:vector
    atomicAdd(&bins[(four.x + four.y + four.z + four.w) & 63], 1); // site:atomic
    if (i == 0) {
        ++launchesSeen;
    }
}

__global__ void greet()
{
    printf("hello from the device\n");
}

__global__ void bump(int* counter)
{
    atomicAdd(counter, 1);
}

__global__ void climbAndBump(int* counter, int steps)
{
    atomicAdd(counter, climb(threadIdx.x, steps) > 1 ? 1 : 0);
}

__global__ void await(const volatile int* flag)
{
    while (*flag == 0) {
    }
}

template <typename Value>
Value* filled(std::size_t size)
{
    std::vector<Value> values(size);
    for (std::size_t i = 0; i < size; ++i) {
        values[i] = static_cast<Value>(i % 7);
    }
    Value* data = nullptr;
    cudaMalloc(&data, size * sizeof(Value));
    cudaMemcpy(data, values.data(), size * sizeof(Value), cudaMemcpyHostToDevice);
    return data;
}

template <typename Value>
void printSum(const Value* data, std::size_t size)
{
    std::vector<Value> values(size);
    cudaMemcpy(values.data(), data, size * sizeof(Value), cudaMemcpyDefault);
    std::printf("%.17g\n", std::accumulate(values.begin(), values.end(), 0.0));
}

void five(int launches)
{
    int* integers = filled<int>(count);
    int* results = filled<int>(images);
    int* bins = filled<int>(64);
    double* x = filled<double>(count);
    double* y = filled<double>(count);
    float* reals = filled<float>(count);
    float* out = filled<float>(side * side);
    for (int launch = 0; launch < launches; ++launch) {
        distances<<<20, 256>>>(integers + 1, integers, images, pixels, results);
        axpy<<<count / 256, 256>>>(2, x, y);
        product<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(reals, reals, out);
        parted<<<4096, 128>>>(reals, 200);
        histogram<<<count / 4 / 256, 256>>>(reinterpret_cast<int4*>(integers), bins);
    }
    printSum(results, images);
    printSum(y, count);
    printSum(out, side * side);
    printSum(reals, count);
    printSum(bins, 64);
    int seen = 0;
    cudaMemcpyFromSymbol(&seen, launchesSeen, sizeof(seen));
    std::printf("%d\n", seen);
}

void bumpInThreads(int launches)
{
    std::vector<int*> counters{filled<int>(1), filled<int>(1), filled<int>(1), filled<int>(1)};
    std::vector<std::thread> threads;
    for (int* counter : counters) {
        threads.emplace_back([=] {
            for (int launch = 0; launch < launches; ++launch) {
                bump<<<1, 32, 0, cudaStreamPerThread>>>(counter);
            }
            cudaStreamSynchronize(cudaStreamPerThread);
        });
    }
    for (std::size_t index = 0; index < threads.size(); ++index) {
        threads[index].join();
        printSum(counters[index], 1);
    }
}

void bumpInGraph(int launches)
{
    int* counter = filled<int>(1);
    cudaGraph_t graph{};
    cudaGraphExec_t ready{};
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    bump<<<1, 32, 0, cudaStreamPerThread>>>(counter);
    cudaStreamEndCapture(cudaStreamPerThread, &graph);
    cudaGraphInstantiate(&ready, graph);
    for (int launch = 0; launch < launches; ++launch) {
        cudaGraphLaunch(ready, cudaStreamPerThread);
    }
    printSum(counter, 1);
}

int main(int argc, char** argv)
{
    const std::string scenario = argc > 1 ? argv[1] : "five";
    const int launches = argc > 2 ? std::atoi(argv[2]) : 1;
    int* shared = nullptr;
    if (scenario == "pinned" || scenario == "waiting") {
        cudaMallocHost(&shared, sizeof(int));
        *shared = 0;
    } else if (scenario == "managed") {
        cudaMallocManaged(&shared, sizeof(int));
        *shared = 0;
    }
    if (scenario == "five") {
        five(launches);
    } else if (scenario == "printing") {
        greet<<<1, 1>>>();
    } else if (scenario == "threads") {
        bumpInThreads(launches);
    } else if (scenario == "graph") {
        bumpInGraph(launches);
    } else if (scenario == "waiting") {
        await<<<1, 1>>>(shared);
        *static_cast<volatile int*>(shared) = 1;
    } else if (scenario == "refused") {
        shared = filled<int>(1);
        bump<<<1, 4096>>>(shared);
        std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
        bump<<<1, 32>>>(shared);
        printSum(shared, 1);
    } else if (scenario == "faulting") {
        bump<<<1, 32>>>(nullptr);
        std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    } else {
        for (int launch = 0; launch < launches; ++launch) {
            climbAndBump<<<64, 32>>>(shared, 20000);
        }
        printSum(shared, 1);
    }
    std::printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    return 0;
}
