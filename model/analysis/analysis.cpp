#include "model/analysis/analysis.h"

#include "model/analysis/event_lists.h"
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <algorithm>
#include <array>

namespace warpline {
namespace {

constexpr const char* noKernel = markPhrase("No kernel was launched.");
constexpr const char* noCopy = markPhrase("Nothing was copied.");
constexpr const char* noCounts =
    markPhrase("Nothing was counted inside kernels. That takes --counters; if it was given, the warnings say why.");
constexpr const char* noTraces = markPhrase("No memory access was traced. Record with --memory.");
constexpr const char* noSharing = markPhrase("No two threads were seen to share memory. Only --memory looks for that.");
constexpr const char* noBuffer = markPhrase("No buffer was allocated.");

constexpr std::array analyses{
    Analysis{"summary", "the run in one row", "", summaryTable},
    Analysis{"split", "how the run's time divides into kernels, transfers, host work and idle device", "", splitTable},
    Analysis{"kernels", "time and launches of each kernel", noKernel, kernelsTable, EventKind::Launch},
    Analysis{"launches", "every launch, with its call and line", noKernel, nullptr, EventKind::Launch},
    Analysis{"durations", "a histogram of each kernel's durations", noKernel, durationsTable},
    Analysis{"lines", "branches, memory, FLOPs and time on each line inside kernels", noCounts, linesTable},
    Analysis{"counters", "what was counted in each kernel, or why nothing was", noCounts, countersTable},
    Analysis{"instructions", "counts and time of each machine instruction of CUDA kernels",
             markPhrase("No CUDA kernel was counted. That takes --counters."), instructionsTable},
    Analysis{"stalls", "what the warps of each CUDA kernel wait for",
             markPhrase("No CUDA kernel was sampled. That takes --counters."), stallsTable},
    Analysis{"roofline", "each counted kernel beside its device's peaks, and what bounds it", noCounts, rooflineTable},
    Analysis{"transfers", "copies, by direction and line", noCopy, transfersTable, EventKind::Transfer},
    Analysis{"bandwidth", "copies, by direction and size", noCopy, bandwidthTable},
    Analysis{"buffers", "who allocated each buffer, where it lived and which calls moved it", noBuffer, buffersTable},
    Analysis{"residency", "every stay of every buffer, in order", noBuffer, residencyTable},
    Analysis{"api", "time in each function of OpenCL, CUDA, MPI and other runtimes",
             markPhrase("No OpenCL, CUDA or MPI call was made."), apiTable, EventKind::Call},
    Analysis{"ranges", "time in each range",
             markPhrase("The program opened no range. NVTX or warpline.h names its phases."), rangesTable,
             EventKind::Range},
    Analysis{"calltree", "time and visits of each call path, with the directives and kernels on it",
             markPhrase("There is no range and no call."), callTreeTable},
    Analysis{"hotspots", "CPU time in each host function, or --by line",
             markPhrase("There are no samples. Record with --sample."), hotspotsTable},
    Analysis{"loops", "time, entries and trips of each host loop, and what bounds it",
             markPhrase("No loop was counted. Record with --loops."), loopsTable},
    Analysis{"patterns", "the strides of each instruction's addresses", noTraces, patternsTable},
    Analysis{"working-sets", "the memory that each host loop touches, and how often", noTraces, workingSetsTable},
    Analysis{"accesses", "each thread's share of the accesses, and its working set", noTraces, accessesTable},
    Analysis{"sharing", "variables whose cache lines threads contend for",
             markPhrase("No threads were seen to contend for a cache line. Only --memory looks for that."),
             sharingTable},
    Analysis{"sharing-matrix", "the memory that each two threads, sockets and NUMA nodes share", noSharing,
             sharingMatrixTable},
    Analysis{"probes", "the counts and times of a script's probes",
             markPhrase("No probe has counted anything. Record with --probes."), probesTable},
    Analysis{"probe-output", "what Lua printed inside the program", markPhrase("No probe has printed anything."),
             probeOutputTable},
    Analysis{"unmoved", "functions that got no probes, and why", markPhrase("No function had to be left alone."),
             unmovedTable},
    Analysis{"idle", "the host code that ran while the devices were idle",
             markPhrase("No sample fell between the devices' work. This needs a device, and --sample."), idleTable},
    Analysis{"regions", "work and wait in each OpenMP and OpenACC directive",
             markPhrase("No OpenMP or OpenACC directive ran."), regionsTable},
    Analysis{"ranks", "work and communication of each rank", markPhrase("There are no ranks."), ranksTable},
    Analysis{"collectives", "collective operations, by communicator", markPhrase("There is no collective operation."),
             collectivesTable},
    Analysis{"waits", "where ranks waited for each other, and for whom", markPhrase("No rank waited for another."),
             waitsTable},
    Analysis{"critical-path", "the work, across ranks and devices, that decides the run's length",
             markPhrase("There is no call to follow."), criticalPathTable},
    Analysis{"trace-size", "what each kind of event takes, or would take, in a trace",
             markPhrase("There are no events."), traceSizeTable},
    Analysis{"messages", "messages and bytes from each rank to each other",
             markPhrase("There is no message between ranks."), messagesTable},
    Analysis{"design", "time on each element of the design: a model, PyTorch modules, ranges or functions", noKernel,
             designTable},
    Analysis{"devices", "devices, their features and their work", markPhrase("No device was opened."), devicesTable},
    Analysis{"builds", "OpenCL program builds", markPhrase("No OpenCL program was built."), buildsTable},
    Analysis{"trials", "each block and device that `warpline tune` tried",
             markPhrase("Nothing was tuned. `warpline tune` tries other blocks."), trialsTable},
    Analysis{"thread-trials", "each number of threads that `warpline tune` tried",
             markPhrase("No number of threads was tried. `warpline tune` does that for OpenMP programs."),
             threadTrialsTable},
    Analysis{"notes", "the notes and bookmarks that were written in the window", "There are no notes.", notesTable},
    Analysis{"losses", "what could not be recorded", markPhrase("Nothing was lost."), lossesTable},
};

bool hasText(const Table& table, const Row& row, std::string_view text)
{
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; };
    const auto contains = [&](std::string_view cell) {
        return !std::ranges::search(cell, text, {}, lower, lower).empty();
    };
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const auto* whole = std::get_if<std::string>(&row.cells[index]);
        if (column.audience != Audience::Programs &&
            (contains(formatCell(row.cells[index], column.unit)) ||
             (whole != nullptr && column.unit != Unit::Site && contains(*whole)))) {
            return true;
        }
    }
    return false;
}

} // namespace

