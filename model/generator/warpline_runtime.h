/* What every generated program needs: its command line, its devices, and arrays that live in several places.
 * Place 0 is the host. MIT licence. */
#ifndef WARPLINE_RUNTIME_H
#define WARPLINE_RUNTIME_H

#define CL_TARGET_OPENCL_VERSION 120
#include "warpline.h"

#include <CL/cl.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* So that one body serves on the host and on a device. */
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
#define min(a, b) ((b) < (a) ? (b) : (a))
#define max(a, b) ((a) < (b) ? (b) : (a))
#define clamp(x, low, high) min(max(x, low), high)
#define mad(a, b, c) ((a) * (b) + (c))
#define rsqrt(x) (1 / sqrt(x))

enum { WL_PLACES = 17, WL_MOST_FOUND = 64 };

typedef struct {
    const char* name;
    const char* type;
    size_t count;
    size_t bytes;
    size_t spare_bytes;
    void* host;
    cl_mem on[WL_PLACES];
} wl_array;
#define WL_ARRAY(name, type, count, spare)                                                                             \
    {                                                                                                                  \
        name, #type, count, (count) * sizeof(type), (spare) * sizeof(type), NULL,                                      \
        {                                                                                                              \
            NULL                                                                                                       \
        }                                                                                                              \
    }

typedef struct {
    wl_array* array;
    enum { WL_INPUT, WL_OPTIONAL, WL_OUTPUT } kind;
    const char* file;
} wl_port;

typedef struct {
    const char* name;
    cl_kernel kernel;
    size_t largest_block;
    int is_cut;
} wl_kernel;

static struct {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
} wl_devices[WL_PLACES];

__attribute__((noreturn, format(printf, 2, 3))) static inline void wl_fail(int status, const char* format, ...)
{
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    exit(status);
}

static inline void wl_check(cl_int status, const char* call, const char* subject)
{
    if (status != CL_SUCCESS) {
        wl_fail(1, "%s failed with OpenCL error %d, for %s", call, status, subject);
    }
}

__attribute__((noreturn)) static inline void wl_usage(const char* program, const wl_port* ports, int status)
{
    fprintf(stderr,
            "usage: %s [--in PORT=FILE]... [--out PORT=FILE]... [--repeat N] [--device N]\n"
            "A file holds the bare values, with the first dimension varying fastest.\n",
            program);
    for (; ports->array; ++ports) {
        fprintf(stderr, "  %s %s: %zu x %s%s\n", ports->kind == WL_OUTPUT ? "--out" : "--in ", ports->array->name,
                ports->array->count, ports->array->type, ports->kind == WL_INPUT ? ", required" : "");
    }
    exit(status);
}

/* The model's devices take those of this machine in turn, GPUs first. */
static inline void wl_open_devices(int wanted, long first, const char* source)
{
    cl_platform_id platforms[WL_MOST_FOUND];
    cl_device_id found[WL_MOST_FOUND];
    cl_uint platform_count = 0;
    cl_uint count = 0;
    clGetPlatformIDs(WL_MOST_FOUND, platforms, &platform_count);
    for (int pass = 0; pass < 2; ++pass) {
        for (cl_uint index = 0; index < platform_count && index < WL_MOST_FOUND && count < WL_MOST_FOUND; ++index) {
            cl_uint more = 0;
            const cl_device_type type =
                pass == 0 ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR;
            if (clGetDeviceIDs(platforms[index], type, WL_MOST_FOUND - count, found + count, &more) == CL_SUCCESS) {
                count = min(count + more, (cl_uint)WL_MOST_FOUND);
            }
        }
    }
    if (first >= (long)count) {
        wl_fail(1, "there is no OpenCL device %ld: this machine has %u", first, count);
    }
    for (int place = 1; place <= wanted; ++place) {
        cl_int status = CL_SUCCESS;
        cl_device_id id = wl_devices[place].id = found[(first + place - 1) % count];
        cl_context context = wl_devices[place].context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
        wl_check(status, "clCreateContext", "a device");
        wl_devices[place].queue = clCreateCommandQueue(context, id, 0, &status);
        wl_check(status, "clCreateCommandQueue", "a device");
        cl_program program = wl_devices[place].program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
        wl_check(status, "clCreateProgramWithSource", "kernels.cl");
        if (clBuildProgram(program, 1, &id, "", NULL, NULL) != CL_SUCCESS) {
            size_t size = 0;
            clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
            char* log = calloc(size + 1, 1);
            clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
            wl_fail(1, "kernels.cl does not compile:\n%s", log ? log : "");
        }
    }
}

