// The error check and the argument parsing that the CUDA examples share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CHECK(status) check(status, __FILE__, __LINE__)

inline void check(cudaError_t status, const char* file, int line)
{
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
        std::exit(1);
    }
}

// A number from 1 to `most` from the command line.
inline int argumentOr(int argc, char** argv, int index, int fallback, int most)
{
    const long value = index < argc ? std::strtol(argv[index], nullptr, 10) : fallback;
    if (value < 1 || value > most) {
        std::fprintf(stderr, "%s: argument %d must be from 1 to %d\n", argv[0], index, most);
        std::exit(2);
    }
    return static_cast<int>(value);
}
