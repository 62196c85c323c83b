// Loops with a known use of memory, each with a twin that does the same work well. The first argument names one.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Not from omp.h, of which each compiler has its own, and clang-tidy none.
int omp_get_num_threads(void); // NOLINT(readability-identifier-naming)
int omp_get_thread_num(void);  // NOLINT(readability-identifier-naming)
double omp_get_wtime(void);    // NOLINT(readability-identifier-naming)

#define APART __attribute__((noinline))

enum { Species = 64, Rows = 150, Columns = 200, MostThreads = 16, PerLine = 8 };

struct Particle {
    double mass;
    double rest[15];
};

typedef double Vector __attribute__((vector_size(16), aligned(1)));

volatile long counters[MostThreads];
_Alignas(64) volatile long paddedCounters[MostThreads * PerLine];
long total;

APART void fluxAcross(double* out, const double* in, const double* factors, long species, long rows, long columns)
{
    for (long n = 0; n < species; ++n) { // site:across-outer
        if (factors[n] > 0) {
            for (long row = 0; row < rows; ++row) {
                for (long column = 1; column < columns; ++column) { // site:across-inner
                    out[n + (column * species) + (row * (columns + 1) * species)] =
                        in[n + ((column - 1) * species) + (row * columns * species)] * factors[n];
                }
            }
        }
    }
}

APART void fluxAlong(double* out, const double* in, const double* factors, long species, long rows, long columns)
{
    for (long row = 0; row < rows; ++row) {
        for (long column = 1; column < columns; ++column) {
            for (long n = 0; n < species; ++n) {
                if (factors[n] > 0) {
                    out[n + (column * species) + (row * (columns + 1) * species)] =
                        in[n + ((column - 1) * species) + (row * columns * species)] * factors[n];
                }
            }
        }
    }
}

APART void transpose(double* out, const double* in, long side)
{
    for (long row = 0; row < side; ++row) {
        for (long column = 0; column < side; ++column) {
            out[(row * side) + column] = in[(column * side) + row];
        }
    }
}

APART double weighStructs(const struct Particle* particles, long count)
{
    double sum = 0;
    for (long index = 0; index < count; ++index) {
        sum += particles[index].mass; // site:structs-load
    }
    return sum;
}

APART double weighArray(const double* masses, long count)
{
    double sum = 0;
    for (long index = 0; index < count; ++index) { // site:array-loop
        sum += masses[index];
    }
    return sum;
}

APART void fillVectors(Vector* vectors, long count, double value)
{
    for (long index = 0; index < count; ++index) {
        vectors[index] += value; // site:vectors-store
    }
}

APART double gather(const double* values, const int* places, long count)
{
    double sum = 0;
    for (long index = 0; index < count; ++index) {
        sum += values[places[index]]; // site:gather-load
    }
    return sum;
}

APART void fillTriangle(volatile double* matrix, long side)
{
    for (long row = 0; row < side; ++row) {              // site:triangle-outer
        for (long column = 0; column <= row; ++column) { // site:triangle-inner
            matrix[(row * side) + column] = 1;           // site:triangle-store
        }
    }
}

APART double divide(double value, long count)
{
    for (long index = 0; index < count; ++index) { // site:divide-loop
        value = 3 / (value + 1);
    }
    return value;
}

APART void countInSteps(volatile long* places, long apart, long count)
{
#pragma omp parallel
    for (long index = 0; index < count; ++index) {
        places[omp_get_thread_num() * apart] += index; // site:counters-store
    }
}

APART void countAtomically(volatile long* places, long apart, long count)
{
#pragma omp parallel
    for (long index = 0; index < count; ++index) {
#pragma omp atomic
        places[omp_get_thread_num() * apart] += index;
    }
}

APART long countOnStack(long count)
{
    volatile long partial[MostThreads] __attribute__((aligned(64))) = {0};
#pragma omp parallel for
    for (long index = 0; index < count; ++index) {
        partial[omp_get_thread_num()] += index;
    }
    return partial[0] + partial[1];
}

APART void countTogether(long count)
{
#pragma omp parallel for
    for (long index = 0; index < count; ++index) {
#pragma omp atomic
        total += index;
    }
}

