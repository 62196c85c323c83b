// Times small loops. This file is compiled with -O2, and without vectors or sanitizers, in every kind of build.
#include "model/prediction/calibration/calibration.h"

#include "model/prediction/language/work_costs.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace warpline::prediction {
namespace {

constexpr int trips = 400'000;
constexpr int width = 8;
constexpr std::size_t largestSweep = std::size_t{1} << 30U;
constexpr double mostOverlap = 8; ///< Beyond it the time changes by less than it can be measured.

/// The quickest of several, since other programs can only slow it.
template <typename Work>
double quickestNs(int rounds, const Work& work)
{
    double best = HUGE_VAL;
    for (int round = 0; round < rounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

/// Makes the compiler forget what it knows of a value, and believe that it is used.
void hide(double& value)
{
    asm volatile("" : "+x"(value));
}

void hide(std::int64_t& value)
{
    asm volatile("" : "+r"(value));
}

template <typename Value, typename Operation>
double eachNs(const Operation& operation)
{
    return quickestNs(9,
                      [&] {
                          Value first = 3;
                          for (int trip = 0; trip < trips; ++trip) {
#pragma GCC unroll 8
                              for (int lane = 0; lane < width; ++lane) {
                                  hide(first);
                                  Value result = operation(first, lane);
                                  hide(result);
                              }
                          }
                      }) /
           (trips * width);
}

[[gnu::noinline]] std::int64_t called(std::int64_t value)
{
    hide(value);
    return value;
}

double diskByteNs(const Path& folder)
{
    const std::vector<char> bytes(std::size_t{32} << 20U, 'w');
    const Descriptor file(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600));
    bool isWritten = true;
    const double timeNs = quickestNs(2, [&] {
        isWritten = isWritten && pwrite(file.get(), bytes.data(), bytes.size(), 0) == std::ssize(bytes) &&
                    fsync(file.get()) == 0;
    });
    return isWritten ? timeNs / static_cast<double>(bytes.size()) : 0;
}

/// Reads two thirds and writes the last, side by side, as loops mostly do: several streams are quicker than one, and a
/// written line has to go back. Each step also does so many divisions.
void sweep(std::span<std::int64_t> memory, std::size_t step, int divisions = 0)
{
    const std::size_t third = memory.size() / 3;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < third; index += step) {
        std::int64_t value = memory[index] ^ memory[third + index];
        hide(value);
        memory[(2 * third) + index] = value;
        for (int done = 0; done < divisions; ++done) {
            double number = 3;
            hide(number);
            hide(number /= 1.7);
        }
    }
}

/// The median of sweeps that follow a slower one, which reads every word.
double pacedLineNs(std::span<std::int64_t> memory, std::size_t lineBytes)
{
    const std::size_t step = std::max<std::size_t>(lineBytes / sizeof(std::int64_t), 1);
    std::array<double, 7> times{};
    for (double& timeNs : times) {
        sweep(memory, 1);
        timeNs = quickestNs(1, [&] { sweep(memory, step); });
    }
    std::ranges::sort(times);
    return times[times.size() / 2] * static_cast<double>(step) / static_cast<double>(memory.size());
}

double lineNs(std::span<std::int64_t> memory, std::size_t lineBytes, int divisions = 0)
{
    const std::size_t step = std::max<std::size_t>(lineBytes / sizeof(std::int64_t), 1);
    const std::size_t sweeps = std::max<std::size_t>((std::size_t{8} << 20U) / memory.size(), 1);
    return quickestNs(5,
                      [&] {
                          for (std::size_t done = 0; done < sweeps; ++done) {
                              sweep(memory, step, divisions);
                          }
                      }) *
           static_cast<double>(step) / static_cast<double>(sweeps * memory.size());
}

/// The exponent at which a sweep of memory, and divisions that take about as long, add up to what they take together.
double measureOverlap(std::span<std::int64_t> memory, std::span<std::int64_t> cached, std::size_t lineBytes)
{
    const double missesNs = lineNs(memory, lineBytes);
    const int divisions = std::max(static_cast<int>(std::lround(8 * missesNs / lineNs(cached, lineBytes, 8))), 1);
    const double coreNs = lineNs(cached, lineBytes, divisions);
    const double bothNs = lineNs(memory, lineBytes, divisions);
    double overlap = 1;
    while (overlap < mostOverlap && overlappedNs(coreNs, missesNs, overlap) > bothNs) {
        overlap += 0.25;
    }
    return overlap;
}

} // namespace

