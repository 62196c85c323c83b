#include "model/analysis/counters/annotated_source.h"

#include "model/analysis/counters/machine_code.h"
#include "model/core/language.h"
#include "model/core/units.h"
#include "model/core/warning_text.h"
#include "model/kernels/kernel_definition.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <sstream>

namespace warpline {
namespace {

constexpr int mostContextLines = 12;

class Sentences {
public:
    void add(bool applies, const std::string& part) { open_ += applies ? (open_.empty() ? "" : " · ") + part : ""; }

    void end()
    {
        all_.insert(all_.end(), open_.empty() ? 0 : 1, open_);
        open_.clear();
    }

    std::vector<std::string> take() { return std::move(all_); }

private:
    std::vector<std::string> all_;
    std::string open_;
};

void addBranches(Sentences& text, const Counts& counts)
{
    const auto number = [&](Counter counter) { return formatCount(counts[counter]); };
    const std::int64_t divergent = counts[Counter::Divergent];
    text.add(counts[Counter::LoopEntries] > 0,
             phrase("loop entries {0}, trips {1}", number(Counter::LoopEntries), number(Counter::LoopTrips)));
    text.add(
        counts.evaluations() > 0,
        phrase("taken {0}, not taken {1}, divergent {2}", number(Counter::BranchTaken), number(Counter::BranchNotTaken),
               divergent == unknown ? unknownText : (counts.divergentIsEstimate ? "≈ " : "") + formatCount(divergent)));
    text.end();
}

/// CUDA calls shared what OpenCL calls local, and local what that calls private.
void addMemory(Sentences& text, const Counts& counts, bool isCuda)
{
    const auto addAccesses = [&](const char* pattern, Counter counter) {
        const std::int64_t bytes = counts[static_cast<Counter>(static_cast<int>(counter) + 1)];
        text.add(counts[counter] > 0, phrase(pattern, formatCount(counts[counter]), formatBytes(bytes)));
    };
    addAccesses(markPhrase("global loads {0} ({1})"), Counter::GlobalLoads);
    addAccesses(markPhrase("global stores {0} ({1})"), Counter::GlobalStores);
    if (const auto coalescing = counts.coalescing(); coalescing && isCuda) {
        text.add(true, counts.strideBytes == unknown
                           ? phrase("coalescing {0}", formatPercent(*coalescing))
                           : phrase("coalescing {0}, stride at least {1} bytes", formatPercent(*coalescing),
                                    formatCount(counts.strideBytes)));
    } else if (coalescing) {
        text.add(true, counts.strideBytes == unknown || *coalescing > 0.995
                           ? phrase("coalescing ≈ {0}", formatPercent(*coalescing))
                           : phrase("coalescing ≈ {0}, stride {1} bytes", formatPercent(*coalescing),
                                    formatCount(counts.strideBytes)));
    }
    text.end();
    const std::array loads{markPhrase("shared loads {0} ({1})"), markPhrase("local loads {0} ({1})"),
                           markPhrase("private loads {0} ({1})")};
    const std::array stores{markPhrase("shared stores {0} ({1})"), markPhrase("local stores {0} ({1})"),
                            markPhrase("private stores {0} ({1})")};
    const std::size_t first = isCuda ? 0 : 1;
    addAccesses(loads.at(first), Counter::LocalLoads);
    addAccesses(stores.at(first), Counter::LocalStores);
    addAccesses(markPhrase("constant loads {0} ({1})"), Counter::ConstantLoads);
    text.end();
    addAccesses(loads.at(first + 1), Counter::PrivateLoads);
    addAccesses(stores.at(first + 1), Counter::PrivateStores);
    text.end();
}

void addCounts(Sentences& text, const Counts& counts, bool isCuda)
{
    for (const auto& [pattern, counter] : {std::pair{markPhrase("half FLOPs {0}"), Counter::FlopsHalf},
                                           {markPhrase("single FLOPs {0}"), Counter::FlopsSingle},
                                           {markPhrase("double FLOPs {0}"), Counter::FlopsDouble},
                                           {markPhrase("image loads {0}"), Counter::ImageLoads},
                                           {markPhrase("image stores {0}"), Counter::ImageStores},
                                           {markPhrase("atomics {0}"), Counter::Atomics},
                                           {markPhrase("barriers {0}"), Counter::Barriers}}) {
        text.add(counts[counter] > 0, phrase(pattern, formatCount(counts[counter])));
    }
    text.end();
    addBranches(text, counts);
    addMemory(text, counts, isCuda);
}

std::vector<std::string> linesOf(const std::string& text)
{
    std::vector<std::string> lines(1);
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        for (std::size_t tab = 0; (tab = line.find('\t', tab)) != std::string::npos;) {
            line.replace(tab, 1, 4 - (tab % 4), ' ');
        }
        lines.push_back(printable(line));
    }
    return lines;
}

/// The counted lines, and around each run of them the rest of its function, as far as that is near.
std::set<int> shownLines(const std::string& text, const std::map<int, const CountedLine*>& counted)
{
    std::vector<int> depths{0, 0}; // At the start of each line.
    int depth = 0;
    for (const char letter : withoutComments(text)) {
        depth += letter == '{' || letter == '(' ? 1 : letter == '}' || letter == ')' ? -1 : 0;
        depths.insert(depths.end(), letter == '\n' ? 1 : 0, depth);
    }
    const auto lines = linesOf(text);
    const auto isInside = [&](int line) {
        return line < std::ssize(lines) && (depths[line] > 0 || lines[line].starts_with('{'));
    };
    std::set<int> shown;
    for (const auto& [number, line] : counted) {
        shown.insert(number);
        for (int before = number; before > std::max(1, number - mostContextLines) && isInside(before); --before) {
            shown.insert(before - 1);
        }
        for (int after = number + 1; after > 0 && after <= number + mostContextLines && isInside(after); ++after) {
            shown.insert(after);
        }
    }
    return shown;
}

AnnotatedFile annotate(const Recording& recording, const CountedKernel& kernel, RowId file)
{
    std::map<int, const CountedLine*> counted;
    for (const CountedLine& line : kernel.lines) {
        if (line.file == file && line.line > 0 && line.line < INT32_MAX - mostContextLines) {
            counted[line.line] = &line;
        }
    }
    Query row = recording.database().query("SELECT path, text FROM source_file WHERE id = ?", file);
    if (!row.next()) {
        return {};
    }
    const auto lines = linesOf(row.text(1));
    AnnotatedFile annotated{printable(row.text(0))};
    for (int last = 0; const int number : shownLines(row.text(1), counted)) {
        const std::string code = number < std::ssize(lines) ? lines[number] : "";
        annotated.lines.insert(annotated.lines.end(), last != 0 && number > last + 1 ? 1 : 0, {AnnotatedFile::gap, ""});
        last = number;
        if (const auto line = counted.find(number); line != counted.end()) {
            const std::string indent(std::min(code.find_first_not_of(' '), code.size()), ' ');
            for (const std::string& sentence : describeLine(kernel, *line->second)) {
                annotated.lines.emplace_back(AnnotatedFile::comment, fmt::format("{}// {}", indent, sentence));
            }
        }
        annotated.lines.emplace_back(number, code);
    }
    return annotated;
}

} // namespace

