// Usage: warpline-peaks [PLATFORM DEVICE]
// Measures the memory bandwidth and the rates of multiply-adds of an OpenCL device, and prints each as a key and a
// number. Without arguments it takes the first GPU, or else any device, prints its name, and adds its link and
// launches.
#include <CL/cl.h>
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <string>
#include <unistd.h>

namespace {

constexpr unsigned mostSeconds = 20;
constexpr int rounds = 5;
constexpr double longEnoughSeconds = 0.02;
constexpr std::size_t streamedBytes = 512 << 20; // Past any cache.

/// Eight independent chains, each of twice the native width, cover the latency of a multiply-add.
constexpr const char* source = R"cl(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
kernel void stream(global float16* data, int trips) { data[get_global_id(0)] += 1.0f; }
kernel void compute(global T* data, int trips)
{
    T a = data[0], b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5, g = a + 6, h = a + get_global_id(0), k = data[1];
    for (int trip = 0; trip < trips; ++trip) {
        a = a * k + k; b = b * k + k; c = c * k + k; d = d * k + k;
        e = e * k + k; f = f * k + k; g = g * k + k; h = h * k + k;
    }
    data[2 + get_global_id(0)] = a + b + c + d + e + f + g + h;
}
)cl";
constexpr double flopsPerLaneAndTrip = 16;

template <typename Getter, typename Handle>
std::string nameOf(Getter getter, Handle handle, cl_uint key)
{
    std::array<char, 1024> name{};
    getter(handle, key, name.size() - 1, name.data(), nullptr);
    return name.data();
}

template <typename Value>
Value featureOf(cl_device_id device, cl_device_info key)
{
    Value value{};
    clGetDeviceInfo(device, key, sizeof(value), &value, nullptr);
    return value;
}

cl_device_id findDevice(const std::string& platformName, const std::string& deviceName)
{
    std::array<cl_platform_id, 32> platforms{};
    clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
    for (cl_platform_id platform : platforms) {
        std::array<cl_device_id, 64> devices{};
        if (platform != nullptr && nameOf(clGetPlatformInfo, platform, CL_PLATFORM_NAME) == platformName) {
            clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
        }
        for (cl_device_id device : devices) {
            if (device != nullptr && nameOf(clGetDeviceInfo, device, CL_DEVICE_NAME) == deviceName) {
                return device;
            }
        }
    }
    return nullptr;
}

cl_device_id firstDevice()
{
    std::array<cl_platform_id, 32> platforms{};
    clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
    cl_device_id device = nullptr;
    for (const cl_device_type type : std::array<cl_device_type, 2>{CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL}) {
        for (cl_platform_id platform : platforms) {
            if (platform != nullptr && clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS) {
                return device;
            }
        }
    }
    return nullptr;
}

