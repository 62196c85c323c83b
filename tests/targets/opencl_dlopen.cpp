// Opens the OpenCL loader itself, as hashcat does, and launches 7 kernels.
#include <CL/cl.h>
#include <dlfcn.h>

#define CL(function) reinterpret_cast<decltype(&(function))>(dlsym(loader, #function))

int main()
{
    if (dlsym(RTLD_DEFAULT, "clFinish") != nullptr) {
        return 3; // Without Warpline, OpenCL is not linked in.
    }
    void* loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    CL(clGetPlatformIDs)(1, &platform, nullptr);
    CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, nullptr);
    const char* source = "kernel void nothing() {}";
    cl_program program = CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr);
    CL(clBuildProgram)(program, 0, nullptr, nullptr, nullptr, nullptr);
    cl_kernel kernel = CL(clCreateKernel)(program, "nothing", nullptr);
    for (int launch = 0; launch < 7; ++launch) {
        CL(clEnqueueTask)(queue, kernel, 0, nullptr, nullptr);
    }
    return CL(clFinish)(queue);
}
