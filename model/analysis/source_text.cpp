#include "model/analysis/source_text.h"

#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/kernels/kernel_definition.h"

namespace warpline {

SourceText hostSource(const Recording& recording, RowId file, int line)
{
    Database& database = recording.database();
    Query row = database.query("SELECT path, text, newer_than_program FROM source_file WHERE id = ?", file);
    if (!row.next()) {
        return {.remark = phrase(
                    "No line of your own code is on this call stack. Either the program was built without -g, or "
                    "a library made the call from a thread of its own.")};
    }
    SourceText source{.file = file, .title = row.text(0), .line = line};
    if (row.isNull(1)) {
        source.remark =
            !recording.facts().importedFrom.empty()
                ? phrase("{0} is not in the imported file, which has no source text.", source.title)
                : phrase("{0} is not in the recording: it is a library's, or could not be read while recording.",
                         source.title);
        return source;
    }
    source.text = row.text(1);
    source.remark = row.integer(2) != 0
                        ? phrase("This file was changed after the program was built, so its lines may have moved.")
                        : "";
    return source;
}

LineTotals lineTotals(const Recording& recording, RowId file, TimeRange range)
{
    LineTotals lines;
    for (const EventKind kind : {EventKind::Launch, EventKind::Transfer, EventKind::Sample}) {
        Query totals = recording.database().query("SELECT c.line, t.count, t.total_ns FROM " +
                                                      totalsSql(recording, kind, {.range = range}) +
                                                      " t JOIN stack c ON c.id = t.stack WHERE c.file = ?",
                                                  file);
        while (totals.next()) {
            LineTotal& line = lines[static_cast<int>(totals.integer(0))];
            if (kind == EventKind::Sample) {
                line.sampledNs += totals.integer(2);
                continue;
            }
            (kind == EventKind::Launch ? line.launches : line.transfers) += totals.integer(1);
            line.deviceNs += totals.integer(2);
        }
    }
    return lines;
}

SourceText kernelSource(const Recording& recording, RowId kernel, RowId stack)
{
    Database& database = recording.database();
    Query row = database.query("SELECT k.name, k.build, s.text FROM kernel k LEFT JOIN build b ON b.id = k.build "
                               "LEFT JOIN kernel_source s ON s.id = b.source WHERE k.id = ?",
                               kernel);
    if (!row.next()) {
        return {.remark = phrase("Select a kernel or a launch to see the kernel's source.")};
    }
    const std::string name(bareName(recording.name(row.integer(0))));
    if (Query counted = database.query(R"sql(
            SELECT c.source, (SELECT min(line) FROM line_count WHERE launch = c.id AND file = c.source)
            FROM counted_launch c JOIN launch_shape h ON h.id = c.shape JOIN kernel k ON k.id = h.kernel
            LEFT JOIN build b ON b.id = k.build
            WHERE k.name = ? AND c.source IS NOT NULL AND b.source IS (SELECT source FROM build WHERE id = ?))sql",
                                       row.integer(0), row.integer(1));
        counted.next()) {
        SourceText source = hostSource(recording, counted.integer(0), static_cast<int>(counted.integer(1)));
        const int line = findKernelDefinition(source.text.value_or(""), name);
        source.line = line != 0 ? line : source.line;
        source.remark = source.title.find(".sass") != std::string::npos
                            ? phrase("Instructions stand in for lines. Compile with -lineinfo to get those.")
                            : source.remark;
        return source;
    }
    if (!row.isNull(2)) {
        const std::string text = row.text(2);
        const int line = findKernelDefinition(text, name);
        return {.title = phrase("OpenCL program, build {0}", row.text(1)),
                .text = text,
                .line = line,
                .remark = line == 0
                              ? phrase("The kernel's name is not in this text; a macro or an included file defines it.")
                              : ""};
    }
    if (!row.isNull(1)) {
        return {.remark = phrase("The program was created from a binary, so the driver never saw its source.")};
    }
    // nvcc puts a stub on the kernel's own lines, so the kernel's file is usually on the launch's stack.
    Query files = database.query(
        "SELECT id, text FROM source_file WHERE text IS NOT NULL AND id IN (SELECT r.file FROM stack_frame s "
        "JOIN frame r ON r.id = s.frame WHERE s.stack = ?)",
        stack);
    while (files.next()) {
        if (const int line = findKernelDefinition(files.text(1), name); line != 0) {
            return hostSource(recording, files.integer(0), line);
        }
    }
    if (!recording.facts().importedFrom.empty()) {
        return {.remark = phrase("An imported file has no source text.")};
    }
    return {.remark =
                phrase("This kernel's source is not in the recording: it comes from a library, or from a file that is "
                       "not on the launch's call stack.")};
}

} // namespace warpline
