// The OpenCL boilerplate that the examples share.
#pragma once

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(status) check(status, __FILE__, __LINE__)

static inline void check(cl_int status, const char* file, int line)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s:%d: OpenCL error %d\n", file, line, status);
        exit(1);
    }
}

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
} Setup;

// The first GPU, or else the first device of any kind.
static inline cl_device_id chooseDevice(void)
{
    cl_platform_id platforms[16] = {0};
    const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    clGetPlatformIDs(16, platforms, NULL);
    for (int type = 0; type < 2; ++type) {
        for (int platform = 0; platform < 16 && platforms[platform] != NULL; ++platform) {
            cl_device_id device = NULL;
            if (clGetDeviceIDs(platforms[platform], types[type], 1, &device, NULL) == CL_SUCCESS) {
                return device;
            }
        }
    }
    fprintf(stderr, "No OpenCL device. Install a driver, such as pocl-opencl-icd.\n");
    exit(1);
}

static inline Setup setUp(const char* source)
{
    cl_int status = CL_SUCCESS;
    Setup cl = {.device = chooseDevice()};
    cl.context = clCreateContext(NULL, 1, &cl.device, NULL, NULL, &status);
    CHECK(status);
    cl.queue = clCreateCommandQueue(cl.context, cl.device, 0, &status);
    CHECK(status);
    cl.program = clCreateProgramWithSource(cl.context, 1, &source, NULL, &status);
    CHECK(status);
    status = clBuildProgram(cl.program, 1, &cl.device, "", NULL, NULL);
    if (status != CL_SUCCESS) {
        char log[8192] = "";
        clGetProgramBuildInfo(cl.program, cl.device, CL_PROGRAM_BUILD_LOG, sizeof(log) - 1, log, NULL);
        fprintf(stderr, "%s\n", log);
    }
    CHECK(status);
    return cl;
}

static inline void tearDown(Setup cl)
{
    clReleaseProgram(cl.program);
    clReleaseCommandQueue(cl.queue);
    clReleaseContext(cl.context);
}

// A number from 1 to `most` from the command line.
static inline int argumentOr(int argc, char** argv, int index, int fallback, int most)
{
    const long value = index < argc ? strtol(argv[index], NULL, 10) : fallback;
    if (value < 1 || value > most) {
        fprintf(stderr, "%s: argument %d must be from 1 to %d\n", argv[0], index, most);
        exit(2);
    }
    return (int)value;
}

#define SET_ARG(kernel, index, value)                                                                                  \
    CHECK(clSetKernelArg(kernel, index, sizeof(__typeof__(value)), (const void*)&(value)))
