#include "model/analysis/trace.h"

#include "model/analysis/counters/annotated_source.h"
#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/core/terms.h"
#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

constexpr std::size_t mostWorkOfOneCall = 1000;

std::string selectEvents(EventKind kind, std::string_view condition)
{
    return fmt::format("SELECT id, lane, start_ns, duration_ns, name, stack FROM {} WHERE {}", tableOf(kind),
                       condition);
}

PlacedEvent placed(EventKind kind, const Query& row)
{
    return {kind,           row.integer(0), row.integer(1), row.integer(2), row.integer(2) + row.integer(3),
            row.integer(4), row.integer(5)};
}

std::optional<PlacedEvent> findEvent(Database& database, EventKind kind, RowId id)
{
    Query row = database.query(selectEvents(kind, "id = ?"), id);
    return row.next() ? std::optional(placed(kind, row)) : std::nullopt;
}

/// Events have no index by call, but each block knows the calls that it covers.
std::vector<PlacedEvent> workOf(Database& database, RowId call)
{
    Query blocks = database.query(R"sql(
        WITH RECURSIVE hit(id, lane, level, first_event, count) AS (
            SELECT id, lane, level, first_event, count FROM block WHERE parent IS NULL AND ?1 BETWEEN first_call AND last_call
            UNION ALL SELECT b.id, b.lane, b.level, b.first_event, b.count FROM hit JOIN block b ON b.parent = hit.id
                      WHERE b.level < hit.level AND ?1 BETWEEN b.first_call AND b.last_call)
        SELECT l.kind, first_event, count FROM hit CROSS JOIN lane l ON l.id = hit.lane WHERE level = 0)sql",
                                  call);
    std::vector<PlacedEvent> work;
    while (work.size() < mostWorkOfOneCall && blocks.next()) {
        const auto kind = static_cast<EventKind>(blocks.integer(0));
        Query rows = database.query(selectEvents(kind, "id >= ?1 AND id < ?1 + ?2 AND call = ?3"), blocks.integer(1),
                                    blocks.integer(2), call);
        while (rows.next()) {
            work.push_back(placed(kind, rows));
        }
    }
    std::ranges::sort(work, {}, &PlacedEvent::startNs);
    return work;
}

void addStack(Trace& trace, const Recording& recording, RowId stack)
{
    Query frames = recording.database().query(R"sql(
        SELECT n.text, m.text, f.path, r.file, r.line, r.inlined, s.position IS c.site
        FROM stack c JOIN stack_frame s ON s.stack = c.id JOIN frame r ON r.id = s.frame LEFT JOIN name n ON n.id = r.function
        LEFT JOIN name m ON m.id = r.module LEFT JOIN source_file f ON f.id = r.file WHERE c.id = ? ORDER BY s.position)sql",
                                              stack);
    while (frames.next()) {
        trace.stack.push_back({frames.text(0), frames.text(1), frames.text(2), frames.integer(3),
                               static_cast<int>(frames.integer(4)), frames.integer(5) != 0, frames.integer(6) != 0});
    }
    const auto site = std::ranges::find_if(trace.stack, &StackEntry::isCallSite);
    trace.hostSource =
        site != trace.stack.end() ? hostSource(recording, site->fileId, site->line) : hostSource(recording, 0, 0);
    if (trace.stack.empty()) {
        trace.hostSource.remark = phrase("No call stack was recorded for this.");
    }
}

void followEvent(Trace& trace, const Recording& recording, EventKind kind, RowId id)
{
    Database& database = recording.database();
    trace.event = findEvent(database, kind, id);
    if (!trace.event) {
        return;
    }
    if (kind == EventKind::Call) {
        trace.call = trace.event;
    } else if (isDeviceWork(kind)) {
        trace.call =
            findEvent(database, EventKind::Call,
                      database.integer(fmt::format("SELECT call FROM {} WHERE id = ?", tableOf(kind)), id).value_or(0));
    }
    if (trace.call) {
        trace.work = workOf(database, trace.call->id);
    }
    addStack(trace, recording, trace.event->stack);

    const auto firstLaunch = std::ranges::find(trace.work, EventKind::Launch, &PlacedEvent::kind);
    const PlacedEvent* launch = kind == EventKind::Launch ? &*trace.event : nullptr;
    launch = kind == EventKind::Call && firstLaunch != trace.work.end() ? &*firstLaunch : launch;
    if (launch != nullptr) {
        trace.kernel = launch->name;
        trace.kernelName = bareName(recording.name(launch->name));
        const auto kernel = database.integer(
            "SELECT h.kernel FROM launch e JOIN launch_shape h ON h.id = e.shape WHERE e.id = ?", launch->id);
        trace.kernelSource = kernelSource(recording, kernel.value_or(0), launch->stack);
    }
}

