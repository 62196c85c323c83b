// Usage: cuda-advice NAME [NUMBER]
// For each rule, a program that breaks it (0) and its corrected twin (1). Then kernels for `warpline tune`, most of
// which a wrong block would break; there the number is the block.
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <map>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

constexpr int many = 1 << 22;
constexpr size_t bytes = many * sizeof(float);

__device__ int threadNumber()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void axpy(int n, const float* x, float* y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] += 0.5f * x[i];
    }
}

__global__ void churn(int rounds, int n, float* y)
{
    for (int i = threadNumber(); i < n; i += gridDim.x * blockDim.x) {
        float value = y[i];
        for (int round = 0; round < rounds; ++round) {
            value = value * 0.999f + 1;
        }
        y[i] = value;
    }
}

/// Each thread follows a chain of loads, so only more threads can hide their latency. One path needs many registers.
__device__ __forceinline__ void chase(const float* x, float* y, int rare)
{
    unsigned at = threadNumber();
    for (int hop = 0; hop < 16; ++hop) {
        at = (at + 32 * (unsigned(x[at]) + 4099)) % many;
    }
    float sum = at;
    if (rare != 0) {
        float held[96];
#pragma unroll
        for (int k = 0; k < 96; ++k) {
            held[k] = x[at / 2 + k];
        }
        for (int round = 0; round < rare; ++round)
#pragma unroll
            for (int k = 0; k < 96; ++k) {
                held[k] = held[k] * held[(k + 1) % 96] + 1;
            }
#pragma unroll
        for (int k = 0; k < 96; ++k) {
            sum += held[k];
        }
    }
    y[threadNumber()] = sum;
}
__global__ void hungry(const float* x, float* y, int rare)
{
    chase(x, y, rare);
}
__global__ void __launch_bounds__(256, 4) bounded(const float* x, float* y, int rare)
{
    chase(x, y, rare);
}

__global__ void unguarded(const float* x, float* y)
{
    y[threadNumber()] = 2 * x[threadNumber()];
}
__global__ void hardCoded(const float* x, float* y)
{
    y[blockIdx.x * 1024LL + threadIdx.x] += x[threadNumber()];
}
__global__ void atomicSum(int n, const float* x, float* y)
{
    if (threadNumber() < n) {
        atomicAdd(&y[threadNumber() % 4096], x[threadNumber()] * 0.1f);
    }
}

__global__ void partials(const float* x, float* sums)
{
    extern __shared__ float tile[];
    tile[threadIdx.x] = x[threadNumber()];
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step) {
            tile[threadIdx.x] += tile[threadIdx.x + step];
        }
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = tile[0];
    }
}

__global__ void mirror(const float* x, float* y)
{
    y[threadNumber()] = x[threadNumber() ^ (blockDim.x - 1) ^ 15] + 1;
}

__device__ float perBlock[many];
__global__ void writesVariable(int n, const float* x, float* y)
{
    if (threadNumber() < n) {
        y[threadNumber()] = x[threadNumber()] + 1;
    }
    if (threadIdx.x == 0) {
        perBlock[blockIdx.x] = 1;
    }
}

__global__ void cube(int side, const float* from, float* to)
{
    const int x = threadNumber(), y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < side && y < side && z + 1 < side) {
        to[(z * side + y) * side + x] = from[((z + 1) * side + y) * side + x] + 1;
    }
}

struct Data {
    std::vector<float> host = std::vector<float>(many, 1);
    float* x = nullptr;
    float* y = nullptr;

    Data()
    {
        for (int i = 0; i < many; ++i) {
            host[i] = i / 32 % 101 + 1;
        }
        for (float** buffer : {&x, &y}) {
            cudaMalloc(buffer, bytes);
            cudaMemcpy(*buffer, host.data(), bytes, cudaMemcpyHostToDevice);
        }
    }
    void run(int block = 256, int n = many) { axpy<<<(n + block - 1) / block, block>>>(n, x, y); }
    void upload(float* to, const float* from) { cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice); }
    void download(const float* from) { cudaMemcpy(host.data(), from, bytes, cudaMemcpyDeviceToHost); }
    double sum() { return download(y), std::accumulate(host.begin(), host.end(), 0.0); }
};

