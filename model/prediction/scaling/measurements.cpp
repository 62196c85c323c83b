#include "model/prediction/scaling/measurements.h"

#include "model/analysis/call_tree.h"
#include "model/core/command_line.h"
#include "model/core/text_file.h"
#include "model/formats/common/csv_reader.h"
#include "model/formats/common/format_error.h"
#include "model/formats/import.h"

#include <fmt/format.h>
#include <regex>

namespace warpline::scaling {
namespace {

using formats::FormatError;

constexpr std::size_t mostObservations = 100'000;
constexpr const char* wholeRun = "(run)";

bool namesColumns(const formats::Columns& columns)
{
    return std::ranges::count_if(columns.titles(), [](const std::string& title) {
               return !title.empty() && !title.starts_with('-') && !title.starts_with('.') && !title.starts_with('+');
           }) >= 2;
}

void readRow(const formats::CsvReader& row, Measurements& all)
{
    std::vector<std::size_t> columns;
    std::vector<std::string> names;
    for (std::size_t column = 0; column < row.columns().titles().size(); ++column) {
        if (!row.columns().titles()[column].empty()) {
            columns.push_back(column);
            names.push_back(row.columns().titles()[column]);
        }
    }
    const std::string valueName = names.back();
    names.pop_back();
    if (all.series.empty()) {
        all.parameters = names;
        all.series.push_back({valueName});
    }
    if (names.size() > mostParameters || !std::ranges::equal(names, all.parameters, {}, lowered, lowered)) {
        throw FormatError(names.size() > mostParameters ? "has more than 4 parameters."
                                                        : "has other columns than the rows before.");
    }
    Observation observation{.value = row.real(columns.back())};
    for (std::size_t index = 0; index < names.size(); ++index) {
        observation.point.at(index) = row.real(columns[index]);
        if (observation.point.at(index) <= 0) {
            throw FormatError(
                fmt::format("has {} for {}. A parameter must be above 0.", row.text(columns[index]), names[index]));
        }
    }
    if (observation.value < 0 || all.series[0].observations.size() == mostObservations) {
        throw FormatError(observation.value < 0 ? fmt::format("has the negative value {}.", observation.value)
                                                : "has more than 100,000 rows.");
    }
    all.series[0].observations.push_back(observation);
}

/// Each number of a text, with the letters before it: "n=100", "--size 100", "p64".
std::vector<std::pair<std::string, double>> numbersIn(std::span<const std::string> words)
{
    static const std::regex number(R"(([A-Za-z_]*)[=:-]?(\d+(?:\.\d+(?![\d.]*[A-Za-z]))?(?:[eE]\+?\d{1,2})?))");
    std::vector<std::pair<std::string, double>> found;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string word = words[index].substr(0, 4096);
        const std::string flag = index > 0 && words[index - 1].starts_with('-')
                                     ? words[index - 1].substr(words[index - 1].rfind('-') + 1)
                                     : "";
        for (auto match = std::sregex_iterator(word.begin(), word.end(), number); match != std::sregex_iterator();
             ++match) {
            found.emplace_back((*match)[1].length() > 0 ? (*match)[1].str() : flag,
                               std::strtod((*match)[2].str().c_str(), nullptr));
        }
    }
    return found;
}

bool varies(const std::vector<double>& values)
{
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

} // namespace

bool isTableFile(const Path& path)
{
    return needsImport(path) && !checkFormat(path);
}

Result<Measurements> readTables(std::span<const Path> paths)
{
    Measurements all;
    for (const Path& path : paths) {
        all.place = path.string() + ":1";
        try {
            formats::CsvReader rows(formats::openBytes(path), namesColumns);
            if (!rows.hasHeader()) {
                throw FormatError("is no recording, no profile, and no table with a header that names the parameters "
                                  "and then the value.");
            }
            while (rows.next()) {
                all.place = fmt::format("{}:{}", path.string(), rows.lineNumber());
                readRow(rows, all);
            }
            rows.requireWhole();
        } catch (const FormatError& error) {
            return Error{fmt::format("{}: it {}", all.place, error.what())};
        }
    }
    return all.series.empty() ? Error{all.place + ": it has no row of numbers."} : Result(std::move(all));
}

void Runs::add(const Path& path, const Recording& recording)
{
    const RunFacts facts = recording.facts();
    const auto words = facts.importedFrom.empty() ? splitArguments(facts.command) : Error();
    const auto ranks = static_cast<double>(
        recording.database().integer("SELECT max(count(DISTINCT rank), 1) FROM process").value_or(1));
    Run& run = runs_.emplace_back(Run{path, words ? *words : std::vector<std::string>(), ranks, facts.complete});
    if (facts.durationNs > 0 && !facts.isUntimed) {
        run.timesNs[wholeRun] = static_cast<double>(facts.durationNs);
    }
    for (Query kernel = recording.database().query(
             "SELECT name, sum(total_ns) FROM event_total WHERE kind = ? GROUP BY 1", EventKind::Launch);
         kernel.next();) {
        run.timesNs[recording.name(kernel.integer(0))] = static_cast<double>(kernel.integer(1)) / ranks;
    }
    std::vector<std::string> names;
    callTreeOf(recording).forEach([&](const CallPath& one, std::size_t depth) {
        names.resize(depth);
        names.push_back(one.label());
        if (one.whole.totalNs > 0 && one.kind <= WalkedKind::Call) {
            run.timesNs[fmt::format("{}", fmt::join(names, " > "))] += static_cast<double>(one.whole.totalNs) / ranks;
        }
    });
}

Runs::Columns Runs::inferParameters() const
{
    Columns found;
    const auto add = [&found](const std::string& name, const std::vector<double>& values) {
        const auto same = std::ranges::find(found, values, &Columns::value_type::second);
        if (same == found.end() && varies(values) && std::ranges::min(values) > 0) {
            found.emplace_back(name, values);
        }
    };
    std::vector<double> ranks;
    std::ranges::transform(runs_, std::back_inserter(ranks), &Run::ranks);
    add("ranks", ranks);
    const std::size_t known = found.size();
    const bool hasCommands = std::ranges::none_of(runs_, [](const Run& run) { return run.words.empty(); });
    for (const bool fromPaths : {false, true}) {
        std::vector<std::vector<std::pair<std::string, double>>> numbers;
        numbers.reserve(runs_.size());
        for (const Run& run : runs_) {
            numbers.push_back(fromPaths ? numbersIn(std::array{run.path.string()}) : numbersIn(run.words));
        }
        const bool areAlike =
            std::ranges::all_of(numbers, [&](const auto& one) { return one.size() == numbers[0].size(); });
        const bool isWanted = !fromPaths || (hasCommands ? found.empty() : found.size() == known);
        for (std::size_t index = 0; areAlike && isWanted && index < numbers[0].size(); ++index) {
            std::vector<double> values;
            std::ranges::transform(numbers, std::back_inserter(values),
                                   [index](const auto& one) { return one[index].second; });
            const std::string& name = numbers[0][index].first;
            if (!fromPaths || (name != "r" && name != "rep" && name != "repetition")) {
                add(name, values);
            }
        }
    }
    return found;
}

Result<Measurements> Runs::finish(const std::map<std::string, std::vector<double>>& given,
                                  std::vector<std::string> wanted) const
{
    Columns columns = given.empty() ? inferParameters() : Columns(given.begin(), given.end());
    Measurements all{.areTimes = true, .place = runs_.back().path.string() + ":1"};
    if (columns.empty() || columns.size() > mostParameters) {
        return Error{fmt::format(
            "{}: the runs differ in {} numbers of their commands, paths and ranks. Say what varies with --parameter "
            "NAME=VALUE,VALUE,…, a value for each input.",
            all.place, columns.empty() ? "none of the" : "more than 4")};
    }
    std::erase_if(wanted, [&columns](const std::string& name) {
        return std::ranges::count(columns, name, &Columns::value_type::first) > 0;
    });
    for (auto& [name, values] : columns) {
        if (values.size() != runs_.size()) {
            return Error{
                fmt::format("--parameter gives {} values of {}, for {} inputs.", values.size(), name, runs_.size())};
        }
        if (given.empty() && !wanted.empty() && (name.empty() || columns.size() == 1)) {
            name = wanted.front();
            wanted.erase(wanted.begin());
        }
        name = !name.empty() && std::ranges::count(all.parameters, name) == 0
                   ? name
                   : std::string(1, "nmkl"[all.parameters.size()]) + (name.empty() ? "" : "2");
        all.parameters.push_back(name);
        all.notes.insert(all.notes.end(), given.empty() ? 1 : 0,
                         fmt::format("the runs have {} = {}.", name, fmt::join(values, ", ")));
    }
    std::map<std::string, Series> byName;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        Point point{};
        std::ranges::transform(columns, point.begin(), [run](const auto& column) { return column.second[run]; });
        for (const auto& [name, timeNs] : runs_[run].timesNs) {
            byName.try_emplace(name, Series{name}).first->second.observations.push_back({point, timeNs});
        }
        all.notes.insert(all.notes.end(), runs_[run].isComplete ? 0 : 1,
                         "warning: " + runs_[run].path.string() + " is not complete, so its times may be short.");
    }
    std::ranges::transform(byName, std::back_inserter(all.series), [](auto& entry) { return std::move(entry.second); });
    return all;
}

} // namespace warpline::scaling