void followKernel(Trace& trace, const Recording& recording, RowId name)
{
    const auto launch = recording.database().integer(
        "SELECT first_event FROM event_total WHERE kind = ? AND name = ? ORDER BY total_ns DESC", EventKind::Launch,
        name);
    followEvent(trace, recording, EventKind::Launch, launch.value_or(0));
    trace.title = recording.name(name);
    trace.facts = kernelFacts(recording, name);
}

/// A line inside kernels stands for the one that does most work there. False for any other line.
bool followCountedLine(Trace& trace, const Recording& recording, RowId file, int number)
{
    if (!recording.database().integer("SELECT 1 FROM line_count WHERE file = ? LIMIT 1", file)) {
        return false;
    }
    const std::vector<CountedKernel> kernels = countedKernels(recording);
    if (const auto [kernel, line] = heaviestOn(kernels, file, number); line != nullptr) {
        followKernel(trace, recording, kernel->name);
        trace.facts = {{phrase("Kernel"), trace.kernelName}};
        for (const std::string& sentence : describeLine(*kernel, *line)) {
            trace.facts.push_back({trace.facts.size() == 1 ? phrase("Counted") : "", sentence});
        }
    }
    trace.kernelSource = hostSource(recording, file, number);
    trace.title = fmt::format("{}:{}", Path(trace.kernelSource.title).filename().string(), number);
    return true;
}

/// A line stands for the work that took longest among what it launched, copied or called.
void followLine(Trace& trace, const Recording& recording, RowId file, int line)
{
    Query causes = recording.database().query(R"sql(
        SELECT t.kind, min(t.first_event), n.text, sum(t.count), iif(sum(t.timed), sum(t.total_ns), NULL) AS total
        FROM event_total t JOIN stack c ON c.id = t.stack LEFT JOIN name n ON n.id = t.name WHERE c.file = ? AND c.line = ?
        GROUP BY t.kind, t.name ORDER BY t.kind != ?, t.kind = ?, total DESC LIMIT 12)sql",
                                              file, std::int64_t{line}, EventKind::Launch, EventKind::Call);
    while (causes.next()) {
        if (!trace.event) {
            followEvent(trace, recording, static_cast<EventKind>(causes.integer(0)), causes.integer(1));
        }
        trace.facts.push_back(
            {formatCell(causes.cell(4), Unit::Duration),
             formatCell(causes.cell(3), Unit::Count) + " × " + formatCell(causes.cell(2), Unit::Term)});
    }
    trace.hostSource = hostSource(recording, file, line);
    trace.title = fmt::format("{}:{}", Path(trace.hostSource.title).filename().string(), line);
}

} // namespace

Trace traceOf(const Recording& recording, const Subject& subject)
{
    Trace trace{.subject = subject,
                .hostSource = {.remark = phrase("Select a kernel, a call or a transfer to see the line that made it.")},
                .kernelSource = kernelSource(recording, 0, 0)};
    switch (subject.kind) {
    case Subject::Kind::None:
        break;
    case Subject::Kind::Event:
        followEvent(trace, recording, subject.eventKind, subject.id);
        trace.title = trace.event ? recording.name(trace.event->name) : "";
        trace.title = isDeviceWork(subject.eventKind) && subject.eventKind != EventKind::Launch
                          ? translatedTerm(trace.title)
                          : trace.title;
        trace.facts = eventFacts(recording, subject.eventKind, subject.id);
        break;
    case Subject::Kind::Kernel:
        followKernel(trace, recording, subject.id);
        break;
    case Subject::Kind::Buffer:
        addStack(trace, recording,
                 recording.database().integer("SELECT stack FROM buffer WHERE id = ?", subject.id).value_or(0));
        trace.title = phrase("Buffer");
        trace.facts = bufferFacts(recording, subject.id);
        break;
    case Subject::Kind::Line:
        if (!followCountedLine(trace, recording, subject.id, subject.line)) {
            followLine(trace, recording, subject.id, subject.line);
        }
        break;
    }
    if (trace.kernel != 0 && trace.title != trace.kernelName && trace.title == recording.name(trace.kernel)) {
        trace.facts.push_back({phrase("Whole name"), std::exchange(trace.title, trace.kernelName)});
    }
    return trace;
}

} // namespace warpline
