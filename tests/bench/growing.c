// Four loop nests, to be predicted at other sizes. Usage: growing FUNCTION N. Each run of it is a range of its name.
#include <stdlib.h>
#include <string.h>
#include <warpline.h>

void product(int n, double a[n][n], double b[n][n], double c[n][n])
{
    for (int i = 0; i < n; ++i) {
        for (int k = 0; k < n; ++k) {
            for (int j = 0; j < n; ++j) {
                c[i][j] += a[i][k] * b[k][j];
            }
        }
    }
}

void stencil(int n, double a[n][n], double b[n][n], double c[n][n])
{
    for (int step = 0; step < 50; ++step) {
        for (int i = 1; i < n - 1; ++i) {
            for (int j = 1; j < n - 1; ++j) {
                b[i][j] = 0.25 * (a[i - 1][j] + a[i][j - 1] + a[i][j + 1] + a[i + 1][j]) + c[i][j];
            }
        }
    }
}

void substitution(int n, double a[n][n], double b[n][n], double c[n][n])
{
    for (int k = 0; k < n; ++k) {
        for (int i = k + 1; i < n; ++i) {
            for (int j = k + 1; j < n; ++j) {
                c[i][j] -= a[i][k] * b[k][j];
            }
        }
    }
}

void attraction(int n, double a[n][n], double b[n][n], double c[n][n])
{
    for (int step = 0; step < 20; ++step) {
        for (int i = 0; i < n; ++i) {
            for (int j = 0; j < n; ++j) {
                const double distance = a[0][i] - a[1][j];
                c[i][j] += b[0][j] / (distance * distance + 1);
            }
        }
    }
}

int main(int argc, char** argv)
{
    const char* names[] = {"product", "stencil", "substitution", "attraction"};
    void (*const nests[])(int n, double a[n][n], double b[n][n], double c[n][n]) = {product, stencil, substitution,
                                                                                    attraction};
    const int n = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 2;
    const size_t count = (size_t)n * n;
    double* all = malloc(3 * count * sizeof(double));
    for (size_t index = 0; index < 3 * count; ++index) {
        all[index] = (double)(index % 7);
    }
    for (int which = 0; argc == 3 && which < 4; ++which) {
        if (strcmp(argv[1], names[which]) == 0) {
            warpline_range_push(names[which]);
            nests[which](n, (void*)all, (void*)(all + count), (void*)(all + 2 * count));
            warpline_range_pop();
        }
    }
    free(all);
    return 0;
}
