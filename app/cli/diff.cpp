// warpline diff: compares runs, and fails on a slowdown.
#include "app/cli/command.h"
#include "model/analysis/comparison.h"
#include "model/analysis/sql_table.h"

#include <algorithm>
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
        if (limit_ && !(*limit_ >= 0 && *limit_ <= 1e6)) {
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
    static int read(const std::vector<std::string>& files, std::vector<RunDigest>& runs)
    {
        for (const std::string& file : files) {
            std::error_code ignored;
            if (std::ranges::count_if(files, [&](const std::string& other) {
                    return std::filesystem::equivalent(file, other, ignored);
                }) > 1) {
                return fail(
                    {file + " is named twice on one side, which would make the runs look more alike than they are."});
            }
            const auto digest = [&runs](const Recording& recording) {
                runs.push_back(digestOf(recording));
                return 0;
            };
            if (const int status = withRecording(file, digest); status != 0) {
                return status;
            }
        }
        return 0;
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
        const auto isCompared = [column = whole.columnIndex("change")](const Row& row) {
            return std::holds_alternative<double>(row.cells[column]);
        };
        if (std::ranges::none_of(whole.rows, isCompared)) {
            return fail(
                {"nothing has a time on both sides, so the gate cannot judge. Check that the runs did their work."});
        }
        const std::vector<std::size_t> slower = slowdownsIn(whole, *limit_ / 100);
        for (const std::size_t row : slower) {
            inform(fmt::format("slower: {} by {} ({})", formatCell(whole.at(row, "title"), Unit::Text),
                               formatCell(whole.at(row, "change"), Unit::Change),
                               formatCell(whole.at(row, "interval"), Unit::Text)));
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
};

} // namespace

std::unique_ptr<Command> makeDiff()
{
    return std::make_unique<Diff>();
}

} // namespace warpline::cli
