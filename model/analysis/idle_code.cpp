#include "model/analysis/idle_code.h"

#include "model/analysis/sql_table.h"
#include "model/core/language.h"

#include <algorithm>

namespace warpline {
namespace {

std::unordered_map<RowId, RowId> processesOfLanes(Database& database)
{
    std::unordered_map<RowId, RowId> processes;
    for (Query lanes = database.query("SELECT id, process FROM lane"); lanes.next();) {
        processes[lanes.integer(0)] = lanes.integer(1);
    }
    return processes;
}

/// The gaps between each process's first and last kernel or copy.
Periods gapsIn(Database& database, TimeRange range)
{
    auto processes = processesOfLanes(database);
    Periods periods;
    for (const EventKind kind : {EventKind::Launch, EventKind::Transfer}) {
        forEachRowIn(database, kind, range, {}, [&](const EventRow& row) {
            if (row.durationNs != unknown) {
                periods[processes[row.lane]].push_back({row.startNs, row.startNs + row.durationNs});
            }
        });
    }
    for (auto& [process, work] : periods) {
        std::ranges::sort(work, {}, &TimeRange::fromNs);
        std::vector<TimeRange> gaps;
        for (Nanoseconds endNs = work.front().toNs; const TimeRange& busy : work) {
            gaps.insert(gaps.end(), busy.fromNs > endNs ? 1 : 0, {endNs, busy.fromNs});
            endNs = std::max(endNs, busy.toNs);
        }
        work = std::move(gaps);
    }
    return periods;
}

} // namespace

std::vector<HostCode> hostCodeDuring(const Recording& recording, const Periods& periods)
{
    auto processes = processesOfLanes(recording.database());
    std::map<std::pair<RowId, RowId>, Nanoseconds> byStack;
    forEachRowIn(recording.database(), EventKind::Sample, {}, {}, [&](const EventRow& row) {
        // A sample shows what ran at its end.
        const Nanoseconds timeNs = row.startNs + row.durationNs;
        if (const auto own = periods.find(processes[row.lane]); own != periods.end()) {
            const auto period = std::ranges::lower_bound(own->second, timeNs, {}, &TimeRange::toNs);
            if (period != own->second.end() && period->fromNs <= timeNs) {
                byStack[{row.stack, row.name}] += row.durationNs;
            }
        }
    });
    StackReader stacks(recording);
    std::map<RowId, std::map<std::pair<RowId, std::int64_t>, Nanoseconds>> byFunction;
    for (const auto& [key, timeNs] : byStack) {
        const auto& [frames, site] = stacks.stack(key.first);
        const StackFrame frame = site ? frames[*site] : StackFrame{};
        byFunction[frame.function != 0 ? frame.function : key.second][{frame.file, frame.line}] += timeNs;
    }
    std::vector<HostCode> code;
    for (const auto& [function, lines] : byFunction) {
        const auto [file, line] =
            std::ranges::max_element(lines, {}, [](const auto& entry) { return entry.second; })->first;
        HostCode& own = code.emplace_back(HostCode{stacks.name(function), file, line});
        for (const auto& [place, timeNs] : lines) {
            own.timeNs += timeNs;
        }
    }
    std::ranges::stable_sort(code, std::greater(), &HostCode::timeNs);
    return code;
}

Table idleTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"function", phrase("Function"), Unit::Kernel},
                            {"share", phrase("Share"), Unit::Share},
                            {"time_ns", phrase("CPU time"), Unit::Duration}}};
    addSiteColumns(table.columns, phrase("Hottest line"));
    if (!recording.database().integer("SELECT 1 FROM sample")) {
        return table;
    }
    const auto code = hostCodeDuring(recording, gapsIn(recording.database(), filter.range));
    Nanoseconds wholeNs = 0;
    for (const HostCode& own : code) {
        wholeNs += own.timeNs;
    }
    StackReader texts(recording);
    for (const HostCode& own : code) {
        const Cell file = own.file != 0 ? Cell(texts.path(own.file)) : Cell();
        const Cell line = own.line > 0 ? Cell(own.line) : Cell();
        table.rows.push_back(
            {{own.function, static_cast<double>(own.timeNs) / static_cast<double>(std::max<Nanoseconds>(wholeNs, 1)),
              own.timeNs, siteCell(file, line), file, line},
             own.line > 0 ? Subject::sourceLine(own.file, static_cast<int>(own.line)) : Subject()});
    }
    table.note = code.empty() ? "" : phrase("These are estimates from samples of CPU time outside the kernel.");
    keepTop(table, filter);
    return table;
}

} // namespace warpline