std::vector<std::string> describeLine(const CountedKernel& kernel, const CountedLine& line)
{
    const Counts& counts = line.counts;
    if (counts[Counter::Executions] == 0) {
        return {phrase("never ran")};
    }
    Sentences text;
    text.add(line.timeShare >= 0.0005, kernel.timeIsMeasured() ? phrase("time {0}", formatPercent(line.timeShare))
                                                               : phrase("time ≈ {0}", formatPercent(line.timeShare)));
    text.add(line.timeShare >= 0.005 && !line.stall.empty(),
             phrase("{0} of it waiting for {1}",
                    formatPercent(static_cast<double>(line.stallSamples) /
                                  static_cast<double>(std::max<std::int64_t>(counts[Counter::Ticks], 1))),
                    describeStall(line.stall)));
    text.add(counts[Counter::ActiveItems] != unknown,
             phrase("work-items {0}", formatCount(counts[Counter::ActiveItems])));
    text.add(counts[Counter::Executions] != counts[Counter::ActiveItems],
             phrase("executions {0}", formatCount(counts[Counter::Executions])));
    addCounts(text, counts, kernel.isMachineCode);
    return text.take();
}

std::vector<std::string> describeKernel(const Recording& recording, const CountedKernel& kernel)
{
    Sentences head;
    head.add(true, printable(recording.name(kernel.name)));
    head.add(true, phrase("counted launches {0}", formatCount(kernel.launches)));
    head.add(true, phrase("work-items {0}", formatCount(kernel.workItems)));
    Counts total = kernel.total;
    total.strideBytes = unknown;
    head.add(kernel.isMachineCode, phrase("warp instructions {0}", formatCount(kernel.instructions)));
    addCounts(head, total, kernel.isMachineCode);
    if (const auto& hardware = kernel.hardware) {
        head.add(true, phrase("one launch from cold caches: {0}, achieved occupancy {1}, DRAM read {2} and written {3}",
                              formatDuration(hardware->durationNs), formatPercent(hardware->occupancy),
                              formatBytes(hardware->dramReadBytes), formatBytes(hardware->dramWrittenBytes)));
        head.end();
    }
    head.add(!kernel.remark.empty(), printable(translatedWarning(kernel.remark)));
    head.end();
    return head.take();
}

std::vector<AnnotatedFile> annotatedFiles(const Recording& recording, const CountedKernel& kernel)
{
    std::vector<AnnotatedFile> files;
    for (RowId last = 0; const CountedLine& line : kernel.lines) {
        if (std::exchange(last, line.file) != line.file) {
            files.insert(line.file == kernel.source ? files.begin() : files.end(),
                         annotate(recording, kernel, line.file));
        }
    }
    return files;
}

std::string annotatedSource(const Recording& recording, const CountedKernel& kernel)
{
    std::string out;
    for (const std::string& sentence : describeKernel(recording, kernel)) {
        out += "// " + sentence + '\n';
    }
    for (const auto& [path, lines] : annotatedFiles(recording, kernel)) {
        out += "\n// " + path + '\n';
        for (const auto& [number, text] : lines) {
            const std::string margin = number > 0 ? std::to_string(number) : number == AnnotatedFile::gap ? "⋮" : "";
            out += fmt::format("{:>5}{}{}\n", margin, text.empty() ? "" : "  ", text);
        }
    }
    return out;
}

} // namespace warpline
