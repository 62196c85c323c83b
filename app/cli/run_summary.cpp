#include "app/cli/run_summary.h"

#include "app/cli/command.h"
#include "model/analysis/analysis.h"
#include "model/core/command_line.h"
#include "model/core/table_output.h"
#include "model/core/units.h"

#include <algorithm>
#include <fmt/core.h>
#include <iostream>
#include <sstream>

namespace warpline::cli {
namespace {

constexpr std::int64_t rowsInSummary = 5;

std::string whereTimeWent(const Recording& recording)
{
    const Table summary = summaryTable(recording, {});
    const auto number = [&summary](const char* key) {
        const auto* value = std::get_if<std::int64_t>(&summary.at(0, key));
        return value != nullptr ? *value : unknown;
    };
    const auto line = [&](const char* title, const char* key, const std::string& rest) {
        const double share =
            static_cast<double>(number(key)) / static_cast<double>(std::max<Nanoseconds>(number("duration_ns"), 1));
        return fmt::format("  {:<14}{:>9}{:>7}{}\n", title, formatCell(summary.at(0, key), Unit::Duration),
                           number(key) != unknown ? formatPercent(share) : "", rest);
    };
    const auto counted = recording.database().integer("SELECT count(*) FROM counted_launch").value_or(0);
    std::string text =
        line("Kernels", "kernel_time_ns",
             "  " + formatCount(number("kernel_launches"), "launch", "launches") +
                 (counted > 0 ? fmt::format(", of which {} counted and not timed", formatCount(counted)) : ""));
    text += line("Transfers", "transfer_time_ns",
                 fmt::format("  {}, {}", formatCount(number("transfers"), "copy", "copies"),
                             formatBytes(number("transfer_bytes"))));
    text += number("wait_time_ns") > 0 ? line("Host waiting", "wait_time_ns", "") : "";
    text += number("build_time_ns") > 0 ? line("Builds, loads", "build_time_ns", "") : "";
    // Many OpenCL programs take the first device that they find.
    for (Query rows = recording.database().query(
             "SELECT name FROM device d WHERE id IN (SELECT device FROM stream) AND EXISTS (SELECT 1 FROM "
             "device_feature WHERE device = d.id AND key = 'type' AND value = 'cpu') LIMIT 1");
         rows.next();) {
        text += fmt::format("  The program uses a CPU as its device: {}\n", printable(rows.text(0)));
    }
    return text;
}

void printTopKernels(const Recording& recording)
{
    Table kernels = kernelTotalsTable(recording, {.top = rowsInSummary});
    for (const char* key : {"median_ns", "max_ns"}) {
        kernels.columns[kernels.columnIndex(key)].audience = Audience::Programs;
    }
    std::stringstream text;
    writeTable(text, kernels, OutputFormat::Text);
    std::cerr << '\n';
    for (std::string line; !kernels.rows.empty() && std::getline(text, line);) {
        std::cerr << "  " << line << '\n';
    }
    const bool hasLines = recording.database().integer("SELECT 1 FROM stack WHERE file IS NOT NULL").has_value();
    if (!kernels.rows.empty()) {
        std::cerr << (hasLines ? "\n"
                               : "  No launch has a line: build the program with -g, and leave call stacks on.\n\n");
    }
}

void printTop(const Table& table)
{
    std::stringstream text;
    writeTable(text, table, OutputFormat::Text);
    for (std::string line; !table.rows.empty() && std::getline(text, line);) {
        std::cerr << "  " << line << '\n';
    }
    std::cerr << (table.rows.empty() ? "" : "\n");
}

/// Returns the names of the tables that have something to show.
std::string printFurtherTables(const Recording& recording)
{
    std::string names;
    for (const auto& [name, query, more] :
         {std::tuple{"loops", "SELECT 1 FROM host_loop WHERE entries > 0", ""},
          {"patterns", "SELECT 1 FROM memory_trace", "working-sets|accesses|sharing|"},
          {"probes", "SELECT 1 FROM probe_total", ""},
          {"probe-output", "SELECT 1 FROM probe_text", ""}}) {
        if (recording.database().integer(query)) {
            const Table table = findAnalysis(name)->compute(recording, {.top = 2 * rowsInSummary});
            printTop(table);
            std::cerr << (table.note.empty() ? "" : "  " + printable(table.note) + "\n\n");
            names += std::string(name) + '|' + more;
        }
    }
    const bool hasProbes = !names.empty();
    for (const auto& [name, kind] : {std::pair{"hotspots", EventKind::Sample}, {"regions", EventKind::Construct}}) {
        if (recording.database().integer("SELECT 1 FROM event_total WHERE kind = ?", kind)) {
            printTop(hasProbes ? Table() : findAnalysis(name)->compute(recording, {.top = rowsInSummary}));
            names += std::string(name) + '|';
        }
    }
    if (recording.database().integer("SELECT 1 FROM counted_launch")) {
        printTop(countersTable(recording, {.top = rowsInSummary}));
        names += "lines|roofline|";
    }
    if (recording.database().integer("SELECT 1 FROM rank_end")) {
        printTop(ranksTable(recording, {.top = rowsInSummary}));
        names += recording.facts().isProfile ? "ranks|messages|" : "ranks|messages|waits|critical-path|";
    }
    return names;
}

} // namespace

void printSummary(const Path& path, bool quiet)
{
    const auto recording = Recording::open(path);
    if (!recording) {
        warn(recording.error().message);
        return;
    }
    const RunFacts facts = recording->facts();
    const auto events = recording->database().integer("SELECT sum(count) FROM event_total").value_or(0);
    const bool showsWork =
        !quiet && (events > 0 || recording->database().integer("SELECT 1 FROM property WHERE key = 'has_probes'"));
    const bool usesDevices = recording->database().integer("SELECT 1 FROM device").has_value();
    if (!quiet) {
        inform(fmt::format("recorded {} and {}{} in {}", formatDuration(facts.durationNs),
                           facts.isProfile ? "the totals of " : "",
                           formatCount(facts.isProfile ? events : facts.events, "event", "events"), path.string()));
    }
    std::cerr << (showsWork ? "\n" : "");
    if (showsWork && usesDevices) {
        std::cerr << whereTimeWent(*recording);
        printTopKernels(*recording);
    }
    const std::string tables =
        showsWork ? printFurtherTables(*recording) + (usesDevices ? "kernels|design|transfers|buffers|api" : "calltree")
                  : "";
    std::ranges::for_each(facts.warnings, warn);
    if (showsWork) {
        const std::string file = printable(quoteArgument(path.string()));
        std::cerr << fmt::format("Next: warpline open {0}\n  or: warpline advise {0}\n  or: warpline show "
                                 "{1} {0}\n",
                                 file, tables);
        std::cerr << (facts.isProfile ? fmt::format("  or: warpline filter {}\n", file) : "");
    }
}

} // namespace warpline::cli
