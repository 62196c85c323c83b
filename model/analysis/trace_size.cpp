// The table of what a trace of this run would take, and of the events that a filter had best leave out.
#include "model/analysis/sql_table.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <fmt/core.h>

namespace warpline {
namespace {

// Bytes of an event with its part of the summaries, as measured. A message or a part in a collective takes the MPI
// call that has bytes a hundred more.
constexpr std::string_view bytesOfEvent =
    "CASE t.kind WHEN 0 THEN 27 WHEN 1 THEN 33 WHEN 2 THEN 43 WHEN 3 THEN 52 WHEN 4 THEN 45 WHEN 5 THEN 9 ELSE 40 END";
constexpr std::int64_t bytesOfMessage = 85;
constexpr std::int64_t bytesOfCatalogue = 1'200'000;

constexpr Nanoseconds longestExcludedNs = 100'000;
constexpr double leastExcludedShare = 0.02;

} // namespace

Table traceSizeTable(const Recording& recording, const Filter& filter)
{
    // Without MPI calls there are no wait states, and device work is what the trace is for.
    const std::string sql = fmt::format(R"sql(
        WITH sending AS (SELECT name, sum(count) AS count FROM lane_total t JOIN lane l ON l.id = t.lane WHERE kind = 1 AND amount > 0 GROUP BY name),
        sizes AS (SELECT iif(t.kind = 6, NULL, t.name) AS name, t.kind, sum(t.count) AS events, sum(t.total_ns) / sum(t.timed) AS mean,
                         sum(t.count) * {0} + iif(t.kind = 1, coalesce((SELECT count FROM sending WHERE name = t.name), 0), 0) * {1} AS bytes
                  FROM event_total t GROUP BY 1, 2),
        shares AS (SELECT *, 1.0 * bytes / sum(bytes) OVER () AS share FROM sizes)
        SELECT n.text, CASE kind WHEN 0 THEN 'range' WHEN 1 THEN 'call' WHEN 2 THEN 'kernel' WHEN 3 THEN 'transfer' WHEN 4 THEN 'other'
                                 WHEN 5 THEN 'directive' ELSE 'sample' END, events, mean, share, bytes,
               coalesce(kind IN (0, 1, 5) AND g.category IS NOT 'mpi' AND mean < {2} AND share >= {3}, 0)
        FROM shares s LEFT JOIN name n ON n.id = s.name LEFT JOIN call_category g ON g.name = s.name ORDER BY bytes DESC)sql",
                                        bytesOfEvent, bytesOfMessage, longestExcludedNs, leastExcludedShare);
    Table table = tableFrom(recording.database(), sql,
                            {{"name", phrase("Name"), Unit::Kernel},
                             {"kind", phrase("Kind"), Unit::Term},
                             {"events", phrase("Events"), Unit::Count},
                             {"mean_ns", phrase("Mean"), Unit::Duration},
                             {"share", phrase("Share"), Unit::Share},
                             {"bytes", phrase("Estimated size"), Unit::Bytes},
                             {"exclude", phrase("Exclude"), Unit::Flag}},
                            {});
    std::array<std::int64_t, 2> keptAndExcluded{bytesOfCatalogue, 0};
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        keptAndExcluded.at(std::get<std::int64_t>(table.at(row, "exclude"))) +=
            std::get<std::int64_t>(table.at(row, "bytes"));
    }
    table.note = phrase(
        "A trace of the whole run would take about {0}, and about {1} with the filter that `warpline filter` writes.",
        formatBytes(keptAndExcluded[0] + keptAndExcluded[1]), formatBytes(keptAndExcluded[0]));
    keepTop(table, filter);
    return table;
}

} // namespace warpline
