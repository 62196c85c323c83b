// The distances from one image to 5,000 others, for a nearest-neighbour search. Usage: knn-opencl [LAYOUT [QUERIES]]
//
// In layout 1 each image is contiguous, so neighbouring work-items read 3,136 bytes apart. In layout 2 each pixel of
// all images is. Record both with --counters.
#include "setup.h"

static const char* source =
    "kernel void distances(global const int* images, global const int* query, global int* result,\n"
    "                      int count, int pixels, int imageStep, int pixelStep)\n"
    "{\n"
    "    const int image = get_global_id(0);\n"
    "    if (image < count) {\n"
    "        int sum = 0;\n"
    "        for (int pixel = 0; pixel < pixels; ++pixel) {\n"
    "            const int step = query[pixel] - images[image * imageStep + pixel * pixelStep];\n"
    "            sum += step * step;\n"
    "        }\n"
    "        result[image] = sum;\n"
    "    }\n"
    "}\n";

enum { Count = 5000, Pixels = 784, Wanted = 1234 };

static int shadeOf(int image, int pixel)
{
    return (int)(((unsigned)(image * Pixels + pixel) * 2654435761U) >> 24U);
}

int main(int argc, char** argv)
{
    const int isTransposed = argumentOr(argc, argv, 1, 1, 2) == 2;
    const int queries = argumentOr(argc, argv, 2, 1, 100000);
    const int count = Count;
    const int pixels = Pixels;
    const int imageStep = isTransposed ? 1 : Pixels;
    const int pixelStep = isTransposed ? Count : 1;
    static int images[Count * Pixels];
    static int query[Pixels];
    static int result[Count];
    for (int pixel = 0; pixel < Pixels; ++pixel) {
        query[pixel] = shadeOf(Wanted, pixel);
        for (int image = 0; image < Count; ++image) {
            images[(image * imageStep) + (pixel * pixelStep)] = shadeOf(image, pixel);
        }
    }

    const Setup cl = setUp(source);
    cl_mem imageBuffer =
        clCreateBuffer(cl.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(images), images, NULL);
    cl_mem queryBuffer =
        clCreateBuffer(cl.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(query), query, NULL);
    cl_mem resultBuffer = clCreateBuffer(cl.context, CL_MEM_WRITE_ONLY, sizeof(result), NULL, NULL);
    cl_kernel distances = clCreateKernel(cl.program, "distances", NULL);
    SET_ARG(distances, 0, imageBuffer);
    SET_ARG(distances, 1, queryBuffer);
    SET_ARG(distances, 2, resultBuffer);
    SET_ARG(distances, 3, count);
    SET_ARG(distances, 4, pixels);
    SET_ARG(distances, 5, imageStep);
    SET_ARG(distances, 6, pixelStep);
    const size_t block = 256;
    const size_t items = (Count + block - 1) / block * block;
    for (int round = 0; round < queries; ++round) {
        CHECK(clEnqueueNDRangeKernel(cl.queue, distances, 1, NULL, &items, &block, 0, NULL, NULL));
    }
    CHECK(clEnqueueReadBuffer(cl.queue, resultBuffer, CL_TRUE, 0, sizeof(result), result, 0, NULL, NULL));

    int nearest = 0;
    for (int image = 1; image < Count; ++image) {
        nearest = result[image] < result[nearest] ? image : nearest;
    }
    printf("knn: image %d is nearest, at %d\n", nearest, result[nearest]);

    clReleaseKernel(distances);
    clReleaseMemObject(imageBuffer);
    clReleaseMemObject(queryBuffer);
    clReleaseMemObject(resultBuffer);
    tearDown(cl);
    return nearest == Wanted ? 0 : 1;
}
