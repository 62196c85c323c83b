// The tables of what a script's probes found, of the functions that got none, and of the thread counts that were tried.
#include "model/analysis/sql_table.h"
#include "model/core/language.h"

namespace warpline {

Table probesTable(const Recording& recording, const Filter& filter)
{
    Database& database = recording.database();
    const Audience timed =
        database.integer("SELECT 1 FROM probe_total WHERE kind = 'timer'") ? Audience::All : Audience::Programs;
    std::vector<Column> columns{{"name", phrase("Probe")}, {"function", phrase("Function")}};
    addSiteColumns(columns, phrase("Line"));
    columns.insert(columns.end(), {{"count", phrase("Count"), Unit::Count},
                                   {"total_ns", phrase("Total"), Unit::Duration, timed},
                                   {"self_ns", phrase("Self"), Unit::Duration, timed},
                                   {"threads", phrase("Threads"), Unit::Count},
                                   {"kind", "", Unit::Text, Audience::Programs},
                                   {"event", "", Unit::Text, Audience::Programs},
                                   {"module", "", Unit::Text, Audience::Programs},
                                   {"address", "", Unit::Index, Audience::Programs}});
    // A variable may hold any word, and SQL's sum refuses to overflow.
    Table table =
        tableFrom(database,
                  "SELECT n.text, u.text, f.path, line, iif(total(abs(count / 2)) < 4e18, CAST(total(count >> 24) "
                  "AS INTEGER) * 16777216 + "
                  "sum(count & 16777215), NULL) AS whole, sum(total_ns), sum(self_ns), count(DISTINCT thread), "
                  "kind, event, m.text, "
                  "address, (file << 32) + line FROM probe_total t JOIN name n ON n.id = t.name LEFT JOIN name u ON "
                  "u.id = function "
                  "LEFT JOIN name m ON m.id = module LEFT JOIN source_file f ON f.id = file GROUP BY t.name, kind, "
                  "event, module, "
                  "address ORDER BY sum(self_ns) DESC, whole DESC, module, address",
                  columns, filter, lineSubject);
    addShortFunctions(table);
    return table;
}

Table probeOutputTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(recording.database(),
                     "SELECT time_ns, p.pid, t.tid, text FROM probe_text e JOIN thread t ON t.id = e.thread JOIN "
                     "process p ON p.id = "
                     "t.process WHERE " +
                         inRangeSql("time_ns", filter) + " ORDER BY time_ns",
                     {{"time_ns", phrase("Time"), Unit::Time},
                      {"pid", phrase("Process"), Unit::Index},
                      {"tid", phrase("Thread"), Unit::Index},
                      {"text", phrase("Text")}},
                     filter);
}

Table unmovedTable(const Recording& recording, const Filter& filter)
{
    std::vector<Column> columns{{"function", phrase("Function")}, {"reason", phrase("Why not"), Unit::Term}};
    addSiteColumns(columns, phrase("Line"));
    columns.insert(columns.end(),
                   {{"module", "", Unit::Text, Audience::Programs}, {"address", "", Unit::Index, Audience::Programs}});
    return tableFrom(recording.database(),
                     "SELECT n.text, reason, f.path, line, m.text, address, (file << 32) + line FROM unmoved_function "
                     "u JOIN name m ON "
                     "m.id = module LEFT JOIN name n ON n.id = u.name LEFT JOIN source_file f ON f.id = file ORDER BY "
                     "module, address",
                     columns, filter, lineSubject);
}

Table threadTrialsTable(const Recording& recording, const Filter& filter)
{
    return tableFrom(recording.database(),
                     "SELECT threads, is_recorded_count, count(duration_ns), CAST(avg(iif(2 * place BETWEEN runs AND "
                     "runs + 2, duration_ns, "
                     "NULL)) AS INTEGER), min(duration_ns), max(duration_ns), max(failure) FROM (SELECT *, "
                     "count(duration_ns) OVER same AS runs, "
                     "row_number() OVER (same ORDER BY duration_ns NULLS LAST) AS place FROM thread_trial WINDOW same "
                     "AS (PARTITION BY "
                     "threads)) GROUP BY threads",
                     {{"threads", phrase("Threads"), Unit::Count},
                      {"is_original", phrase("As recorded"), Unit::Flag},
                      {"runs", phrase("Runs"), Unit::Count},
                      {"median_ns", phrase("Median"), Unit::Duration},
                      {"low_ns", phrase("Least"), Unit::Duration},
                      {"high_ns", phrase("Most"), Unit::Duration},
                      {"failure", phrase("Failure"), Unit::Term}},
                     filter);
}

} // namespace warpline
