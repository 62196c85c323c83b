// Two kernels in a data region, one of them asynchronous, and a third that moves its own data. With -fopenacc they are
// OpenACC's, and with -fopenmp OpenMP's.
#include <stdio.h>
#include <stdlib.h>

enum { Count = 1 << 20 };

__attribute__((noinline)) static void scale(float* data)
{
#ifdef _OPENACC
#pragma acc parallel loop present(data[0 : Count]) async(1) // site:acc-scale
#else
#pragma omp target teams distribute parallel for nowait // site:omp-scale
#endif
    for (int i = 0; i < Count; ++i) {
        data[i] *= 2;
    }
}

__attribute__((noinline)) static void shift(float* data)
{
#ifdef _OPENACC
#pragma acc wait(1)
#pragma acc parallel loop present(data[0 : Count]) // site:acc-shift
#else
#pragma omp taskwait
#pragma omp target teams distribute parallel for // site:omp-shift
#endif
    for (int i = 0; i < Count; ++i) {
        data[i] += 1;
    }
}

int main(void)
{
    float* data = calloc(Count, sizeof(float));
#ifdef _OPENACC
#pragma acc data copy(data[0 : Count]) // site:acc-data
#else
#pragma omp target data map(data[0 : Count]) // site:omp-data
#pragma omp parallel num_threads(2)
#pragma omp single
#endif
    for (int step = 0; step < 3; ++step) {
        scale(data);
        shift(data);
    }
#ifdef _OPENACC
#pragma acc parallel loop copy(data[0 : Count]) // site:acc-negate
#else
#pragma omp target teams distribute parallel for map(data[0 : Count]) // site:omp-negate
#endif
    for (int i = 0; i < Count; ++i) {
        data[i] = -data[i];
    }
    printf("%g\n", data[Count - 1]);
    free(data);
    return 0;
}
