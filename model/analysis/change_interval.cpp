#include "model/analysis/change_interval.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace warpline {
namespace {

/// Runs that agree to the tick do so by the timer's coarseness.
constexpr double leastSpread = 0.002;
constexpr double manyDegrees = 200;

/// Of a false verdict's risk. A missed slowdown costs more than a missed gain, so most of it is spent on that side.
constexpr double shareForSlowdowns = 0.8;

/// Of the logarithms of the runs' times.
struct Sample {
    double mean = 0;
    double size = 0;
    double squares = 0;
};

Sample sampleOf(std::span<const double> logs)
{
    Sample sample{.size = static_cast<double>(logs.size())};
    sample.mean = std::reduce(logs.begin(), logs.end()) / sample.size;
    for (const double value : logs) {
        sample.squares += (value - sample.mean) * (value - sample.mean);
    }
    return sample;
}

/// Up to a fifth of the runs are left out as disturbed, where they are far slower than the rest.
Sample undisturbed(std::span<const RunTime> runs)
{
    constexpr double leastFactor = 1.3;
    constexpr double leastDeviations = 5;
    std::vector<double> logs;
    std::ranges::transform(runs, std::back_inserter(logs), [](const RunTime& run) { return std::log(run.total); });
    std::ranges::sort(logs);
    for (std::size_t kept = logs.size() - (logs.size() / 5); kept < logs.size(); ++kept) {
        const Sample rest = sampleOf(std::span(logs).first(kept));
        if (logs[kept] - rest.mean >
            std::max(std::log(leastFactor), leastDeviations * std::sqrt(rest.squares / (rest.size - 1)))) {
            return rest;
        }
    }
    return sampleOf(logs);
}

/// From how the change differs between the corresponding parts of two runs.
double varianceWithin(const RunTime& before, const RunTime& after)
{
    const std::size_t parts = before.batches.size();
    double sum = 0;
    for (std::size_t part = 0; part < parts && after.batches.size() == parts; ++part) {
        const double difference = (after.batches[part] / after.total) - (before.batches[part] / before.total);
        sum += difference * difference;
    }
    return parts > 1 ? sum * static_cast<double>(parts) / static_cast<double>(parts - 1) : 0;
}

} // namespace

double criticalT(double risk, double degreesOfFreedom)
{
    // With t = sqrt(n) tan(angle), the density is proportional to cos(angle)^(n - 1), on a finite range.
    constexpr int steps = 4000;
    constexpr double step = std::numbers::pi / 2 / steps;
    std::vector<double> weights(steps);
    for (int index = 0; index < steps; ++index) {
        weights[index] = std::pow(std::cos((index + 0.5) * step), degreesOfFreedom - 1);
    }
    double left = risk * std::reduce(weights.begin(), weights.end());
    int index = steps - 1;
    for (; index > 0 && left >= weights[index]; --index) {
        left -= weights[index];
    }
    return std::sqrt(degreesOfFreedom) * std::tan((index + 1 - (left / weights[index])) * step);
}

ChangeInterval changeBetween(std::span<const RunTime> before, std::span<const RunTime> after, double risk,
                             double assumedSpread)
{
    const Sample one = undisturbed(before);
    const Sample other = undisturbed(after);
    const double degrees = one.size + other.size - 2;
    const double variance = degrees > 0
                                ? std::max((one.squares + other.squares) / degrees, leastSpread * leastSpread) *
                                      ((1 / one.size) + (1 / other.size))
                                : (2 * assumedSpread * assumedSpread) + varianceWithin(before.front(), after.front());
    const auto margin = [&](double share) {
        return std::min(criticalT(2 * share * risk, degrees > 0 ? degrees : manyDegrees) * std::sqrt(variance), 20.0);
    };
    const auto centre = [](std::span<const RunTime> runs, const Sample& logs) {
        return runs.size() == 1 ? runs.front().total : std::exp(logs.mean);
    };
    return {centre(before, one), centre(after, other), std::expm1(other.mean - one.mean - margin(shareForSlowdowns)),
            std::expm1(other.mean - one.mean + margin(1 - shareForSlowdowns)),
            static_cast<int>(before.size() + after.size()) - static_cast<int>(one.size + other.size)};
}

} // namespace warpline
