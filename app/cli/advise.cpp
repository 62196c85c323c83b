// warpline advise: says what to change in a recorded program, where, and what it will gain.
#include "app/cli/advice_text.h"
#include "app/cli/command.h"
#include "app/cli/terminal_progress.h"
#include "model/core/command_line.h"
#include "model/core/function_name.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <iostream>
#include <sstream>
#include <unistd.h>

namespace warpline::cli {
namespace {

Result<std::map<std::string, std::int64_t>> parseRegisters(const std::string& text, const Recording& recording)
{
    std::map<std::string, std::int64_t> registers;
    std::istringstream items(text);
    for (std::string item; std::getline(items, item, ',');) {
        const std::size_t start = item.find('=') + 1;
        const std::string kernel = item.substr(0, start > 0 ? start - 1 : 0);
        std::int64_t& count = registers[kernel];
        if (std::from_chars(item.data() + start, item.data() + item.size(), count).ptr != item.data() + item.size() ||
            count < 1 || count > 1024) {
            return Error{fmt::format("--registers takes N or KERNEL=N, with N from 1 to 1,024, not \"{}\".", item)};
        }
        bool isKnown = kernel.empty();
        for (Query names = recording.database().query("SELECT DISTINCT name FROM kernel"); !isKnown && names.next();) {
            isKnown = bareName(recording.name(names.integer(0))) == kernel;
        }
        if (!isKnown) {
            return Error{
                fmt::format("--registers: there is no kernel \"{}\". `warpline show kernels` lists them.", kernel)};
        }
    }
    return registers;
}

class Advise : public Command {
public:
    [[nodiscard]] std::string name() const override { return "advise"; }
    [[nodiscard]] std::string summary() const override
    {
        return "Say what to change in a recorded program, and what it will gain";
    }

    std::vector<Option> options() override
    {
        return {
            fileOption(file_),
            formatOption(format_),
            {"--rules", &rules_, "DIR", "Also run the Lua rules in this folder"},
            asDeviceOption(device_),
            traceMapOption(traceMap_),
            {"--registers", &registers_, "LIST", "N, or KERNEL=N,…: registers a thread where the driver reported none"},
            {"--share", &share_, "S", "The part of the work, from 0 to 1, that the devices had in this run"},
            topologyOption(topology_),
            {"--top", &top_, "N", "Only the first N"},
        };
    }

    int run() override
    {
        reportDeviceProblems();
        return withRecording(file_, traceMap_, [this](const Recording& recording) { return report(recording); });
    }

private:
    [[nodiscard]] int report(const Recording& recording) const
    {
        const auto chosen = makeOptions(recording);
        if (!chosen) {
            return fail(chosen.error());
        }
        Findings findings = advise(recording, *chosen);
        findings.advice.resize(std::min<std::size_t>(findings.advice.size(), top_.value_or(INT64_MAX)));
        if (format_ == "text") {
            const auto quiet = TerminalProgress::holdBack();
            writeAdvice(std::cout, findings);
        } else {
            print(adviceTable(findings.advice), format_);
        }
        reportNotes(findings);
        const auto applicable =
            std::ranges::find_if(findings.advice, [](const Advice& one) { return one.request.has_value(); });
        if (format_ == "text" && applicable != findings.advice.end()) {
            inform(fmt::format("to try one in the model: warpline apply {} --hint {}{}", quoteArgument(file_),
                               applicable - findings.advice.begin() + 1,
                               device_.empty() ? "" : " --as-device " + quoteArgument(device_)));
        }
        if (const RunFacts facts = recording.facts(); !facts.complete || !facts.importedFrom.empty()) {
            std::ranges::for_each(facts.warnings, warn);
        } else if (format_ == "text" && std::ranges::any_of(findings.advice, &Advice::canBeVerified)) {
            inform("to measure these: warpline tune -- " + facts.command);
        }
        return 0;
    }

    [[nodiscard]] Result<AdviceOptions> makeOptions(const Recording& recording) const
    {
        const auto registers = parseRegisters(registers_, recording);
        if (!registers) {
            return registers.error();
        }
        if (top_ && *top_ < 1) {
            return Error{"--top takes a number from 1."};
        }
        if (share_ && (*share_ <= 0 || *share_ >= 1 || std::isnan(*share_))) {
            return Error{"--share takes a number between 0 and 1. Both the host and the devices must have had work."};
        }
        auto chosen = adviceOptionsFor(device_);
        if (!chosen) {
            return chosen;
        }
        const auto topology = topologyOf(topology_);
        if (!topology) {
            return topology.error();
        }
        chosen->topology = *topology;
        chosen->registers = *registers;
        chosen->offloadShare = share_;
        if (!rules_.empty()) {
            if (access(rules_.c_str(), R_OK) != 0) {
                return Error{fmt::format("--rules: cannot read {}: {}.", rules_, systemError())};
            }
            chosen->ruleFolders = {rules_};
        }
        return chosen;
    }

    std::string file_;
    std::string format_ = "text";
    std::string rules_;
    std::string device_;
    std::string traceMap_;
    std::string registers_;
    std::string topology_;
    std::optional<double> share_;
    std::optional<std::int64_t> top_;
};

} // namespace

std::unique_ptr<Command> makeAdvise()
{
    return std::make_unique<Advise>();
}

} // namespace warpline::cli