/* Returns how often to run the application. */
static inline long wl_start(int count, char** words, wl_port* ports, int devices, const char* source)
{
    long runs = 1;
    long first = 0;
    for (int at = 1; at < count; at += 2) {
        const char* value = at + 1 < count ? words[at + 1] : "";
        const int is_output = strcmp(words[at], "--out") == 0;
        long* number = strcmp(words[at], "--repeat") == 0 ? &runs : strcmp(words[at], "--device") == 0 ? &first : NULL;
        int is_understood = 0;
        if (number) {
            char* end = NULL;
            *number = strtol(value, &end, 10);
            is_understood = end != value && *end == 0 && runs > 0 && first >= 0;
        }
        for (wl_port* port = ports; port->array && (is_output || strcmp(words[at], "--in") == 0); ++port) {
            const size_t length = strlen(port->array->name);
            if ((port->kind == WL_OUTPUT) == is_output && strncmp(value, port->array->name, length) == 0 &&
                value[length] == '=') {
                port->file = value + length + 1;
                is_understood = 1;
            }
        }
        if (!is_understood) {
            const int is_help = strcmp(words[at], "--help") == 0;
            if (!is_help) {
                fprintf(stderr, "cannot use \"%s %s\"\n", words[at], value);
            }
            wl_usage(words[0], ports, is_help ? 0 : 2);
        }
    }
    for (const wl_port* port = ports; port->array; ++port) {
        if (port->kind == WL_INPUT && !port->file) {
            fprintf(stderr, "the model gives the input %s no default value\n", port->array->name);
            wl_usage(words[0], ports, 2);
        }
    }
    if (devices > 0) {
        wl_open_devices(devices, first, source);
    }
    return runs;
}

