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

/// Logarithms of the runs' times without the fifth at either end, since a disturbed run is far out.
struct Trimmed {
    double mean = 0;
    double kept = 0;
    double squares = 0; ///< Of the sample with its ends pulled in.
};

Trimmed trimmedLogs(std::span<const RunTime> runs)
{
    std::vector<double> logs;
    std::ranges::transform(runs, std::back_inserter(logs), [](const RunTime& run) { return std::log(run.total); });
    std::ranges::sort(logs);
    const std::size_t cut = logs.size() / 5;
    const std::vector middle(logs.begin() + static_cast<std::ptrdiff_t>(cut),
                             logs.end() - static_cast<std::ptrdiff_t>(cut));
    for (double& value : logs) {
        value = std::clamp(value, middle.front(), middle.back());
    }
    const auto meanOf = [](const std::vector<double>& values) {
        return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    };
    Trimmed trimmed{meanOf(middle), static_cast<double>(middle.size())};
    for (const double centre = meanOf(logs); const double value : logs) {
        trimmed.squares += (value - centre) * (value - centre);
    }
    return trimmed;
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
    const Trimmed one = trimmedLogs(before);
    const Trimmed other = trimmedLogs(after);
    const double degrees = one.kept + other.kept - 2;
    // Tukey and McLaughlin's test, which is Student's where nothing is trimmed.
    const double variance = degrees > 0
                                ? std::max((one.squares + other.squares) / degrees, leastSpread * leastSpread) *
                                      ((1 / one.kept) + (1 / other.kept))
                                : (2 * assumedSpread * assumedSpread) + varianceWithin(before.front(), after.front());
    const double margin = std::min(criticalT(risk, degrees > 0 ? degrees : manyDegrees) * std::sqrt(variance), 20.0);
    const auto centre = [](std::span<const RunTime> runs, const Trimmed& logs) {
        return runs.size() == 1 ? runs.front().total : std::exp(logs.mean);
    };
    return {centre(before, one), centre(after, other), std::expm1(other.mean - one.mean - margin),
            std::expm1(other.mean - one.mean + margin)};
}

} // namespace warpline