std::map<std::string, double, std::less<>> measureOperations(const Path& folder)
{
    using Whole = std::int64_t;
    alignas(64) static std::array<volatile Whole, width> cells;
    std::vector<char> from(std::size_t{256} << 20U, 1);
    std::vector<char> to(from.size(), 2);
    std::map<std::string, double, std::less<>> costs{
        {"add", eachNs<double>([](double value, int) { return value + 1.5; })},
        {"multiply", eachNs<double>([](double value, int) { return value * 1.5; })},
        {"divide", eachNs<double>([](double value, int) { return value / 1.7; })},
        {"sqrt", eachNs<double>([](double value, int) { return std::sqrt(value); })},
        {"function",
         eachNs<double>([](double value, int lane) { return lane % 2 == 0 ? std::exp(value) : std::sin(value); })},
        {"integer", eachNs<Whole>([](Whole value, int) { return value ^ 0x1234; })},
        {"load", eachNs<Whole>([](Whole, int lane) -> Whole { return cells.at(lane); })},
        {"store", eachNs<Whole>([](Whole value, int lane) { return cells.at(lane) = value, value; })},
        {"branch", eachNs<Whole>([](Whole value, int) { return value == 7 ? called(value) : value; })},
        {"call", eachNs<Whole>([](Whole value, int) { return called(value); })},
        {"loop", quickestNs(9,
                            [] {
                                for (Whole trip = 0; trip < Whole{trips} * width; ++trip) {
                                    hide(trip);
                                }
                            }) /
                     (trips * width)},
        {"memory_byte", quickestNs(3, [&] {
                            std::memcpy(to.data(), from.data(), from.size());
                            asm volatile("" : : "r"(to.data()) : "memory");
                        }) / static_cast<double>(2 * from.size())}};
    costs["flop"] = (costs["add"] + costs["multiply"]) / 2;
    if (const double byteNs = diskByteNs(folder); byteNs > 0) {
        costs["disk_byte"] = byteNs;
    }
    return costs;
}

void measureCaches(Computer& computer)
{
    std::vector<CacheShape>& caches = computer.caches;
    if (caches.empty()) {
        return;
    }
    const auto wordsOf = [](std::int64_t bytes) {
        return std::min<std::size_t>(bytes, largestSweep) / sizeof(std::int64_t);
    };
    std::vector<std::int64_t> memory(wordsOf(4 * caches.back().bytes), 1);
    const auto sweepNs = [&](std::int64_t bytes) {
        return lineNs(std::span(memory).first(wordsOf(bytes)), caches.front().lineBytes);
    };
    double beforeNs = sweepNs(caches.front().bytes / 2);
    for (std::size_t level = 0; level < caches.size(); ++level) {
        const std::int64_t past = 4 * caches[level].bytes;
        const double timeNs =
            std::max(beforeNs, sweepNs(level + 1 < caches.size() ? std::min(past, caches[level + 1].bytes / 2) : past));
        computer.missNs.at(level) = timeNs - std::exchange(beforeNs, timeNs);
    }
    computer.overlap =
        measureOverlap(memory, std::span(memory).first(wordsOf(caches.front().bytes / 2)), caches.front().lineBytes);
    if (caches.size() > 2) {
        CacheShape& last = caches.back();
        const double halfwayNs = beforeNs - (computer.missNs.back() / 2);
        std::int64_t usable = 2 * caches[caches.size() - 2].bytes;
        // At a program's pace, since other tenants have that long to evict a line.
        while (usable < last.bytes &&
               pacedLineNs(std::span(memory).first(wordsOf(usable * 5 / 4)), last.lineBytes) < halfwayNs) {
            usable = usable * 5 / 4;
        }
        const std::int64_t setBytes = last.ways * last.lineBytes;
        last.bytes = std::min(last.bytes, std::max(usable / setBytes, std::int64_t{1}) * setBytes);
    }
}

} // namespace warpline::prediction
