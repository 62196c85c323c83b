// warpline apply: changes a generated program's model, runs it again, and shows the times before and after.
#include "advisor/feedback/apply.h"

#include "app/cli/advice_text.h"
#include "app/cli/command.h"
#include "model/analysis/analysis.h"
#include "model/core/command_line.h"
#include "model/core/table_output.h"

#include <algorithm>
#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {
namespace {

constexpr std::int64_t largestBlock = 65'536;

class Apply : public Command {
public:
    [[nodiscard]] std::string name() const override { return "apply"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Change a generated program's model as a hint says, and measure it again";
    }
    [[nodiscard]] std::string footer() const override
    {
        return "With no option, the first hint that is a shape or an allocation is applied.\n"
               "This edits the model, generates and builds the project, and runs the recorded command.";
    }

    std::vector<Option> options() override
    {
        return {{"FILE", &file_, "", "A recording of a program from `warpline generate`", true},
                {"--hint", &hint_, "N", "Apply this one of `warpline advise`, counted from 1"},
                asDeviceOption(device_),
                {"--task", &task_, "NAME", "A task or an allocation, for --block or --to"},
                {"--block", &block_, "N", "Reshape the task to blocks of N"},
                {"--to", &processor_, "NAME", "Move it to this processor of the model, or to \"host\" or \"device\""},
                {"--undo", &undo_, "", "Take back the change that led to this recording"},
                {"--any-command", &runsAnyCommand_, "",
                 "Run the recorded command even if it starts with another program than the project's"},
                {"-o,--output", &output_, "FILE", "The new recording (default: FILE, numbered)"},
                {"-f,--force", &force_, "", "Replace an existing recording, once the new one is whole"}};
    }

    int run() override
    {
        const int changes = (block_ ? 1 : 0) + (processor_.empty() ? 0 : 1);
        if (changes + (hint_ ? 1 : 0) + (undo_ ? 1 : 0) > 1 || task_.empty() != (changes == 0)) {
            return fail({"apply takes one of --hint N, --task NAME --block N, --task NAME --to PROCESSOR, or --undo."});
        }
        if (block_ && (*block_ < 1 || *block_ > largestBlock)) {
            return fail({fmt::format("--block takes a number from 1 to {}.", largestBlock)});
        }
        Result<ChangePlan> plan;
        const int status = withRecording(file_, [&](const Recording& recording) {
            const auto request = undo_ ? ChangeRequest() : requestIn(recording);
            plan = !request ? request.error() : undo_ ? planUndo(recording) : planChange(recording, *request);
            return plan ? 0 : fail(plan.error());
        });
        return status != 0 ? status : undo_ ? undo(*plan) : apply(*plan);
    }

private:
    [[nodiscard]] Result<ChangeRequest> requestIn(const Recording& recording) const
    {
        if (!task_.empty() || !designOf(recording).isGenerated()) {
            return ChangeRequest{task_, block_, processor_};
        }
        const auto chosen = adviceOptionsFor(device_);
        if (!chosen) {
            return chosen.error();
        }
        const std::vector<Advice> advice = advise(recording, *chosen).advice;
        if (hint_ && (*hint_ < 1 || *hint_ > std::ssize(advice))) {
            return Error{fmt::format("there is no hint {}: `warpline advise` lists {}.", *hint_, advice.size())};
        }
        for (const Advice& one : hint_ ? std::span(advice).subspan(*hint_ - 1, 1) : std::span(advice)) {
            if (one.request) {
                return *one.request;
            }
        }
        return Error{(hint_ ? fmt::format("hint {} is not", *hint_) : "no hint is") +
                     " a shape or an allocation. To try one of your own, give --task with --block or --to."};
    }

    static int undo(const ChangePlan& plan)
    {
        if (const auto built = rebuild(plan); !built) {
            fail(built.error());
            return exit_status::ownFailure;
        }
        inform(fmt::format("undid {} in {}, and rebuilt", plan.summary, plan.model.string()));
        return 0;
    }

    [[nodiscard]] int apply(const ChangePlan& plan) const
    {
        // The recording may be someone else's.
        if (std::error_code ignored;
            !runsAnyCommand_ && canonical(plan.folder / plan.command.front(), ignored).parent_path() != plan.build) {
            return fail({fmt::format("this would run `{}` in {}. Add --any-command if that is what you want.",
                                     joinArguments(plan.command), plan.folder.string())});
        }
        const Path output = output_.empty() ? nextRecordingAfter(file_) : Path(output_);
        const RecordOutcome outcome = applyChange(plan, output, force_, inform);
        const auto recording = outcome.recording ? Recording::open(*outcome.recording) : outcome.recording.error();
        if (!recording) {
            fail(recording.error());
            return outcome.recording ? exit_status::ownFailure : outcome.exitStatus;
        }
        std::ranges::for_each(recording->facts().warnings, warn);
        std::cerr << '\n';
        writeTable(std::cerr, designTable(*recording, {}), OutputFormat::Text);
        std::cerr << fmt::format("\nNext: warpline open {0}\n  or: warpline apply --undo {0}\n",
                                 printable(quoteArgument(output.string())));
        return outcome.exitStatus;
    }

    std::string file_;
    std::string device_;
    std::string task_;
    std::string processor_;
    std::string output_;
    std::optional<std::int64_t> hint_;
    std::optional<std::int64_t> block_;
    bool undo_ = false;
    bool runsAnyCommand_ = false;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeApply()
{
    return std::make_unique<Apply>();
}

} // namespace warpline::cli