double secondsSince(std::chrono::steady_clock::time_point start)
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Bench {
public:
    explicit Bench(cl_device_id device)
        : device_(device), context_(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr)),
          queue_(clCreateCommandQueue(context_, device, CL_QUEUE_PROFILING_ENABLE, nullptr)),
          bytes_(std::min<std::size_t>(streamedBytes, featureOf<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) >>
                 20U << 20U),
          buffer_(clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes_, nullptr, nullptr))
    {}

    void measureFlops(const char* key, const std::string& type, cl_device_info widthKey)
    {
        const auto native = featureOf<cl_uint>(device_, widthKey);
        if (native == 0) {
            return;
        }
        clear();
        const cl_uint lanes = std::clamp(2 * native, 2U, 16U);
        cl_kernel kernel = kernelOf("compute", type + std::to_string(lanes));
        const std::size_t items = std::size_t{featureOf<cl_uint>(device_, CL_DEVICE_MAX_COMPUTE_UNITS)} * 2048;
        int trips = 16;
        for (double seconds = 0;
             trips < (1 << 24) && (seconds = secondsOf(kernel, items, trips)) > 0 && seconds < longEnoughSeconds;) {
            trips *= 2;
        }
        print(key, flopsPerLaneAndTrip * lanes * trips * static_cast<double>(items), kernel, items, trips);
    }

    void measureBandwidth()
    {
        clear();
        print("bytes_per_s", 2.0 * static_cast<double>(bytes_), kernelOf("stream", "float"),
              bytes_ / sizeof(cl_float16), 0);
    }

    /// From pinned memory.
    void measureLink()
    {
        const std::size_t bytes = std::min<std::size_t>(bytes_, 64 << 20);
        cl_mem pinned = clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, nullptr);
        const void* host =
            clEnqueueMapBuffer(queue_, pinned, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr, nullptr);
        double best = 0;
        for (int round = 0; round < rounds && host != nullptr; ++round) {
            const auto start = std::chrono::steady_clock::now();
            if (clEnqueueWriteBuffer(queue_, buffer_, CL_TRUE, 0, bytes, host, 0, nullptr, nullptr) == CL_SUCCESS &&
                clFinish(queue_) == CL_SUCCESS) {
                best = std::max(best, static_cast<double>(bytes) / secondsSince(start));
            }
        }
        std::printf("link_bytes_per_s %.0f\n", best);
    }

    void measureLaunches()
    {
        constexpr int launches = 200;
        const std::size_t items = 64;
        cl_kernel kernel = kernelOf("stream", "float");
        double onDevice = 1;
        double onHost = 1;
        for (int round = 0; round < 2 * rounds; ++round) {
            onDevice = std::min(onDevice, secondsOf(kernel, items, 0));
            const auto start = std::chrono::steady_clock::now();
            for (int launch = 0; launch < launches; ++launch) {
                clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &items, &items, 0, nullptr, nullptr);
            }
            onHost = std::min(onHost, secondsSince(start) / launches);
            clFinish(queue_);
        }
        std::printf("launch_ns %.0f\nlatency_ns %.0f\n", 1e9 * onHost, 1e9 * onDevice);
    }

private:
    void clear()
    {
        const cl_ulong zero = 0;
        clEnqueueFillBuffer(queue_, buffer_, &zero, sizeof(zero), 0, bytes_, 0, nullptr, nullptr);
    }

    cl_kernel kernelOf(const char* name, const std::string& type)
    {
        const char* text = source;
        cl_program program = clCreateProgramWithSource(context_, 1, &text, nullptr, nullptr);
        clBuildProgram(program, 1, &device_, ("-cl-mad-enable -DT=" + type).c_str(), nullptr, nullptr);
        return clCreateKernel(program, name, nullptr);
    }

    /// 0 when it fails.
    double secondsOf(cl_kernel kernel, std::size_t items, int trips)
    {
        const std::size_t block = 64;
        cl_event event = nullptr;
        std::array<cl_ulong, 2> times{};
        clSetKernelArg(kernel, 0, sizeof(void*), static_cast<const void*>(&buffer_));
        clSetKernelArg(kernel, 1, sizeof(trips), &trips);
        if (clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &items, &block, 0, nullptr, &event) == CL_SUCCESS &&
            clWaitForEvents(1, &event) == CL_SUCCESS) {
            clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof(cl_ulong), times.data(), nullptr);
            clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(cl_ulong), &times[1], nullptr);
        }
        return static_cast<double>(times[1] - times[0]) * 1e-9;
    }

    void print(const char* key, double amount, cl_kernel kernel, std::size_t items, int trips)
    {
        double best = 0;
        for (int round = 0; round < rounds; ++round) {
            const double seconds = secondsOf(kernel, items, trips);
            best = std::max(best, seconds > 0 ? amount / seconds : 0);
        }
        if (best > 0) {
            std::printf("%s %.0f\n", key, best);
            std::fflush(stdout);
        }
    }

    cl_device_id device_;
    cl_context context_;
    cl_command_queue queue_;
    std::size_t bytes_;
    cl_mem buffer_;
};

} // namespace

int main(int argc, char** argv)
{
    alarm(mostSeconds);
    cl_device_id device = argc == 3 ? findDevice(argv[1], argv[2]) : argc == 1 ? firstDevice() : nullptr;
    if (device == nullptr) {
        return 2;
    }
    if (argc == 1) {
        std::puts(nameOf(clGetDeviceInfo, device, CL_DEVICE_NAME).c_str());
    }
    Bench bench(device);
    bench.measureFlops("single_flops", "float", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    bench.measureFlops("double_flops", "double", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE);
    bench.measureBandwidth();
    if (argc == 1) {
        bench.measureLink();
        bench.measureLaunches();
    }
    return 0;
}