template <typename Part>
void onAllCores(const Part& part)
{
    const long cores = std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::thread> threads;
    for (long core = 0; core < cores; ++core) {
        threads.emplace_back(part, many * core / cores, many * (core + 1) / cores);
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

template <typename Step>
void repeat(int steps, const Step& step)
{
    step(0);
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int number = 1; number <= steps; ++number) {
        step(number);
    }
    cudaDeviceSynchronize();
    std::printf("elapsed_ms %.3f\n",
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

using Scenarios = std::map<std::string, void (*)(Data&, int)>;

const Scenarios twins{
    {"block-size", [](Data& d, int fixed) { repeat(200, [&](int) { d.run(fixed ? 256 : 16); }); }},
    {"shared-memory",
     [](Data& d, int fixed) {
         repeat(50, [&](int) { bounded<<<many / 128, 128, fixed ? 8192 : 49152>>>(d.x, d.y, 0); });
     }},
    {"shared-too-large", [](Data& d, int fixed) { partials<<<1024, 256, fixed ? 1024 : 300000>>>(d.x, d.y); }},
    {"shared-without-opt-in", [](Data& d, int fixed) { partials<<<1024, 256, fixed ? 1024 : 60000>>>(d.x, d.y); }},
    {"block-too-large", [](Data& d, int fixed) { d.run(fixed ? 256 : 2048); }},
    {"registers",
     [](Data& d, int fixed) {
         repeat(50, [&](int) { (fixed ? bounded : hungry)<<<many / 256, 256>>>(d.x, d.y, 0); });
     }},
    {"small-grid",
     [](Data& d, int fixed) { repeat(10, [&](int) { churn<<<fixed ? 4096 : 8, 256>>>(64, many, d.y); }); }},
    {"not-worth-copying",
     [](Data& d, int fixed) {
         std::vector<float> input(many, 2);
         repeat(20, [&](int step) {
             input[0] = step;
             if (fixed) {
                 return onAllCores([&](int first, int last) {
                     for (int i = first; i < last; ++i) {
                         d.host[i] += 0.5f * input[i];
                     }
                 });
             }
             d.upload(d.x, input.data());
             d.run();
             d.download(d.y);
         });
     }},
    {"host-step",
     [](Data& d, int fixed) {
         repeat(20, [&](int) {
             d.run();
             if (fixed) {
                 return unguarded<<<many / 256, 256>>>(d.y, d.y);
             }
             d.download(d.y);
             for (float& value : d.host) {
                 value *= 2;
             }
             d.upload(d.y, d.host.data());
         });
     }},
    {"same-upload",
     [](Data& d, int fixed) {
         repeat(20, [&](int) {
             if (!fixed) {
                 d.upload(d.x, d.host.data());
             }
             d.run();
         });
     }},
    {"same-download",
     [](Data& d, int fixed) {
         repeat(20, [&](int) {
             d.run();
             if (!fixed) {
                 d.download(d.x);
             }
         });
     }},
    {"pageable-transfer",
     [](Data& d, int fixed) {
         float* from = d.host.data();
         if (fixed) {
             cudaMallocHost(&from, bytes);
         }
         repeat(50, [&](int step) {
             from[0] = step;
             d.upload(d.x, from);
             d.run();
         });
     }},
    {"needless-sync",
     [](Data& d, int fixed) {
         repeat(2000, [&](int) {
             d.run();
             if (!fixed) {
                 cudaDeviceSynchronize();
             }
         });
     }},
    {"launch-bound",
     [](Data& d, int fixed) {
         repeat(fixed ? 10 : 10000, [&](int) { churn<<<132, 64>>>(fixed ? 1000 : 1, 8448, d.y); });
     }},
    {"idle-device",
     [](Data& d, int fixed) {
         repeat(20, [&](int) {
             churn<<<4096, 256>>>(40000, many, d.y);
             if (!fixed) {
                 cudaDeviceSynchronize();
             }
             std::this_thread::sleep_for(std::chrono::milliseconds(3));
         });
     }},
};

const Scenarios tuning{
    {"guarded", [](Data& d, int block) { d.run(block, many - 77); }},
    {"unguarded", [](Data& d, int block) { unguarded<<<many / block, block>>>(d.x, d.y); }},
    {"hard-coded",
     [](Data& d, int) {
         hardCoded<<<many / 1024, 1024>>>(d.x, d.y);
         unguarded<<<many / 16, 16>>>(d.y, d.x);
     }},
    {"reduction", [](Data& d, int block) { partials<<<many / block, block, block * sizeof(float)>>>(d.x, d.y); }},
    {"atomics", [](Data& d, int block) { atomicSum<<<many / block, block>>>(many, d.x, d.y); }},
    {"variable", [](Data& d, int block) { writesVariable<<<many / block, block>>>(many, d.x, d.y); }},
    {"cube",
     [](Data& d, int side) {
         cube<<<dim3(160 / side, 160 / side, 160 / side), dim3(side, side, side)>>>(160, d.x, d.y);
     }},
    {"other-memory",
     [](Data& d, int block) {
         float* managed = nullptr;
         float* pinned = nullptr;
         cudaMallocManaged(&managed, bytes);
         cudaMallocHost(&pinned, bytes);
         cudaMallocAsync(&d.y, bytes, nullptr);
         cudaMemset(d.y, 0, bytes);
         cudaMemcpy(managed, d.x, bytes, cudaMemcpyDefault);
         axpy<<<many / block, block>>>(many, managed, d.y);
     }},
    {"warm-up",
     [](Data& d, int block) {
         cudaMemset(d.x, 0, bytes);
         mirror<<<many / block, block>>>(d.x, d.y);
         d.upload(d.x, d.host.data());
         mirror<<<many / block, block>>>(d.x, d.y);
     }},
    {"shorter-again",
     [](Data& d, int block) {
         // The bare and the recorded run make 9 launches, and any later one makes 2.
         const bool isLater = !std::filesystem::create_directory("one") && !std::filesystem::create_directory("two");
         for (int launch = 0; launch < (isLater ? 2 : 9); ++launch) {
             d.run(block);
         }
     }},
    {"timing-loop",
     [](Data& d, int block) {
         for (int launch = 0; launch < 40; ++launch) {
             unguarded<<<many / block, block>>>(d.x, d.y);
         }
     }},
    {"short-timing-loop",
     [](Data& d, int block) {
         for (int launch = 0; launch < 3; ++launch) {
             unguarded<<<many / block, block>>>(d.x, d.y);
         }
     }},
    {"warm-ups-then-timing-loop",
     [](Data& d, int block) {
         cudaMemset(d.x, 0, bytes);
         for (int launch = 0; launch < 40; ++launch) {
             if (launch == 3) {
                 d.upload(d.x, d.host.data());
             }
             mirror<<<many / block, block>>>(d.x, d.y);
         }
     }},
    {"writes-file",
     [](Data& d, int block) {
         std::FILE* file = std::fopen("result.txt", "w");
         d.run(block);
         std::fprintf(file, "%.1f\n", d.sum());
         std::fclose(file);
     }},
};

int main(int argc, char** argv)
{
    for (const Scenarios* scenarios : {&twins, &tuning}) {
        if (const auto found = scenarios->find(argc > 1 ? argv[1] : ""); found != scenarios->end()) {
            Data data;
            found->second(data, argc > 2 ? std::stoi(argv[2]) : 0);
            const cudaError_t status = cudaGetLastError();
            std::printf("status %d sum %.6g\n", status, data.sum());
            return 0;
        }
    }
    return 98;
}
