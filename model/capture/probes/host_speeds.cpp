#include "model/capture/probes/host_speeds.h"

#include "collectors/wire/spool_layout.h"

#include <algorithm>
#include <unistd.h>

namespace warpline {
namespace {

constexpr int repeats = 20'000;

/// The least of several, since all that disturbs a measurement makes it longer.
template <typename Work>
double leastNs(const Work& work)
{
    std::int64_t least = INT64_MAX;
    for (int round = 0; round < 15; ++round) {
        const std::int64_t start = wire::nowNs();
        for (int repeat = 0; repeat < repeats; ++repeat) {
            work();
        }
        least = std::min(least, wire::nowNs() - start);
    }
    return static_cast<double>(least) / repeats;
}

} // namespace

double measureCycleNs()
{
    std::uint64_t value = 1; // NOLINT(misc-const-correctness): the instructions change it
    return leastNs([&value] { asm volatile(".rept 64; add %0, %0; .endr" : "+r"(value)); }) / 64;
}

double measureTickNs()
{
    const auto read = [] {
        std::pair<std::int64_t, std::uint64_t> best;
        for (std::int64_t tries = 0, least = INT64_MAX; tries < 8; ++tries) {
            const decltype(best) both{wire::nowNs(), __builtin_ia32_rdtsc()};
            const std::int64_t took = wire::nowNs() - both.first;
            best = took < least ? both : best;
            least = std::min(least, took);
        }
        return best;
    };
    const auto first = read();
    usleep(5000);
    const auto second = read();
    return static_cast<double>(second.first - first.first) / static_cast<double>(second.second - first.second);
}

double measureSplitPenaltyNs(bool isStore)
{
    constexpr int accesses = 16;
    alignas(4096) static std::array<char, 4096> page;
    const auto timeAt = [isStore](char* place) {
        return isStore ? leastNs([place] {
            asm volatile(".set step, 0; .rept 16; movups %%xmm0, step(%0); .set step, step + 128; .endr" ::"r"(place)
                         : "memory");
        })
                       : leastNs([place] {
                             asm volatile(
                                 ".set step, 0; .rept 16; movups step(%0), %%xmm0; .set step, step + 128; .endr" ::"r"(
                                     place)
                                 : "xmm0", "memory");
                         });
    };
    return std::max(timeAt(page.data() + 56) - timeAt(page.data() + 32), 0.0) / accesses;
}

} // namespace warpline
