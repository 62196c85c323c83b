// Convolves an image with a filter, directly or by FFT, whichever a model says is quicker.
// Usage: convolution [SIDE FILTER]. Without them it times both methods over a grid, and judges the model's choices.
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <warpline_model.h>

// A step's cost changes with the size, as a core overlaps short sums and as the caches fill. So it is measured at a few
// sizes, and follows a power law between and beyond them.
static const char* const modelText =
    "local side, filter = parameter('side'), parameter('filter')\n"
    "local function step(name, size, sizes)\n"
    "  local costs, high = {}, 2\n"
    "  for index, one in ipairs(sizes) do costs[index] = parameter(name .. one) end\n"
    "  while high < #sizes and sizes[high] < size do high = high + 1 end\n"
    "  local place = math.log(size / sizes[high - 1], sizes[high] / sizes[high - 1])\n"
    "  return costs[high - 1] * (costs[high] / costs[high - 1])^place\n"
    "end\n"
    "local tap, butterfly = step('tap_', filter, {4, 8, 12, 20}), step('butterfly_', side, {32, 256, 512})\n"
    "if parameter('method', 'direct') == 'direct' then\n"
    "  measured((side - filter + 1)^2 * filter^2 * tap)\n"
    "else\n"
    "  measured(side^2 * math.log(side, 2) * butterfly)\n"
    "end\n";
static const char* const methods[] = {"direct", "fft"};
static const int turns = 4;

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

// Seven small problems give this machine's costs. They take turns, so that a busy moment spoils no one of them.
static void calibrate(warpline_model* model)
{
    const size_t sizes[] = {4, 8, 12, 20, 32, 256, 512}; // Four filters, and three sides.
    double costs[7];
    for (int turn = 0; turn < 7 * turns; ++turn) {
        const int index = turn % 7;
        const double size = (double)sizes[index];
        double corner = 0;
        const double cost = index < 4 ? secondsOf(0, 128, sizes[index], 3, &corner) / pow((129 - size) * size, 2)
                                      : secondsOf(1, sizes[index], 3, 3, &corner) / (size * size * log2(size));
        costs[index] = turn < 7 ? cost : fmin(costs[index], cost);
        char name[32];
        snprintf(name, sizeof(name), "%s_%zu", index < 4 ? "tap" : "butterfly", sizes[index]);
        warpline_model_set(model, name, costs[index]);
    }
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
    double times[50][2];
    const int cases = sizeof(times) / sizeof(*times);
    double worst = 1;
    double choosing = 0;
    puts("side filter   direct ms   fft ms  chosen  over the faster");
    for (int turn = 0; turn < cases * turns; ++turn) {
        const size_t side = (size_t)64 << (turn % cases / 10);
        const size_t filter = 3 + 2 * (size_t)(turn % 10);
        double* best = times[turn % cases];
        for (int method = 0; method < 2; ++method) {
            double corner = 0;
            const double seconds = secondsOf(method, side, filter, 2, &corner);
            best[method] = turn < cases ? seconds : fmin(best[method], seconds);
        }
        if (turn >= cases * (turns - 1)) {
            const double start = now();
            const int method = choose(model, side, filter);
            choosing += now() - start;
            const double loss = best[method] / fmin(best[0], best[1]);
            worst = fmax(worst, loss);
            printf("%4zu %6zu %11.3f %8.3f  %-6s  %.2f\n", side, filter, 1e3 * best[0], 1e3 * best[1], methods[method],
                   loss);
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
