// Preloaded into other people's OpenCL programs, so that two runs can be compared: any device will do, seeds are fixed,
// and new buffers are zero. With STEADY_HASHES, each launch appends a hash of all buffers to that file. STEADY_ITEMS
// cuts launches down to a size that a simulator can run.
#define _GNU_SOURCE
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

enum { MostBuffers = 4096, HashedBytes = 8 << 20 };

static cl_mem buffers[MostBuffers];
static size_t sizes[MostBuffers];

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
time_t time(time_t* place)
{
    return place != NULL ? *place = 1 : 1;
}

// Drivers draw numbers too, so the program, which is mapped below the libraries, gets a sequence of its own.
int rand(void)
{
    static unsigned seeds[2];
    return rand_r(&seeds[(size_t)__builtin_return_address(0) < (size_t)7 << 44U]);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices, cl_uint* count)
{
    (void)type;
    return NEXT(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, room, devices, count);
}

// Oclgrind claims to be of all types at once.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* used)
{
    const cl_int status = NEXT(clGetDeviceInfo)(device, name, room, value, used);
    if (name == CL_DEVICE_TYPE && value != NULL && (*(cl_device_type*)value & CL_DEVICE_TYPE_CPU) != 0) {
        *(cl_device_type*)value = CL_DEVICE_TYPE_CPU;
    }
    return status;
}

cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                   void (*notify)(const char*, const void*, size_t, void*), void* user, cl_int* error)
{
    (void)type;
    return NEXT(clCreateContextFromType)(properties, CL_DEVICE_TYPE_ALL, notify, user, error);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* error)
{
    void* zeros = host == NULL ? calloc(bytes, 1) : NULL;
    cl_mem made = NEXT(clCreateBuffer)(context, flags | (zeros != NULL ? CL_MEM_COPY_HOST_PTR : 0), bytes,
                                       zeros != NULL ? zeros : host, error);
    free(zeros);
    for (int slot = 0; slot < MostBuffers; ++slot) {
        if (buffers[slot] == NULL) {
            buffers[slot] = made;
            sizes[slot] = bytes < HashedBytes ? bytes : HashedBytes;
            break;
        }
    }
    return made;
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    cl_uint references = 0;
    clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT, sizeof(references), &references, NULL);
    for (int slot = 0; slot < MostBuffers && references == 1; ++slot) {
        buffers[slot] = buffers[slot] == buffer ? NULL : buffers[slot];
    }
    return NEXT(clReleaseMemObject)(buffer);
}

static void appendHash(const char* path, cl_command_queue queue, cl_kernel kernel)
{
    static unsigned words[HashedBytes / sizeof(unsigned)];
    unsigned long long hash = 0;
    for (int slot = 0; slot < MostBuffers; ++slot) {
        if (buffers[slot] != NULL &&
            clEnqueueReadBuffer(queue, buffers[slot], CL_TRUE, 0, sizes[slot], words, 0, NULL, NULL) == CL_SUCCESS) {
            for (size_t index = 0; index < sizes[slot] / sizeof(unsigned); ++index) {
                const unsigned word = words[index] == 0xffc00000U ? 0x7fc00000U : words[index]; // A NaN has any sign.
                hash = ((hash << 5U | hash >> 59U) ^ word) * 0x9e3779b97f4a7c15ULL;
            }
        }
    }
    char name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof(name), name, NULL);
    FILE* file = fopen(path, "a");
    if (file != NULL) {
        fprintf(file, "%s %llx\n", name, hash);
        fclose(file);
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* items, const size_t* block, cl_uint waits, const cl_event* waitList,
                              cl_event* event)
{
    const char* most = getenv("STEADY_ITEMS");
    const char* hashes = getenv("STEADY_HASHES");
    const size_t fewer = most != NULL ? strtoul(most, NULL, 10) : 0;
    const int isCut = most != NULL && dimensions == 1;
    const cl_int status = NEXT(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, isCut ? &fewer : items,
                                                       isCut ? &fewer : block, waits, waitList, event);
    if (status == CL_SUCCESS && hashes != NULL) {
        appendHash(hashes, queue, kernel);
    }
    return status;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
