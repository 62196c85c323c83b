// Nests whose cache misses are predicted from this source. The first argument names the one to run.
#include <string.h>

#define N 200
#define MIN(one, other) ((one) < (other) ? (one) : (other))

_Alignas(4096) volatile double all[3][N][N];

#define PRODUCT(name, outer, middle, inner)                                                                            \
    void name(void)                                                                                                    \
    {                                                                                                                  \
        for (int outer = 0; (outer) < N; ++(outer)) {                                                                  \
            for (int middle = 0; (middle) < N; ++(middle)) {                                                           \
                for (int inner = 0; (inner) < N; ++(inner)) {                                                          \
                    all[2][i][j] = all[0][i][k] * all[1][k][j] + all[2][i][j];                                         \
                }                                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    }

PRODUCT(ijk, i, j, k)
PRODUCT(ikj, i, k, j)
PRODUCT(jik, j, i, k)
PRODUCT(jki, j, k, i)
PRODUCT(kij, k, i, j)
PRODUCT(kji, k, j, i)

void stencil(void)
{
    for (int step = 0; step < N / 2; ++step) {
        for (int i = 1; i < N - 1; ++i) {
            for (int j = 1; j <= N - 2; j++) {
                all[1][i][j] = 0.25 * (all[0][i - 1][j] + all[0][i][j - 1] + all[0][i][j + 1] + all[0][i + 1][j]);
            }
        }
    }
}

void transpose(void)
{
    for (int step = 0; step < N; ++step) {
        for (int i = 0; i < N; ++i) {
            for (int j = 0; j < N; ++j) {
                all[1][j][i] = all[0][i][j];
            }
        }
    }
}

void tiled(void)
{
    for (int top = 0; top < N; top += 24) {
        for (int left = 0; left < N; left += 24) {
            for (int i = top; i < MIN(top + 24, N); ++i) {
                for (int j = left; j < left + 24 && j < N; ++j) {
                    all[1][j][i] = all[0][i][j];
                }
            }
        }
    }
}

void triangle(void)
{
    for (int k = N - 1; k >= 0; --k) {
        for (int i = 0; i < k; ++i) {
            for (int j = i; j < k; ++j) {
                all[0][i][j] = all[0][i][k] * all[0][j][k] + all[0][i][j];
            }
        }
    }
}

int main(int count, char** words)
{
    const char* names[] = {"ijk", "ikj", "jik", "jki", "kij", "kji", "stencil", "transpose", "tiled", "triangle"};
    void (*const nests[])(void) = {ijk, ikj, jik, jki, kij, kji, stencil, transpose, tiled, triangle};
    for (unsigned index = 0; count > 1 && index < sizeof(names) / sizeof(*names); ++index) {
        if (strcmp(words[1], names[index]) == 0) {
            nests[index]();
        }
    }
    return 0;
}
