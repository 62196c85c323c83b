// warpline fit: finds how times grow with a program's size, and predicts them at another.
#include "app/cli/command.h"
#include "model/prediction/scaling/measurements.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace warpline::cli {
namespace {

using Lists = std::map<std::string, std::vector<double>>;

Result<Lists> listsOf(const char* flag, std::span<const std::string> words, bool isOneValue)
{
    Lists lists;
    for (const std::string& word : words) {
        const std::size_t sign = std::min(word.rfind('='), word.size());
        std::vector<double>& values = lists[word.substr(0, sign)];
        const char* next = word.data() + sign;
        for (const char* end = word.data() + word.size(); next != end && (*next == '=' || *next == ',');) {
            next = std::from_chars(next + 1, end, values.emplace_back()).ptr;
        }
        const auto isGood = [](double value) { return value > 0 && std::isfinite(value); };
        if (sign == 0 || *next != '\0' || values.empty() || !std::ranges::all_of(values, isGood) ||
            (isOneValue && values.size() > 1)) {
            return Error{fmt::format("{} takes NAME={} above 0, and not \"{}\".", flag,
                                     isOneValue ? "VALUE, once for each name and" : "VALUE,VALUE,… with values", word)};
        }
    }
    return lists;
}

class Fit : public Command {
public:
    [[nodiscard]] std::string name() const override { return "fit"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Find how times grow with a program's size, and predict another size";
    }
    [[nodiscard]] std::string footer() const override { return "For example: warpline fit run-*.warpline --at n=8192"; }

    std::vector<Option> options() override
    {
        return {{"INPUT", &inputs_, "",
                 "Recordings or profiles at several sizes, or a CSV of parameters and then values", true},
                {"--at", &at_, "NAME=VALUE", "Where to predict (default: twice the largest); it can be repeated"},
                {"--parameter", &given_, "NAME=LIST",
                 "Its value in each input (default: the numbers in which the runs differ)"},
                {"--top", &top_, "N", "Only the N largest (text has 30 by default)"},
                formatOption(format_)};
    }

    int run() override
    {
        const auto at = listsOf("--at", at_, true);
        const auto given = listsOf("--parameter", given_, false);
        if (!at || !given || top_.value_or(1) < 1) {
            return fail(!at ? at.error() : !given ? given.error() : Error{"--top takes a number of rows from 1."});
        }
        const std::vector<Path> paths(inputs_.begin(), inputs_.end());
        const bool areTables = std::ranges::all_of(paths, scaling::isTableFile);
        if (areTables && !given_.empty()) {
            return fail({"--parameter is for recordings. A table has its parameters in its columns."});
        }
        scaling::Runs runs;
        for (const Path& path : areTables ? std::span<const Path>() : paths) {
            if (const int status = withRecording(path, [&](const Recording& one) { return runs.add(path, one), 0; });
                status != 0) {
                return status;
            }
        }
        std::vector<std::string> wanted;
        scaling::Settings settings;
        for (const std::string& word : at_) {
            wanted.push_back(word.substr(0, word.rfind('=')));
            settings[wanted.back()] = at->at(wanted.back())[0];
        }
        const auto measurements = areTables ? scaling::readTables(paths) : runs.finish(*given, wanted);
        if (!measurements) {
            return fail(measurements.error());
        }
        std::ranges::for_each(measurements->notes, inform);
        constexpr std::int64_t rowsForPeople = 30;
        auto table = scalingTable(*measurements, settings, format_ == "text" ? top_.value_or(rowsForPeople) : top_);
        if (!table) {
            return fail(table.error());
        }
        const std::string note = std::exchange(table->note, "");
        print(*table, format_);
        const std::size_t warning = std::min(note.find(" warning: "), note.size());
        inform(note.substr(0, warning) + (table->hasMoreRows && !top_ ? " --top shows more rows." : ""));
        if (warning < note.size()) {
            inform(note.substr(warning + 1));
        }
        return outputStatus();
    }

private:
    std::vector<std::string> inputs_;
    std::vector<std::string> at_;
    std::vector<std::string> given_;
    std::optional<std::int64_t> top_;
    std::string format_ = "text";
};

} // namespace

std::unique_ptr<Command> makeFit()
{
    return std::make_unique<Fit>();
}

} // namespace warpline::cli
