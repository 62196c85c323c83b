#include "advisor/line_advice.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::size_t mostLinesPerKernel = 3;

} // namespace

std::vector<std::string> placeOf(const Evidence& evidence, const CountedKernel& kernel, const Advice& advice)
{
    return {std::to_string(advice.line), advice.subject.id == kernel.source
                                             ? evidence.kernelName(kernel.name)
                                             : advice.file.substr(advice.file.rfind('/') + 1)};
}

std::vector<std::pair<const CountedLine*, Advice>> adviceOnLines(const Evidence& evidence, const CountedKernel& kernel,
                                                                 const std::function<double(const Counts&)>& shareToWin)
{
    std::vector<std::pair<const CountedLine*, Advice>> found;
    const auto heaviest = std::ranges::find(evidence.launches(), kernel.name, &LaunchGroup::name);
    if (heaviest == evidence.launches().end() && !evidence.recording().facts().isProfile) {
        return found;
    }
    Nanoseconds totalNs = 0;
    for (const LaunchGroup& group : evidence.launches()) {
        totalNs += group.name == kernel.name ? group.totalNs : 0;
    }
    std::vector<const CountedLine*> lines;
    for (const CountedLine& line : kernel.lines) {
        lines.insert(lines.end(), shareToWin(line.counts) > 0 ? 1 : 0, &line);
    }
    std::ranges::stable_sort(lines, std::greater(), [&](auto* line) { return shareToWin(line->counts); });
    lines.resize(std::min(lines.size(), mostLinesPerKernel));
    for (const CountedLine* line : lines) {
        Advice advice =
            heaviest != evidence.launches().end() ? evidence.about(*heaviest) : Advice{.kernel = kernel.name};
        advice.subjectName = evidence.recording().name(kernel.name);
        advice.subject = Subject::sourceLine(line->file, line->line);
        advice.file =
            evidence.recording().database().text("SELECT path FROM source_file WHERE id = ?", line->file).value_or("");
        advice.line = line->line;
        if (evidence.device(kernel.device).isCpu()) {
            advice.evidence = {{"counters.cpu", "This ran on a CPU, which has no warps: the advice is for a GPU."}};
        } else if (totalNs > 0) {
            advice.gainNs = scaled(totalNs, shareToWin(line->counts));
            advice.isUpperBound = true;
        }
        found.emplace_back(line, std::move(advice));
    }
    return found;
}

} // namespace warpline
