// Picks the lines of source that a report shows, and writes their time and advice beside them.
#include "app/report/parts.h"
#include "model/analysis/counters/annotated_source.h"
#include "model/analysis/launch_groups.h"
#include "model/analysis/source_text.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <algorithm>
#include <sstream>

namespace warpline::report {
namespace {

constexpr std::size_t mostFiles = 5;
constexpr std::size_t mostMarkedLines = 10;
constexpr std::size_t mostKernelSources = 3;
constexpr int linesAround = 2;
constexpr int longestKernel = 24;
constexpr std::size_t widestLine = 200;

std::vector<std::string> linesOf(const std::string& text)
{
    std::vector<std::string> lines{""};
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        std::erase(line, '\r');
        for (std::size_t tab = line.find('\t'); tab < widestLine; tab = line.find('\t')) {
            line.replace(tab, 1, 4 - (tab % 4), ' ');
        }
        lines.push_back(shortened(line, widestLine));
    }
    return lines;
}

Listing around(const std::string& title, const std::string& text, const std::map<int, std::string>& marks)
{
    const std::vector<std::string> lines = linesOf(text);
    Listing listing{title};
    int shown = 0;
    for (const auto& [marked, annotation] : marks) {
        for (int line = std::max(marked - linesAround, shown + 1);
             line - linesAround <= marked && line < std::ssize(lines); shown = line++) {
            listing.lines.insert(listing.lines.end(), shown != 0 && line > shown + 1 ? 1 : 0, Listing::Line());
            listing.lines.push_back({line, lines[line], marks.contains(line) ? marks.at(line) : ""});
        }
    }
    return listing;
}

/// As far as its closing brace.
Listing kernelListing(const SourceText& source, const std::string& title, const std::string& annotation)
{
    const std::vector<std::string> lines = linesOf(source.text.value_or(""));
    Listing listing{title};
    std::ptrdiff_t depth = 0;
    for (int line = source.line; line > 0 && line < std::ssize(lines); ++line) {
        if (line - source.line == longestKernel) {
            listing.lines.emplace_back();
            break;
        }
        listing.lines.push_back({line, lines[line], line == source.line ? annotation : ""});
        const std::ptrdiff_t closed = std::ranges::count(lines[line], '}');
        depth += std::ranges::count(lines[line], '{') - closed;
        if (closed > 0 && depth <= 0) {
            break;
        }
    }
    return listing;
}

std::map<int, std::string> marksIn(const LineTotals& totals, const std::string& path, std::span<const Advice> advice)
{
    std::vector<std::pair<int, LineTotal>> longest(totals.begin(), totals.end());
    std::erase_if(longest, [](const auto& entry) { return !entry.second.usesDevice(); });
    std::ranges::stable_sort(longest, std::greater(), [](const auto& line) { return line.second.deviceNs; });
    longest.resize(std::min(longest.size(), mostMarkedLines));
    std::map<int, std::string> marks;
    for (const auto& [line, total] : longest) {
        marks[line] = (total.deviceNs > 0 ? formatDuration(total.deviceNs) + " · " : "") +
                      formatCount(total.launches + total.transfers) + "×";
    }
    for (std::size_t index = 0; index < advice.size(); ++index) {
        if (advice[index].file == path) {
            std::string& mark = marks[static_cast<int>(advice[index].line)];
            mark += (mark.empty() ? "" : " · ") + phrase("advice {0}", std::to_string(index + 1));
        }
    }
    return marks;
}

} // namespace

std::vector<Listing> sourceListings(const Recording& recording, TimeRange range, std::span<const Advice> advice,
                                    const Table& kernels)
{
    std::vector<Listing> listings;
    Query files = recording.database().query(R"sql(
        SELECT f.id, f.path, f.text FROM source_file f JOIN stack c ON c.file = f.id JOIN event_total t ON t.stack = c.id
        WHERE f.text IS NOT NULL GROUP BY f.id ORDER BY sum(iif(t.kind IN (2, 3), t.total_ns, 0)) DESC)sql");
    while (listings.size() < mostFiles && files.next()) {
        const Listing listing = around(files.text(1), files.text(2),
                                       marksIn(lineTotals(recording, files.integer(0), range), files.text(1), advice));
        listings.insert(listings.end(), listing.lines.empty() ? 0 : 1, listing);
    }
    for (std::size_t row = 0; row < std::min(kernels.rows.size(), mostKernelSources); ++row) {
        const RowId name = kernels.rows[row].subject.id;
        const auto first = recording.database().integer(
            "SELECT first_event FROM event_total WHERE kind = ? AND name = ? ORDER BY total_ns DESC", EventKind::Launch,
            name);
        const bool isCounted =
            recording.database().integer("SELECT 1 FROM counted_launch WHERE name = ?", name).has_value();
        if (const auto launch = groupOfLaunch(recording, first.value_or(0)); launch && !isCounted) {
            const Listing listing =
                kernelListing(kernelSource(recording, launch->kernel, launch->stack),
                              phrase("The kernel {0}", formatCell(kernels.at(row, "name"), Unit::Kernel)),
                              formatCell(kernels.at(row, "total_ns"), Unit::Duration) + " · " +
                                  formatCell(kernels.at(row, "launches"), Unit::Count) + "×");
            listings.insert(listings.end(), listing.lines.empty() ? 0 : 1, listing);
        }
    }
    return listings;
}

std::vector<Listing> countedListings(const Recording& recording, TimeRange range)
{
    constexpr std::size_t mostKernels = 5;
    constexpr std::size_t mostLines = 400;
    constexpr std::size_t longestText = 160;
    std::vector<Listing> listings;
    const std::vector<CountedKernel> kernels = countedKernels(recording, {.range = range});
    for (const CountedKernel& kernel : std::span(kernels).first(std::min(kernels.size(), mostKernels))) {
        for (const auto& [path, lines] : annotatedFiles(recording, kernel)) {
            Listing& listing = listings.emplace_back(Listing{printable(recording.name(kernel.name)) + " · " + path});
            for (const auto& [number, text] : std::span(lines).first(std::min(lines.size(), mostLines))) {
                listing.lines.push_back({number, shortened(text, longestText)});
            }
            listing.lines.insert(listing.lines.end(), lines.size() > mostLines ? 1 : 0, {});
        }
    }
    return listings;
}

} // namespace warpline::report