std::string_view Analysis::whyEmpty(const RunFacts& facts) const
{
    const bool needsRows = usual == nullptr || usual == durationsTable || usual == buffersTable ||
                           usual == residencyTable || usual == idleTable || usual == collectivesTable ||
                           usual == waitsTable || usual == criticalPathTable || usual == splitTable;
    if (facts.isProfile && needsRows) {
        return markPhrase("A profile has only totals. Record a trace for this table.");
    }
    const bool isWarplines = usual == notesTable || usual == lossesTable || usual == trialsTable;
    return facts.importedFrom.empty() || isWarplines ? whenEmpty
                                                     : markPhrase("The imported file has nothing for this table.");
}

std::vector<Grouping> Analysis::groupings() const
{
    if (usual == buffersTable || kind == EventKind::Range) {
        return {Grouping::Usual, Grouping::Event};
    }
    if (usual == hotspotsTable) {
        return {Grouping::Usual, Grouping::Line};
    }
    if (!kind || usual == nullptr) {
        return {Grouping::Usual};
    }
    if (kind == EventKind::Call) {
        return {Grouping::Usual, Grouping::Line, Grouping::Event};
    }
    return {Grouping::Usual, Grouping::Line, Grouping::Device, Grouping::Event};
}

Table Analysis::compute(const Recording& recording, const Filter& filter) const
{
    if (listsEvents(filter)) {
        return eventList(recording, *kind, filter);
    }
    Filter whole = filter;
    whole.top = filter.match.empty() ? filter.top : std::nullopt;
    Table table;
    if (filter.by == Grouping::Usual || usual == hotspotsTable) {
        table = usual(recording, whole);
    } else {
        table = kind ? regroupedTable(recording, *kind, whole) : residencyTable(recording, whole);
    }
    forgetExtremesOfSums(table, recording);
    if (filter.limitsTime() && table.note.empty() && recording.facts().isProfile) {
        table.note = phrase("A profile has no times, so no range of time has events.");
    }
    if (!filter.match.empty()) {
        std::erase_if(table.rows, [&](const Row& row) { return !hasText(table, row, filter.match); });
        keepTop(table, filter);
    }
    return table;
}

void Analysis::forEachPage(const Recording& recording, const Filter& filter,
                           const std::function<void(const Table&)>& use) const
{
    listsEvents(filter) ? forEachPageOfEvents(recording, *kind, filter, use) : use(compute(recording, filter));
}

std::span<const Analysis> allAnalyses()
{
    return analyses;
}

std::string analysisNames()
{
    std::string names;
    for (const Analysis& analysis : analyses) {
        names.append(names.empty() ? "" : ", ").append(analysis.name);
    }
    return names;
}

const Analysis* findAnalysis(std::string_view name)
{
    const auto* found = std::ranges::find(analyses, name, &Analysis::name);
    return found != analyses.end() ? found : nullptr;
}

} // namespace warpline
