// Writes folded stacks for flame graphs, in nanoseconds: of all call paths where the host was sampled, else of kernel
// time where there is any, and else of host time.
#include "model/analysis/call_tree.h"
#include "model/design/design.h"
#include "model/formats/common/exporter.h"

#include <algorithm>
#include <ranges>

namespace warpline::formats {
namespace {

using FoldedStacks = std::map<std::string, Nanoseconds>;

void addFolded(FoldedStacks& stacks, const std::vector<std::string>& outermostFirst, Nanoseconds timeNs)
{
    std::string line;
    for (std::string frame : outermostFirst) {
        std::ranges::replace(frame, ';', ':');
        std::ranges::replace_if(frame, [](unsigned char letter) { return letter < ' '; }, ' ');
        line.append(line.empty() ? "" : ";").append(frame.empty() ? "[unknown]" : frame);
    }
    if (timeNs > 0) {
        stacks[line] += timeNs;
    }
}

/// Under the call stack that launched it, or where there is none, under its place in the design.
void foldKernels(const Recording& recording, FoldedStacks& stacks)
{
    const Design design = designOf(recording);
    for (const DesignWork& work : design.work) {
        if (work.kind != EventKind::Launch) {
            continue;
        }
        std::vector<std::string> frames;
        for (Query rows = recording.database().query(
                 "SELECT coalesce(function, module) FROM call_stacks WHERE stack_id = ? ORDER BY position DESC",
                 work.stack);
             rows.next();) {
            frames.push_back(rows.text(0));
        }
        if (frames.empty() && design.source != Design::Source::Code && !work.elements.empty()) {
            const ElementList upwards = design.map.withAncestors({work.elements.front()});
            for (const ElementIndex element : std::views::reverse(upwards)) {
                frames.insert(frames.end(), design.map[element].type != "Kernel" ? 1 : 0, design.map[element].name);
            }
        }
        frames.push_back(recording.name(work.name));
        addFolded(stacks, frames, work.measure.kernelNs);
    }
}

} // namespace

void exportFolded(const Recording& recording, const Path& output)
{
    FoldedStacks stacks;
    const bool hasSamples =
        recording.database().integer("SELECT 1 FROM event_total WHERE kind = ?", EventKind::Sample).has_value();
    if (!hasSamples) {
        foldKernels(recording, stacks);
    }
    if (std::vector<std::string> names; stacks.empty()) {
        callTreeOf(recording).forEach([&](const CallPath& path, std::size_t depth) {
            names.resize(depth);
            names.push_back(path.title);
            addFolded(stacks, names, path.isAside && hasSamples ? 0 : path.whole.selfNs);
        });
    }
    OutputFile file(output);
    for (const auto& [line, timeNs] : stacks) {
        file << line << " " << std::to_string(timeNs) << "\n";
    }
    file.finish();
}

} // namespace warpline::formats
