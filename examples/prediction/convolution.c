// Convolves an image with a filter, directly or by FFT, whichever a model says is quicker.
// Usage: convolution [SIDE FILTER]. Without them it times both methods over a grid, and judges the model's choices.
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <warpline_model.h>

static const char* const modelText =
    "local side, filter = parameter('side'), parameter('filter')\n"
    "local tap, row, butterfly = parameter('tap_s'), parameter('row_s'), parameter('butterfly_s')\n"
    "local growth = parameter('growth') -- Of a butterfly's cost with each doubling, as the caches fill.\n"
    "if parameter('method', 'direct') == 'direct' then\n"
    "  measured((side - filter + 1)^2 * filter * (filter * tap + row))\n"
    "else\n"
    "  measured(side^2 * math.log(side, 2) * butterfly * growth^math.max(math.log(side / 256, 2), 0))\n"
    "end\n";
static const char* const methods[] = {"direct", "fft"};

// Of the points where the filter lies inside the image. `side` is a power of two.
typedef struct {
    size_t side;
    size_t filter;
    double* image;
    double* weights;
    double* result;
    double complex* spectra;
} Problem;

static void direct(const Problem* p)
{
    for (size_t y = p->filter - 1; y < p->side; ++y) {
        for (size_t x = p->filter - 1; x < p->side; ++x) {
            double sum = 0;
            for (size_t v = 0; v < p->filter; ++v) {
                for (size_t u = 0; u < p->filter; ++u) {
                    sum += p->weights[v * p->filter + u] * p->image[(y - v) * p->side + x - u];
                }
            }
            p->result[y * p->side + x] = sum;
        }
    }
}

static void transformRow(double complex* row, size_t count, const double complex* roots)
{
    for (size_t i = 1, j = 0; i < count; ++i) {
        size_t bit = count / 2;
        for (; j & bit; bit /= 2) {
            j ^= bit;
        }
        j |= bit;
        if (i < j) {
            const double complex kept = row[i];
            row[i] = row[j];
            row[j] = kept;
        }
    }
    for (size_t half = 1, step = count / 2; half < count; half *= 2, step /= 2) {
        for (size_t start = 0; start < count; start += 2 * half) {
            for (size_t k = 0; k < half; ++k) {
                const double complex turned = row[start + half + k] * roots[k * step];
                row[start + half + k] = row[start + k] - turned;
                row[start + k] += turned;
            }
        }
    }
}

// It leaves the result transposed, which the way back undoes.
static void transform(double complex* grid, size_t side, const double complex* roots)
{
    for (size_t y = 0; y < side; ++y) {
        transformRow(grid + y * side, side, roots);
    }
    for (size_t tile = 0; tile < side; tile += 4) {
        for (size_t x = tile; x < side; ++x) {
            for (size_t y = tile; y < tile + 4 && y < x; ++y) {
                const double complex kept = grid[y * side + x];
                grid[y * side + x] = grid[x * side + y];
                grid[x * side + y] = kept;
            }
        }
    }
    for (size_t y = 0; y < side; ++y) {
        transformRow(grid + y * side, side, roots);
    }
}

static void byFft(const Problem* p)
{
    const size_t count = p->side * p->side;
    double complex* image = p->spectra;
    double complex* weights = image + count;
    double complex* roots = weights + count;
    for (size_t k = 0; k < p->side; ++k) {
        roots[k] = cexp(-2 * acos(-1) * I * (double)k / (double)p->side);
        for (size_t x = 0; x < p->side; ++x) {
            image[k * p->side + x] = p->image[k * p->side + x];
            weights[k * p->side + x] = k < p->filter && x < p->filter ? p->weights[k * p->filter + x] : 0;
        }
    }
    transform(image, p->side, roots);
    transform(weights, p->side, roots);
    for (size_t i = 0; i < count; ++i) {
        image[i] = conj(image[i] * weights[i]);
    }
    transform(image, p->side, roots);
    for (size_t i = 0; i < count; ++i) {
        p->result[i] = creal(image[i]) / (double)count;
    }
}

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// The quickest of some runs. `corner` gets the result's last point.
static double secondsOf(int method, size_t side, size_t filter, int runs, double* corner)
{
    double* memory = calloc(2 * side * side + filter * filter, sizeof(double));
    const Problem problem = {side,
                             filter,
                             memory,
                             memory + 2 * side * side,
                             memory + side * side,
                             calloc(2 * side * side + side, sizeof(double complex))};
    for (size_t i = 0; i < 2 * side * side + filter * filter; ++i) {
        memory[i] = (double)(i % 7);
    }
    double best = HUGE_VAL;
    for (int run = 0; run < runs; ++run) {
        const double start = now();
        (method == 0 ? direct : byFft)(&problem);
        best = fmin(best, now() - start);
    }
    *corner = problem.result[side * side - 1];
    free(problem.spectra);
    free(memory);
    return best;
}

