#include "model/prediction/recordings/measured.h"

#include "model/analysis/host/host_loops.h"
#include "model/core/function_name.h"
#include "model/prediction/language/work_costs.h"

#include <cmath>
#include <fmt/core.h>
#include <set>
#include <sstream>

namespace warpline::prediction {
namespace {

constexpr double mostShareOfMisses = 0.9;

bool isMiss(std::string_view resource)
{
    return resource == "cache" || resource == "memory";
}

/// The body of a directive counts as the function that has it.
std::string_view plainName(std::string_view function)
{
    return bareName(function.substr(0, function.find(" [omp")));
}

/// Fortran's compilers add an underscore, or the module's name.
bool isCalled(const std::string& function, const std::string& wanted)
{
    return function == wanted || plainName(function) == wanted.substr(0, wanted.find(" [omp")) ||
           function == wanted + '_' || function.ends_with("_MOD_" + wanted);
}

/// Ranges and samples are added up over the processes, and a model's times are those of one.
std::map<std::string, double> measuredNs(const Recording& recording, std::span<const std::string> parts)
{
    const auto ranks = static_cast<double>(
        std::max<std::int64_t>(recording.database().integer("SELECT count(*) FROM rank_end").value_or(1), 1));
    std::map<std::string, double> found;
    for (const auto& [table, name, time] : {std::tuple{kernelTotalsTable(recording, {}), "name", "total_ns"},
                                            {rangesTable(recording, {}), "name", "total_ns"},
                                            {hotspotsTable(recording, {}), "function", "self_ns"}}) {
        std::map<std::string, double> sums;
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const auto* text = std::get_if<std::string>(&table.at(row, name));
            const auto* ns = std::get_if<std::int64_t>(&table.at(row, time));
            for (const std::string& part : parts) {
                if (text != nullptr && ns != nullptr && *ns > 0 && isCalled(*text, part)) {
                    sums[part] += static_cast<double>(*ns) / ranks;
                }
            }
        }
        found.merge(sums);
    }
    return found;
}

std::map<std::string, double> byPart(const Prediction& prediction)
{
    std::map<std::string, double> times;
    for (const auto& [key, ns] : prediction.times) {
        if (ns >= 0.5) {
            times[prediction.program.parts[key.first]] += ns;
        }
    }
    return times;
}

struct Split {
    double misses = 0;
    double rest = 0;
};

std::map<std::string, Split> splitsOf(const Prediction& prediction)
{
    std::map<std::string, Split> splits;
    for (const auto& [key, ns] : prediction.times) {
        Split& split = splits[prediction.program.parts[key.first]];
        (isMiss(key.second) ? split.misses : split.rest) += ns;
    }
    return splits;
}

int sourceLineOf(const std::string& modelLine)
{
    const std::size_t mark = modelLine.rfind("-- line ");
    return mark != std::string::npos ? static_cast<int>(std::strtol(modelLine.c_str() + mark + 8, nullptr, 10)) : 0;
}

std::string quotedForLua(std::string_view text)
{
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        quoted += byte < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\{:03}", byte) : std::string(1, letter);
    }
    return quoted + '"';
}

Settings probabilitiesOf(const ModelText& model, const Recording& recording)
{
    const std::string ending = '/' + model.path.filename().string();
    const auto runsOf = [&](int line) {
        return recording.database().integer(
            "SELECT max(executions) FROM loop_instructions WHERE line = ?1 AND substr('/' || "
            "file, -length(?2)) = ?2 HAVING max(executions) IS NOT NULL",
            std::int64_t{line}, ending);
    };
    Settings found;
    std::istringstream lines(model.isExtracted ? model.text : "");
    int condition = 0;
    for (std::string line; std::getline(lines, line);) {
        // What follows a branch is the first statement that it guards.
        if (const int body = sourceLineOf(line); condition != 0 && body > condition) {
            const auto all = runsOf(condition);
            if (const auto taken = runsOf(body); all > 0 && taken) {
                found[fmt::format("taken_{}", condition)] = fmt::format(
                    "{}", std::min(static_cast<double>(*taken) / static_cast<double>(all.value_or(1)), 1.0));
            }
        }
        condition = line.find("branch(taken_") != std::string::npos ? sourceLineOf(line) : 0;
    }
    return found;
}

} // namespace

Table besideMeasured(const Prediction& prediction, const Recording& recording)
{
    Table table{.columns = {{"part", "Part"},
                            {"time_ns", "Predicted time", Unit::Duration},
                            {"measured_ns", "Measured", Unit::Duration},
                            {"error", "Error", Unit::Change}}};
    const auto add = [&table](const std::string& part, double predictedNs, double measuredNs) {
        Row& row = table.rows.emplace_back(Row{{part, std::int64_t{std::llround(predictedNs)}, Cell(), Cell()}});
        if (measuredNs > 0) {
            row.cells[2] = std::int64_t{std::llround(measuredNs)};
            row.cells[3] = (predictedNs / measuredNs) - 1;
        }
    };
    auto measured = measuredNs(recording, prediction.program.parts);
    for (const auto& [part, ns] : byPart(prediction)) {
        add(part, ns, measured[part]);
    }
    add("(whole run)", prediction.totalNs, static_cast<double>(recording.facts().durationNs));
    return table;
}

