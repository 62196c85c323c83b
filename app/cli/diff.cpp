// warpline diff: compares runs, and fails on a slowdown.
#include "app/cli/command.h"
#include "model/analysis/comparison.h"
#include "model/analysis/sql_table.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace warpline::cli {
namespace {

constexpr int gateFailed = 1;

class Diff : public Command {
public:
    [[nodiscard]] std::string name() const override { return "diff"; }
    [[nodiscard]] std::string summary() const override { return "Compare runs, and fail on a slowdown"; }
    [[nodiscard]] std::string footer() const override
    {
        return "warpline diff BEFORE AFTER\nwarpline diff BEFORE… --vs AFTER… --fail-over 10";
    }

    std::vector<Option> options() override
    {
        return {
            {"BEFORE", &before_, "", "Recordings or importable files, one for each run", true},
            {"--vs", &after_, "AFTER", "The runs after the change. Without it, the second file is that"},
            {"--fail-over", &limit_, "PERCENT", "Exit with 1 on a slowdown that is significant and larger than this"},
            {"--top", &top_, "N", "Only the N rows that changed most (text has 40 by default)"},
            formatOption(format_)};
    }

    int run() override
    {
        if (after_.empty() && before_.size() != 2) {
            return fail({"give two files, or the runs before, then --vs, then the runs after."});
        }
        if (limit_ && (!std::isfinite(*limit_) || *limit_ < 0)) {
            return fail({fmt::format("--fail-over takes a percentage from 0, such as 10, and not {}.", *limit_)});
        }
        if (top_ && *top_ < 1) {
            return fail({"--top takes a number of rows from 1."});
        }
        if (after_.empty()) {
            after_.push_back(before_.back());
            before_.pop_back();
        }
        std::vector<RunDigest> before;
        std::vector<RunDigest> after;
        int status = read(before_, before);
        status = status != 0 ? status : read(after_, after);
        return status != 0 ? status : conclude(comparisonTable(before, after));
    }

private:
    int read(const std::vector<std::string>& files, std::vector<RunDigest>& runs)
    {
        for (const std::string& file : files) {
            std::error_code ignored;
            if (std::ranges::count_if(files, [&](const std::string& other) {
                    return std::filesystem::equivalent(file, other, ignored);
                }) > 1) {
                return fail(
                    {file + " is named twice on one side, which would make the runs look more alike than they are."});
            }
            const auto digest = [&](const Recording& recording) {
                runs.push_back(digestOf(recording));
                incomplete_ = runs.back().isComplete ? incomplete_ : file;
                return 0;
            };
            if (const int status = withRecording(file, digest); status != 0) {
                return status;
            }
        }
        return 0;
    }

    /// What may hide a slowdown. Empty where nothing does.
    [[nodiscard]] std::string doubtIn(const Table& table) const
    {
        bool isAnyCompared = false;
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            if (table.at(row, "kind") == Cell("kernel") && table.at(row, "before_ns") != Cell() &&
                table.at(row, "status") == Cell("untimed")) {
                return formatCell(table.at(row, "title"), Unit::Text) + " has no time after the change";
            }
            isAnyCompared = isAnyCompared || table.at(row, "change") != Cell();
        }
        return !isAnyCompared        ? "nothing has a time on both sides"
               : incomplete_.empty() ? ""
                                     : incomplete_ + " is incomplete";
    }

    [[nodiscard]] int conclude(const Table& whole) const
    {
        constexpr std::int64_t rowsForPeople = 40;
        Table shown = whole;
        keepTop(shown, {.top = top_ || format_ != "text" ? top_ : rowsForPeople});
        print(shown, format_);
        if (shown.hasMoreRows && !top_) {
            inform(fmt::format("these are {} of {} rows. --top N gives more, and --format csv or json all.",
                               rowsForPeople, whole.rows.size()));
        }
        inform(whole.note);
        if (!limit_) {
            return outputStatus();
        }
        const std::vector<std::size_t> slower = slowdownsIn(whole, *limit_ / 100);
        for (const std::size_t row : slower) {
            inform(fmt::format("slower: {} by {} ({})", formatCell(whole.at(row, "title"), Unit::Text),
                               formatCell(whole.at(row, "change"), Unit::Change),
                               formatCell(whole.at(row, "interval"), Unit::Text)));
        }
        if (const std::string doubt = doubtIn(whole); slower.empty() && !doubt.empty()) {
            return fail({doubt + ", so the gate cannot judge. Check that the runs did their work, and record them "
                                 "without --counters."});
        }
        if (slower.empty()) {
            inform(fmt::format("no significant slowdown of more than {}%.", *limit_));
        }
        return slower.empty() ? outputStatus() : gateFailed;
    }

    std::vector<std::string> before_;
    std::vector<std::string> after_;
    std::optional<double> limit_;
    std::optional<std::int64_t> top_;
    std::string format_ = "text";
    std::string incomplete_;
};

} // namespace

std::unique_ptr<Command> makeDiff()
{
    return std::make_unique<Diff>();
}

} // namespace warpline::cli