/// The threads' parts meet in the middle of a line, and each reads the part of the thread that is two further on.
APART void exchangeParts(double* from, double* to, long part, long rounds)
{
#pragma omp parallel
    for (long round = 0; round < rounds; ++round) {
        const long own = omp_get_thread_num() * part;
        const long other = (omp_get_thread_num() + 2) % omp_get_num_threads() * part;
        for (long index = 0; index < part; ++index) {
            to[own + index] = from[other + index] + 1;
        }
#pragma omp barrier
        for (long index = 0; index < part; ++index) {
            from[own + index] = to[other + index] / 2; // site:exchange-second
        }
#pragma omp barrier
    }
}

/// Two threads use one line, but never between the same barriers.
APART void takeTurns(long count)
{
#pragma omp parallel num_threads(2)
    {
        for (long index = 0; index < count && omp_get_thread_num() == 0; ++index) {
            counters[0] += index;
        }
#pragma omp barrier
        for (long index = 0; index < count && omp_get_thread_num() == 1; ++index) {
            counters[1] += index;
        }
    }
}

static int is(const char* name, const char* wanted)
{
    return strcmp(name, wanted) == 0;
}

static double runShared(const char* name, long size, double* in, double* out)
{
    if (is(name, "counters") || is(name, "padded")) {
        is(name, "padded") ? countInSteps(paddedCounters, PerLine, size) : countInSteps(counters, 1, size);
    } else if (is(name, "atomics")) {
        countAtomically(counters, 1, size);
    } else if (is(name, "padded-atomics")) {
        countAtomically(paddedCounters, PerLine, size);
    } else if (is(name, "heap")) {
        long* sums = aligned_alloc(64, MostThreads * sizeof(long)); // site:heap-allocation
        countInSteps(sums, 1, size);
        free(sums);
    } else if (is(name, "stack")) {
        return (double)countOnStack(size);
    } else if (is(name, "together")) {
        countTogether(size);
    } else if (is(name, "exchange")) {
        exchangeParts(in, out, 10001, size);
    } else if (is(name, "turns")) {
        takeTurns(size);
    } else if (is(name, "barriers")) { // Which more threads only make slower.
#pragma omp parallel
        for (long index = 0; index < size; ++index) {
#pragma omp barrier
        }
    }
    return 0;
}

int main(int count, char** words)
{
    const char* name = words[1];
    const long size = atol(words[2]);
    const long rounds = count > 3 ? atol(words[3]) : 1;
    const long one = size > 0;
    const long elements = (long)Species * Rows * (Columns + 1) * 4;
    double* in = aligned_alloc(4096, elements * sizeof(double));
    double* out = aligned_alloc(4096, elements * sizeof(double));
    int* places = malloc(size * sizeof(int) * is(name, "gather") + 1);
    double factors[Species];
    // "barriers" is timed as a whole process, and these page faults can take a virtual machine half a second.
    const size_t touched = is(name, "barriers") ? 0 : elements * sizeof(double);
    memset(in, 0, touched);
    memset(out, 0, touched);
    for (int n = 0; n < Species; ++n) {
        factors[n] = (double)(n + one);
    }
    uint64_t state = 1;
    for (long index = 0; index < size && is(name, "gather"); ++index) {
        state = (state * 6364136223846793005U) + 1442695040888963407U;
        places[index] = (int)((state >> 33) % (uint64_t)size);
    }
    double result = 0;
    const double start = omp_get_wtime();
    for (long round = 0; round < rounds; ++round) {
        __asm__ volatile("" ::: "memory");
        if (is(name, "across") || is(name, "along")) {
            (is(name, "along") ? fluxAlong : fluxAcross)(out, in, factors, Species * one, size, Columns * one);
        } else if (is(name, "transpose")) {
            transpose(out, in, size);
        } else if (is(name, "structs") || is(name, "array")) {
            result += is(name, "array") ? weighArray(in, size) : weighStructs((struct Particle*)in, size);
        } else if (is(name, "aligned") || is(name, "misaligned")) {
            fillVectors((Vector*)((char*)out + (is(name, "aligned") ? 0 : 8)), size, (double)round);
        } else if (is(name, "gather")) {
            result += gather(in, places, size);
        } else if (is(name, "triangle")) {
            fillTriangle(out, size);
        } else {
            result += is(name, "divide") ? divide(result, size) : runShared(name, size, in, out);
        }
    }
    printf("{\"seconds\": %.9f, \"result\": %g, \"in\": %lu, \"out\": %lu}\n", omp_get_wtime() - start, result,
           (unsigned long)(uintptr_t)in, (unsigned long)(uintptr_t)out);
    free(places);
    return 0;
}
