/* Does what its arguments say: "+NAME" and "@ID" open a range, ")" ends one, "!NAME" is a mark, "sleep" sleeps for
 * 20 ms, and any other word launches an OpenCL kernel of that name. */
#include "collectors/ranges/warpline.h"

#include <CL/cl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int launch(cl_context context, cl_command_queue queue, const char* name)
{
    const char* source[] = {"kernel void ", name, "() {}"};
    cl_program program = clCreateProgramWithSource(context, 3, source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    const size_t items = 1;
    const cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL); // site:launch
    return status == CL_SUCCESS && clFinish(queue) == CL_SUCCESS;
}

int main(int count, char** words)
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    for (int index = 1; index < count; ++index) {
        const char* word = words[index];
        if (word[0] == '+') {
            warpline_range_push(word + 1);
        } else if (word[0] == '@') {
            warpline_element_push(word + 1, "an element");
        } else if (word[0] == ')') {
            warpline_range_pop();
        } else if (word[0] == '!') {
            warpline_mark(word + 1);
        } else if (strcmp(word, "sleep") == 0) {
            usleep(20000);
        } else if (!launch(context, queue, word)) {
            return 1;
        }
    }
    return puts("done") < 0;
}
