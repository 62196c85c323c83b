#include "model/prediction/language/sweep.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <ranges>
#include <sstream>

namespace warpline::prediction {
namespace {

constexpr std::size_t mostCombinations = 10'000;

Cell cellOf(const std::string& text)
{
    double value = 0;
    const bool isNumber =
        std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size() &&
        std::isfinite(value);
    return !isNumber                                              ? Cell(text)
           : value == std::floor(value) && std::abs(value) < 1e18 ? Cell(static_cast<std::int64_t>(value))
                                                                  : Cell(value);
}

} // namespace

Result<Sweep> Sweep::of(std::span<const std::string> settings, std::span<const std::string> best)
{
    Sweep sweep;
    for (const std::string& word : settings) {
        const std::size_t sign = std::min(word.find('='), word.size());
        std::erase_if(sweep.axes_, [&](const Axis& earlier) { return earlier.name == word.substr(0, sign); });
        Axis& axis = sweep.axes_.emplace_back(Axis{word.substr(0, sign)});
        std::istringstream values(word.substr(std::min(sign + 1, word.size())));
        for (std::string value; std::getline(values, value, ',');) {
            axis.values.push_back(value);
        }
        if (sign == 0 || axis.values.empty() || std::ranges::count(axis.values, "") > 0) {
            return Error{fmt::format("--set takes NAME=VALUE or NAME=VALUE,VALUE,…, and not \"{}\".", word)};
        }
        if (sweep.size() > mostCombinations) {
            return Error{"--set makes more than 10,000 combinations."};
        }
    }
    for (const std::string& name : best) {
        const auto axis = std::ranges::find(sweep.axes_, name, &Axis::name);
        if (axis == sweep.axes_.end()) {
            return Error{fmt::format("--best {0} needs values to choose from: --set {0}=VALUE,VALUE,…", name)};
        }
        axis->keepsBest = true;
    }
    return sweep;
}

std::size_t Sweep::size() const
{
    std::size_t product = 1;
    std::ranges::for_each(axes_, [&product](const Axis& axis) { product *= axis.values.size(); });
    return product;
}

Settings Sweep::settingsAt(std::size_t index) const
{
    Settings settings;
    for (const Axis& axis : std::views::reverse(axes_)) {
        settings[axis.name] = axis.values[index % axis.values.size()];
        index /= axis.values.size();
    }
    return settings;
}

Result<Table> Sweep::run(bool wantsCaches, const std::function<Result<Prediction>(const Settings&)>& evaluate) const
{
    std::vector<Axis> varied;
    std::ranges::copy_if(axes_, std::back_inserter(varied), [](const Axis& axis) { return axis.values.size() > 1; });
    std::map<std::vector<std::string>, std::size_t> places;
    std::vector<std::pair<double, std::vector<Row>>> kept;
    Table table;
    for (std::size_t index = 0; index < size(); ++index) {
        const Settings settings = settingsAt(index);
        const auto prediction = evaluate(settings);
        if (!prediction) {
            return prediction.error();
        }
        table = wantsCaches ? prediction->cacheTable()
                            : Table{{{"time_ns", "Predicted time", Unit::Duration}},
                                    {{{std::int64_t{std::llround(prediction->totalNs)}}}}};
        std::vector<std::string> others;
        for (const Axis& axis : std::views::reverse(varied)) {
            const Cell cell = cellOf(settings.at(axis.name));
            others.push_back(axis.keepsBest ? "" : settings.at(axis.name));
            table.columns.insert(
                table.columns.begin(),
                {axis.name, axis.name, std::holds_alternative<std::string>(cell) ? Unit::Text : Unit::Count});
            std::ranges::for_each(table.rows, [&cell](Row& row) { row.cells.insert(row.cells.begin(), cell); });
        }
        const std::size_t place = places.try_emplace(others, kept.size()).first->second;
        kept.resize(places.size(), {HUGE_VAL, {}});
        if (prediction->totalNs < kept[place].first) {
            kept[place] = {prediction->totalNs, table.rows};
        }
    }
    table.rows.clear();
    for (const auto& [ns, rows] : kept) {
        std::ranges::copy(rows, std::back_inserter(table.rows));
    }
    return table;
}

} // namespace warpline::prediction
