// Jacobi's iteration for Laplace's equation, with MPI, OpenMP and a device. Usage: jacobi [SHARE [SIZE [STEPS]]]
//
// Each rank has a band of rows. Its device relaxes the first SHARE of them while its threads relax the rest. Record
// it, and `warpline advise` gives the share at which the two finish together.
#include "../opencl/setup.h"

#include <mpi.h>
#include <warpline.h>

static const char* source = "kernel void relax(int width, global const float* now, global float* next)\n"
                            "{\n"
                            "    const size_t x = get_global_id(0);\n"
                            "    const size_t i = get_global_id(1) * width + x;\n"
                            "    if (x > 0 && x < width - 1) {\n"
                            "        next[i] = 0.25f * (now[i - 1] + now[i + 1] + now[i - width] + now[i + width]);\n"
                            "    }\n"
                            "}\n";

// Rows 1 to `rows`, between a row of each neighbour. The device has rows 0 to `split` + 1.
typedef struct {
    int rank;
    int ranks;
    size_t width;
    size_t rows;
    size_t split;
    float* grids[2];
    cl_mem buffers[2];
} Band;

static void relaxOnHost(const Band* band, const float* restrict now, float* restrict next)
{
    const size_t width = band->width;
#pragma omp parallel for
    for (size_t y = band->split + 1; y <= band->rows; ++y) {
#pragma omp simd
        for (size_t i = y * width + 1; i < (y + 1) * width - 1; ++i) {
            next[i] = 0.25F * (now[i - 1] + now[i + 1] + now[i - width] + now[i + width]);
        }
    }
}

static void exchange(const Band* band, float* grid)
{
    const int above = band->rank > 0 ? band->rank - 1 : MPI_PROC_NULL;
    const int below = band->rank + 1 < band->ranks ? band->rank + 1 : MPI_PROC_NULL;
    const int count = (int)band->width;
    float* last = grid + band->rows * band->width;
    MPI_Sendrecv(grid + count, count, MPI_FLOAT, above, 0, last + count, count, MPI_FLOAT, below, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Sendrecv(last, count, MPI_FLOAT, below, 1, grid, count, MPI_FLOAT, above, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void copyRows(const Setup* cl, const Band* band, int grid, size_t first, size_t count, int toDevice)
{
    const size_t row = band->width * sizeof(float);
    float* host = band->grids[grid] + first * band->width;
    CHECK(toDevice ? clEnqueueWriteBuffer(cl->queue, band->buffers[grid], CL_FALSE, first * row, count * row, host, 0,
                                          NULL, NULL)
                   : clEnqueueReadBuffer(cl->queue, band->buffers[grid], CL_TRUE, first * row, count * row, host, 0,
                                         NULL, NULL));
}

static void step(const Setup* cl, cl_kernel relax, const Band* band, int now)
{
    const int next = 1 - now;
    if (band->split > 0) {
        const size_t offset[] = {0, 1};
        const size_t items[] = {band->width, band->split};
        const size_t block[] = {128, 1};
        copyRows(cl, band, now, 0, 1, 1);
        copyRows(cl, band, now, band->split + 1, 1, 1);
        SET_ARG(relax, 1, band->buffers[now]);
        SET_ARG(relax, 2, band->buffers[next]);
        CHECK(clEnqueueNDRangeKernel(cl->queue, relax, 2, offset, items, block, 0, NULL, NULL));
        CHECK(clFlush(cl->queue));
    }
    relaxOnHost(band, band->grids[now], band->grids[next]);
    if (band->split > 0) {
        copyRows(cl, band, next, 1, 1, 0);
        copyRows(cl, band, next, band->split, 1, 0);
    }
    exchange(band, band->grids[next]);
}

int main(int argc, char** argv)
{
    int support = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &support);
    const double share = argc > 1 ? strtod(argv[1], NULL) : 0.5;
    const int size = (argumentOr(argc, argv, 2, 4096, 1 << 16) + 127) / 128 * 128;
    const int steps = argumentOr(argc, argv, 3, 100, 1 << 30);
    if (!(share >= 0 && share <= 1)) {
        fprintf(stderr, "%s: the share must be from 0 to 1\n", argv[0]);
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    warpline_offload_share(share);

    Band band = {.width = size};
    MPI_Comm_rank(MPI_COMM_WORLD, &band.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &band.ranks);
    const size_t firstRow = band.width * band.rank / band.ranks;
    band.rows = band.width * (band.rank + 1) / band.ranks - firstRow;
    band.split = (size_t)(share * (double)band.rows + 0.5);
    const Setup cl = setUp(source);
    for (int grid = 0; grid < 2; ++grid) {
        band.grids[grid] = malloc((band.rows + 2) * band.width * sizeof(float));
        for (size_t i = 0; i < (band.rows + 2) * band.width; ++i) {
            band.grids[grid][i] = (float)(1 + (firstRow * band.width + i) % 7);
        }
        band.buffers[grid] = clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR,
                                            (band.split + 2) * band.width * sizeof(float), band.grids[grid], NULL);
    }
    cl_kernel relax = clCreateKernel(cl.program, "relax", NULL);
    SET_ARG(relax, 0, size);

    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (int done = 0; done < steps; ++done) {
        step(&cl, relax, &band, done % 2);
    }
    const double seconds = MPI_Wtime() - start;

    if (band.split > 0) {
        copyRows(&cl, &band, steps % 2, 1, band.split, 0);
    }
    double own = 0;
    for (size_t i = band.width; i < (band.rows + 1) * band.width; ++i) {
        own += (double)band.grids[steps % 2][i] * band.grids[steps % 2][i];
    }
    double sum = 0;
    MPI_Reduce(&own, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (band.rank == 0) {
        printf("jacobi: %d x %d, %d steps, share %.2f: sum of squares %.8e, %.4f s\n", size, size, steps, share, sum,
               seconds);
    }
    for (int grid = 0; grid < 2; ++grid) {
        clReleaseMemObject(band.buffers[grid]);
        free(band.grids[grid]);
    }
    clReleaseKernel(relax);
    tearDown(cl);
    MPI_Finalize();
    return 0;
}