void anchor(Prediction& prediction, const Prediction& there, const Recording& recording)
{
    const auto measured = measuredNs(recording, there.program.parts);
    const double overlap = there.program.overlap;
    std::map<std::string, Split> factors;
    double measuredSumNs = 0;
    double predictedSumNs = 0;
    for (const auto& [part, split] : splitsOf(there)) {
        const auto known = measured.find(part);
        if (known != measured.end() && split.misses + split.rest >= 0.5) {
            // What a compiler makes of the operations is less certain than what a miss costs.
            const double missNs = hiddenNs(split.misses + split.rest, split.rest, overlap);
            const double keptNs = split.rest > 0 ? std::min(missNs, mostShareOfMisses * known->second) : known->second;
            factors[part] = {missNs > 0 ? keptNs / missNs : 1,
                             split.rest > 0 ? hiddenNs(known->second, keptNs, overlap) / split.rest : 1};
            measuredSumNs += known->second;
            predictedSumNs += split.misses + split.rest;
        }
    }
    // So far a factor is of what misses would take alone, and the times have only what they add.
    for (const auto& [part, split] : splitsOf(prediction)) {
        if (const auto own = factors.find(part); own != factors.end() && split.misses > 0) {
            const double restNs = own->second.rest * split.rest;
            const double missNs = own->second.misses * hiddenNs(split.misses + split.rest, split.rest, overlap);
            own->second.misses = (overlappedNs(restNs, missNs, overlap) - restNs) / split.misses;
        }
    }
    if (factors.empty()) {
        prediction.warnings.emplace_back(
            "no kernel, range or sampled function has the name of a part, so the model is scaled to the whole run.");
        measuredSumNs = static_cast<double>(recording.facts().durationNs);
        predictedSumNs = std::max(there.totalNs, 1.0);
    }
    if (prediction.totalNs > 1000 * there.totalNs) {
        prediction.warnings.emplace_back(
            "this is more than 1,000 times the run that was measured, and so far outside it.");
    }
    prediction.totalNs = 0;
    for (auto& [key, ns] : prediction.times) {
        const auto own = factors.find(prediction.program.parts[key.first]);
        prediction.totalNs += ns *= own == factors.end() ? measuredSumNs / predictedSumNs
                                    : isMiss(key.second) ? own->second.misses
                                                         : own->second.rest;
    }
    prediction.totalNs = std::min(prediction.totalNs, 9e18);
}

std::string withProbabilities(const ModelText& model, const Recording& recording)
{
    std::string text = model.text;
    for (const auto& [name, value] : probabilitiesOf(model, recording)) {
        const std::string guess = fmt::format(R"(parameter("{}", 0.5))", name);
        if (const std::size_t place = text.find(guess); place != std::string::npos) {
            text.replace(place, guess.size(), fmt::format(R"(parameter("{}", {}))", name, value));
        }
        if (const std::size_t place = text.find("--set " + name + '='); place != std::string::npos) {
            const std::size_t start = text.rfind('\n', place) + 1;
            text.erase(start, text.find('\n', place) + 1 - start); // The assumption.
        }
    }
    return text;
}

Result<ModelText> modelOfLoops(const Recording& recording, const Path& path, const std::string& function)
{
    std::string text =
        "-- From the counts of a run. A trip is one of the compiled loop, which may be unrolled or vectorised.\n"
        "-- It has no arrays, so misses cost nothing until read() and write() are added.\n"
        "local runs = {}\n";
    std::map<std::int64_t, double> recordedRuns; // Of the enclosing loop at each depth.
    std::map<std::string, int> uses;
    for (const HostLoop& loop : hostLoops(recording, {})) {
        if ((function != "*" && !isCalled(loop.function, function)) || loop.entries <= 0 || loop.iterations <= 0) {
            recordedRuns.erase(recordedRuns.lower_bound(loop.depth), recordedRuns.end());
            continue;
        }
        std::string name = fmt::format("trips_{}", loop.line != unknown ? loop.line : 0);
        name += ++uses[name] > 1 ? fmt::format("_{}", uses[name]) : "";
        const auto entries = static_cast<double>(loop.entries);
        const auto outer = recordedRuns.find(loop.depth - 1);
        const double arithmetic = loop.flops / std::max(static_cast<double>(loop.vectorBytes) / 8, 1.0);
        text += fmt::format(
            "\nruns[{0}] = {1} * parameter(\"{2}\", {3:.9g})\nsubtask({4}, function()\n  local n = runs[{0}]\n"
            "  compute{{loop = n, flop = {5:.4g} * n, load = {6:.4g} * n, store = {7:.4g} * n, call = {8:.4g} * n, "
            "integer = {9:.4g} * n}}\nend)()\n",
            loop.depth,
            outer != recordedRuns.end() ? fmt::format("runs[{}] * {:.9g}", outer->first, entries / outer->second)
                                        : std::to_string(loop.entries),
            name, static_cast<double>(loop.iterations) / entries, quotedForLua(plainName(loop.function)), arithmetic,
            loop.loads, loop.stores, loop.calls,
            std::max(loop.instructions - arithmetic - loop.loads - loop.stores - loop.calls - 2, 0.0));
        recordedRuns[loop.depth] = static_cast<double>(loop.iterations);
    }
    if (uses.empty()) {
        return Error{fmt::format("{} has no counted loop{}. Record with --loops; `warpline show loops` lists them.",
                                 path.string(), function == "*" ? "" : " in " + function)};
    }
    return ModelText{path, std::move(text)};
}

} // namespace warpline::prediction