static inline void wl_allocate(wl_array* array, int place)
{
    const size_t bytes = array->bytes + array->spare_bytes;
    if (place == 0) {
        array->host = calloc(bytes, 1);
        if (!array->host) {
            wl_fail(1, "there is no memory for the %zu bytes of %s", bytes, array->name);
        }
        return;
    }
    cl_int status = CL_SUCCESS;
    array->on[place] = clCreateBuffer(wl_devices[place].context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    wl_check(status, "clCreateBuffer", array->name);
}

/* Returns whether the command line gave it a file. */
static inline int wl_read(const wl_port* port, wl_array* array)
{
    while (port->array != array) {
        ++port;
    }
    if (!port->file) {
        return 0;
    }
    FILE* file = fopen(port->file, "rb");
    if (!file) {
        wl_fail(2, "cannot read %s: %s", port->file, strerror(errno));
    }
    if (fread(array->host, 1, array->bytes, file) != array->bytes || fgetc(file) != EOF) {
        wl_fail(2, "%s must hold %zu x %s, which is %zu bytes", port->file, array->count, array->type, array->bytes);
    }
    fclose(file);
    return 1;
}

/* To or from the host. `element` is its id in the trace map. */
static inline void wl_transfer(wl_array* array, int from, int to, const char* element)
{
    warpline_element_push(element, array->name);
    wl_check(to == 0 ? clEnqueueReadBuffer(wl_devices[from].queue, array->on[from], CL_TRUE, 0, array->bytes,
                                           array->host, 0, NULL, NULL)
                     : clEnqueueWriteBuffer(wl_devices[to].queue, array->on[to], CL_TRUE, 0, array->bytes, array->host,
                                            0, NULL, NULL),
             "a transfer", array->name);
    warpline_range_pop();
}

static inline void wl_copy(wl_array* to, const wl_array* from, int place, const char* element)
{
    if (place == 0) {
        memcpy(to->host, from->host, to->bytes);
        return;
    }
    warpline_element_push(element, to->name);
    wl_check(
        clEnqueueCopyBuffer(wl_devices[place].queue, from->on[place], to->on[place], 0, 0, to->bytes, 0, NULL, NULL),
        "clEnqueueCopyBuffer", to->name);
    warpline_range_pop();
}

static inline void wl_swap(wl_array* one, wl_array* other, int place)
{
    const wl_array kept = *one;
    if (place == 0) {
        one->host = other->host;
        other->host = kept.host;
    } else {
        one->on[place] = other->on[place];
        other->on[place] = kept.on[place];
    }
}

/* A block of 0 is left to the driver. Repetitions are independent, so any block gives the same result. */
static inline void wl_launch(wl_kernel* task, int place, size_t items, size_t block, wl_array** arrays)
{
    if (!task->kernel) {
        cl_int status = CL_SUCCESS;
        task->kernel = clCreateKernel(wl_devices[place].program, task->name, &status);
        wl_check(status, "clCreateKernel", task->name);
        wl_check(clGetKernelWorkGroupInfo(task->kernel, wl_devices[place].id, CL_KERNEL_WORK_GROUP_SIZE, sizeof(size_t),
                                          &task->largest_block, NULL),
                 "clGetKernelWorkGroupInfo", task->name);
    }
    for (cl_uint index = 0; arrays[index]; ++index) {
        wl_check(clSetKernelArg(task->kernel, index, sizeof(cl_mem), &arrays[index]->on[place]), "clSetKernelArg",
                 task->name);
    }
    const size_t unit = block ? block : 1;
    size_t global = (items + unit - 1) / unit * unit;
    cl_command_queue queue = wl_devices[place].queue;
    cl_int status = clEnqueueNDRangeKernel(queue, task->kernel, 1, NULL, &global, block ? &block : NULL, 0, NULL, NULL);
    /* NVIDIA's driver runs larger blocks than it reports, so its figure counts only once it has refused. */
    if (status != CL_SUCCESS && block > task->largest_block) {
        if (!task->is_cut) {
            fprintf(stderr, "%s: the device refuses blocks of %zu, so it runs with %zu\n", task->name, block,
                    task->largest_block);
        }
        task->is_cut = 1;
        global = (items + task->largest_block - 1) / task->largest_block * task->largest_block;
        status = clEnqueueNDRangeKernel(queue, task->kernel, 1, NULL, &global, &task->largest_block, 0, NULL, NULL);
    }
    wl_check(status, "clEnqueueNDRangeKernel", task->name);
}

static inline double wl_value(const wl_array* array, size_t index)
{
#define WL_IF(kind) strcmp(array->type, #kind) == 0 ? (double)((const kind*)array->host)[index]:
    return WL_IF(double) WL_IF(float) WL_IF(int) WL_IF(uint) WL_IF(long) WL_IF(ulong) WL_IF(short) WL_IF(ushort)
        WL_IF(uchar) 0;
#undef WL_IF
}

/* Writes the outputs that have files, and a line about each. */
static inline int wl_finish(const wl_port* port)
{
    for (int place = 1; place < WL_PLACES && wl_devices[place].queue; ++place) {
        wl_check(clFinish(wl_devices[place].queue), "clFinish", "a device");
    }
    for (; port->array; ++port) {
        const wl_array* array = port->array;
        if (port->kind != WL_OUTPUT) {
            continue;
        }
        double sum = 0;
        for (size_t index = 0; index < array->count; ++index) {
            sum += wl_value(array, index);
        }
        if (array->count == 1) {
            printf("%s = %.15g\n", array->name, sum);
        } else {
            printf("%s: %zu values, whose sum is %.15g\n", array->name, array->count, sum);
        }
        FILE* file = port->file ? fopen(port->file, "wb") : NULL;
        if (port->file && (!file || fwrite(array->host, 1, array->bytes, file) != array->bytes || fclose(file) != 0)) {
            wl_fail(1, "cannot write %s: %s", port->file, strerror(errno));
        }
    }
    return 0;
}

#endif