// Four small problems give this machine's costs.
static void calibrate(warpline_model* model)
{
    double corner = 0;
    const double narrowRow = secondsOf(0, 128, 7, 15, &corner) / (122.0 * 122 * 7);
    const double wideRow = secondsOf(0, 128, 17, 15, &corner) / (112.0 * 112 * 17);
    const double tap = fmin(fmax((wideRow - narrowRow) / 10, 0), wideRow / 17);
    warpline_model_set(model, "tap_s", tap);
    warpline_model_set(model, "row_s", wideRow - 17 * tap + 1e-15);
    const double butterfly = secondsOf(1, 256, 3, 9, &corner) / (256.0 * 256 * 8);
    warpline_model_set(model, "butterfly_s", butterfly);
    warpline_model_set(model, "growth", fmax(secondsOf(1, 512, 3, 4, &corner) / (512.0 * 512 * 9) / butterfly, 1));
}

static int choose(warpline_model* model, size_t side, size_t filter)
{
    warpline_model_set(model, "side", (double)side);
    warpline_model_set(model, "filter", (double)filter);
    const int method = warpline_model_choose(model, "method", methods, 2);
    if (method < 0) {
        fprintf(stderr, "%s\n", warpline_model_error(model));
        exit(1);
    }
    return method;
}

static void judgeGrid(warpline_model* model)
{
    double worst = 1;
    double choosing = 0;
    int cases = 0;
    puts("side filter   direct ms   fft ms  chosen  over the faster");
    for (size_t side = 64; side <= 1024; side *= 2) {
        for (size_t filter = 3; filter <= 21; filter += 2, ++cases) {
            const double start = now();
            const int method = choose(model, side, filter);
            choosing += now() - start;
            double corner = 0;
            const double times[] = {secondsOf(0, side, filter, 3, &corner), secondsOf(1, side, filter, 3, &corner)};
            const double loss = times[method] / fmin(times[0], times[1]);
            worst = fmax(worst, loss);
            printf("%4zu %6zu %11.3f %8.3f  %-6s  %.2f\n", side, filter, 1e3 * times[0], 1e3 * times[1],
                   methods[method], loss);
        }
    }
    printf("at worst %.2f of the faster method in %d cases; an evaluation takes %.0f µs\n", worst, cases,
           1e6 * choosing / (2 * cases));
}

int main(int argc, char** argv)
{
    const size_t side = argc == 3 ? strtoul(argv[1], NULL, 10) : 64;
    const size_t filter = argc == 3 ? strtoul(argv[2], NULL, 10) : 1;
    if (argc == 2 || argc > 3 || side < 4 || side > 8192 || (side & (side - 1)) != 0 || filter < 1 || filter > side) {
        fprintf(stderr, "usage: %s [SIDE FILTER], with a power of two from 4 to 8192, and a filter that fits\n",
                argv[0]);
        return 2;
    }
    warpline_model* model = warpline_model_open(modelText, NULL);
    calibrate(model);
    if (argc == 3) {
        const int method = choose(model, side, filter);
        double corner = 0;
        const double seconds = secondsOf(method, side, filter, 1, &corner);
        printf("%s: %.1f in %.3f ms\n", methods[method], corner, 1e3 * seconds);
    } else {
        judgeGrid(model);
    }
    warpline_model_close(model);
    return 0;
}
