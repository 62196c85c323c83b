#include "app/cli/advice_text.h"

#include "model/analysis/device_lookup.h"
#include "model/analysis/sql_table.h"

#include <algorithm>
#include <fmt/core.h>
#include <ostream>
#include <sstream>
#include <utility>

namespace warpline::cli {
namespace {

void writeIndented(std::ostream& out, const std::string& text)
{
    constexpr std::size_t width = 96;
    std::istringstream words(printable(text));
    std::string line;
    for (std::string word; words >> word; line += ' ' + word) {
        if (!line.empty() && line.size() + word.size() >= width) {
            out << "   " << std::exchange(line, {}) << '\n';
        }
    }
    out << (line.empty() ? "" : "   " + line + '\n');
}

} // namespace

void writeAdvice(std::ostream& out, const Findings& findings)
{
    if (findings.advice.empty()) {
        out << "No advice: no rule found a gain above the noise.\n";
    }
    for (std::size_t number = 0; const Advice& advice : findings.advice) {
        const std::span change(advice.change);
        std::string site = advice.file.empty() ? "" : ", " + formatCell(siteCell(advice.file, advice.line), Unit::Site);
        site += advice.elementName.empty() ? "" : ", on " + advice.elementName;
        out << (number > 0 ? "\n" : "");
        out << fmt::format("{:<4}{}\n", fmt::format("{}.", ++number), printable(render(change.first(1))));
        writeIndented(out, fmt::format("{} [{}, {}{}]", render(std::array{describeGain(advice, findings.runNs)}),
                                       advice.rule, advice.basis == Basis::Measured ? "measured" : "predicted", site));
        writeIndented(out, render(change.subspan(1)));
        writeIndented(out, render(advice.evidence));
    }
    out.flush();
}

void reportNotes(const Findings& findings)
{
    std::ranges::for_each(findings.printed, inform);
    for (const Message& note : findings.notes) {
        inform(render({&note, 1}) + (note.id == "note.registers" ? " --registers gives them." : ""));
    }
    for (const std::string& problem : findings.problems) {
        warn("a rule was skipped: " + problem);
    }
}

Option asDeviceOption(std::string& device)
{
    return {"--as-device", &device, "NAME",
            "Advise for a device from `warpline devices` in place of the recorded ones"};
}

Result<AdviceOptions> adviceOptionsFor(const std::string& device)
{
    if (device.empty()) {
        return AdviceOptions();
    }
    const auto found = deviceNamed(device);
    return found ? Result<AdviceOptions>(AdviceOptions{.asDevice = *found}) : found.error();
}

} // namespace warpline::cli
