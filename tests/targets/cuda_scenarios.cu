// Usage: cuda-scenarios NAME [NUMBER]
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <nvtx3/nvToolsExt.h>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

__global__ void empty() {}

__global__ void spin(long long cycles)
{
    for (const long long start = clock64(); clock64() - start < cycles;) {
    }
}

namespace demo {
template <typename Value>
__global__ void scale(Value* data, Value factor)
{
    __shared__ Value staged[128];
    staged[threadIdx.x] = data[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    data[blockIdx.x * blockDim.x + threadIdx.x] = staged[127 - threadIdx.x] * factor;
}
} // namespace demo

__global__ void first(float* data)
{
    data[threadIdx.x] += 1;
}
__global__ void second(float* data)
{
    data[threadIdx.x] += 2;
}
__global__ void third(float* data)
{
    data[threadIdx.x] += 3;
}

constexpr size_t bytes = 1 << 20;

// 8 + 30 launches, 8 copies and a fill, on two streams and in a graph.
static void mix()
{
    float* device[2];
    float* pinned = nullptr;
    std::vector<float> pageable(bytes / sizeof(float));
    cudaStream_t streams[2];
    cudaMallocHost(&pinned, bytes);
    for (int index = 0; index < 2; ++index) {
        cudaMalloc(&device[index], bytes); // site:allocate
        cudaStreamCreate(&streams[index]);
    }
    cudaMemset(device[0], 0, bytes);
    for (int step = 0; step < 4; ++step) {
        nvtxRangePushA("step");
        cudaMemcpyAsync(device[0], pinned, bytes, cudaMemcpyHostToDevice, streams[0]); // site:upload
        for (int index = 0; index < 2; ++index) {
            demo::scale<<<dim3(64, 2), 128, 256, streams[index]>>>(device[index], 2.0f); // site:scale
        }
        cudaStreamSynchronize(streams[0]);
        cudaMemcpy(pageable.data(), device[1], bytes / 2, cudaMemcpyDeviceToHost);
        nvtxRangePop();
    }

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
    first<<<1, 32, 0, streams[0]>>>(device[0]);
    second<<<1, 32, 0, streams[0]>>>(device[0]);
    third<<<1, 32, 0, streams[0]>>>(device[0]);
    cudaStreamEndCapture(streams[0], &graph);
    cudaGraphInstantiate(&executable, graph, 0);
    nvtxRangePushA("graphs");
    for (int round = 0; round < 10; ++round) {
        cudaGraphLaunch(executable, streams[0]); // site:graph
    }
    nvtxRangePop();
    cudaDeviceSynchronize();
    cudaFree(device[0]);
    cudaFreeHost(pinned);
}

static void migrate()
{
    float* data = nullptr;
    cudaMallocManaged(&data, bytes);
    std::fill_n(data, bytes / sizeof(float), 1.0f);
    demo::scale<<<bytes / sizeof(float) / 128, 128>>>(data, 2.0f);
    cudaDeviceSynchronize();
    std::printf("%g\n", data[0]);
    cudaFree(data);
}

static void launchEmpty(long count)
{
    for (long done = 0; done < count; ++done) {
        empty<<<1, 1>>>(); // site:empty
    }
    cudaDeviceSynchronize();
}

int main(int argc, char** argv)
{
    const std::string name = argc > 1 ? argv[1] : "";
    const long number = argc > 2 ? std::atol(argv[2]) : 1;
    if (name == "mix") {
        mix();
    } else if (name == "migrate") {
        migrate();
    } else if (name == "launch") {
        launchEmpty(number);
    } else if (name == "rounds") {
        // One round for each byte of input.
        while (std::getchar() != EOF) {
            launchEmpty(number);
            std::puts("done");
            std::fflush(stdout);
        }
    } else if (name == "threads") {
        std::vector<std::thread> threads;
        for (int index = 0; index < 8; ++index) {
            threads.emplace_back(launchEmpty, number);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    } else if (name == "killed" || name == "unfinished") {
        // The finished kernels share a CUPTI buffer with one that is still running.
        spin<<<1, 1>>>(1);
        launchEmpty(number - 1);
        spin<<<1, 1>>>(3'000'000'000);
        if (name == "killed") {
            usleep(100'000);
            std::raise(SIGKILL);
        }
    } else {
        return 98;
    }
    return cudaGetLastError() == cudaSuccess ? 0 : 99;
}
