// Fits each series, and says what it will be at other values of the parameters.
#include "model/core/progress.h"
#include "model/core/text_file.h"
#include "model/prediction/scaling/measurements.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <set>

namespace warpline::scaling {
namespace {

constexpr double farFactor = 10;
constexpr std::size_t mostPoints = 400;
constexpr double medianCost = 1.5; // A median's variance over a mean's.

std::set<double> valuesOf(std::span<const Observation> observations, std::size_t parameter)
{
    std::set<double> values;
    std::ranges::transform(observations, std::inserter(values, values.end()),
                           [parameter](const Observation& one) { return one.point.at(parameter); });
    return values;
}

/// Runs at one point share their luck, so they count as one, by their median. Of very many points, some spread evenly
/// do.
std::vector<Observation> medians(std::vector<Observation> all, Noise& noise)
{
    std::ranges::sort(all, {}, [](const Observation& one) { return std::pair(one.point, one.value); });
    std::vector<Observation> points;
    std::vector<double> variances;
    for (auto first = all.begin(); first != all.end();) {
        const std::span same(first, std::ranges::upper_bound(first, all.end(), first->point, {}, &Observation::point));
        points.push_back({first->point, (same[same.size() / 2].value + same[(same.size() - 1) / 2].value) / 2});
        first += std::ssize(same);
        if (same.size() > 1 && points.back().value > 0) {
            // The range of few values is about the root of their number times their deviation.
            const double range =
                (same[same.size() - 1 - (same.size() / 8)].value - same[same.size() / 8].value) / points.back().value;
            variances.push_back(range * range /
                                static_cast<double>(std::min<std::size_t>(same.size(), 5) * same.size()) * medianCost);
        }
    }
    if (!variances.empty()) {
        std::ranges::sort(variances);
        noise = {variances[variances.size() / 2], static_cast<double>(std::min(variances.size(), fewestValues))};
    }
    std::vector<Observation> some;
    for (std::size_t index = 0, count = std::min(points.size(), mostPoints); index < count; ++index) {
        some.push_back(points[count > 1 ? index * (points.size() - 1) / (count - 1) : 0]);
    }
    return some;
}

/// Takes out the parameters that are the same in all observations.
Measurements withoutConstants(Measurements all, std::vector<Observation>& everything, Settings& at)
{
    for (std::size_t index = all.parameters.size(); index-- > 0 && all.parameters.size() > 1;) {
        const std::set<double> values = valuesOf(everything, index);
        const auto set = at.find(lowered(all.parameters[index]));
        if (values.size() > 1 || (set != at.end() && set->second != *values.begin())) {
            continue;
        }
        at.erase(lowered(all.parameters[index]));
        all.parameters.erase(all.parameters.begin() + static_cast<std::ptrdiff_t>(index));
        const auto drop = [index](Observation& one) { std::shift_left(one.point.begin() + index, one.point.end(), 1); };
        std::ranges::for_each(everything, drop);
        for (Series& series : all.series) {
            std::ranges::for_each(series.observations, drop);
        }
    }
    return all;
}

Result<Point> targetOf(const Measurements& all, std::span<const Observation> everything, Settings at, std::string& note)
{
    Point target{};
    const bool isGiven = !at.empty();
    std::vector<std::string> settings;
    std::string far;
    for (std::size_t index = 0; const std::string& name : all.parameters) {
        const std::set<double> values = valuesOf(everything, index);
        if (values.size() < fewestValues) {
            return Error{
                fmt::format("{}: too few points to fit: {} has {} different value{}, and needs {}. Measure more sizes.",
                            all.place, name, values.size(), values.size() == 1 ? "" : "s", fewestValues)};
        }
        const auto set = at.extract(lowered(name));
        const double value = target.at(index++) = set ? set.mapped() : *values.rbegin() * (isGiven ? 1 : 2);
        settings.push_back(fmt::format("{} = {}", name, value));
        if (value > farFactor * *values.rbegin() || value * farFactor < *values.begin()) {
            far += fmt::format(" warning: {} is far outside the measured {} to {}, so a limit that the measurements "
                               "did not reach may decide.",
                               settings.back(), *values.begin(), *values.rbegin());
        }
    }
    if (!at.empty()) {
        return Error{fmt::format("{}: --at names the unknown parameter \"{}\". There {} {}.", all.place,
                                 at.begin()->first, all.parameters.size() > 1 ? "are" : "is",
                                 fmt::join(all.parameters, ", "))};
    }
    note =
        fmt::format("predicted at {}, with the range that holds nine runs in ten.{}", fmt::join(settings, ", "), far);
    return target;
}

} // namespace

Result<Table> scalingTable(const Measurements& measurements, const Settings& at, std::optional<std::int64_t> top)
{
    std::vector<Observation> everything;
    for (const Series& series : measurements.series) {
        everything.insert(everything.end(), series.observations.begin(), series.observations.end());
    }
    Settings settings;
    std::ranges::transform(at, std::inserter(settings, settings.end()),
                           [](const auto& one) { return std::pair(lowered(one.first), one.second); });
    const Measurements all = withoutConstants(measurements, everything, settings);
    const Unit unit = all.areTimes ? Unit::Duration : Unit::Real;
    Table table{.columns = {{"name", "Name"},
                            {"formula", all.areTimes ? "Formula, in ns" : "Formula"},
                            {"predicted", "Predicted", unit},
                            {"low", "Low", unit},
                            {"high", "High", unit},
                            {"points", "Points", Unit::Count}}};
    const auto target = targetOf(all, everything, settings, table.note);
    if (!target) {
        return target.error();
    }
    std::vector<std::pair<double, Row>> rows;
    for (const Series& series : all.series) {
        Noise noise;
        const std::vector<Observation> points = medians(series.observations, noise);
        bool isEnough = true;
        for (std::size_t index = 0; index < all.parameters.size(); ++index) {
            isEnough = isEnough && valuesOf(points, index).size() >= fewestValues;
        }
        auto& [size, row] =
            rows.emplace_back(-1, Row{{series.name, Cell(), Cell(), Cell(), Cell(), std::ssize(points)}});
        if (isEnough) {
            const Candidates candidates(points, all.parameters.size(), noise);
            const Forecast forecast = candidates.forecast(*target);
            row.cells[1] = candidates.formulaFor(*target).text(all.parameters);
            for (std::size_t column = 2; const double value : {forecast.value, forecast.low, forecast.high}) {
                row.cells[column++] = !all.areTimes  ? Cell(std::max(value, 0.0))
                                      : value < 9e18 ? Cell(std::int64_t{std::llround(std::max(value, 0.0))})
                                                     : Cell();
            }
            size = std::max(forecast.value, 0.0);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& one) { return one.first; });
    table.hasMoreRows = std::ssize(rows) > top.value_or(INT64_MAX);
    rows.resize(table.hasMoreRows ? static_cast<std::size_t>(*top) : rows.size());
    std::ranges::transform(rows, std::back_inserter(table.rows), [](auto& one) { return std::move(one.second); });
    return table;
}

} // namespace warpline::scaling
