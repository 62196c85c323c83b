#include "model/capture/cluster/merge.h"

#include "model/capture/cluster/clock_fit.h"
#include "model/capture/cluster/pairing.h"
#include "model/capture/cluster/part_copier.h"
#include "model/capture/verdict.h"
#include "model/core/progress.h"
#include "model/core/units.h"
#include "model/recording/recording.h"
#include "model/recording/schema.h"

#include <fmt/core.h>
#include <map>
#include <set>
#include <unistd.h>

namespace warpline {
namespace {

constexpr std::string_view property = "SELECT value FROM property WHERE key = ?";

// Nobody leaves these before all have entered. Other collectives may end early where a rank needs nothing.
constexpr std::string_view timesToOrder = R"sql(
SELECT key, sent_ns, received_ns FROM message
UNION ALL SELECT key, entered_ns, left_ns FROM collective c JOIN name n ON n.id = c.name
WHERE pattern = 0 AND (n.text IN ('MPI_Barrier', 'MPI_Ibarrier') OR (n.text IN ('MPI_Allreduce', 'MPI_Allgather') AND bytes > 0))
)sql";

// Each clock is set against the first of its message or collective, which keeps the rows linear in the ranks.
constexpr const char* findPrecedences = R"sql(
CREATE TEMP TABLE side AS SELECT key, clock, max(before_ns) AS before_ns, min(after_ns) AS after_ns FROM raw_time GROUP BY key, clock;
CREATE INDEX temp.side_by_key ON side(key, clock);
CREATE TEMP TABLE precedence AS
WITH pair AS (SELECT a.clock AS one, a.before_ns AS one_before, a.after_ns AS one_after, b.clock AS other, b.before_ns, b.after_ns
              FROM (SELECT key, min(clock) AS clock, before_ns, after_ns FROM side GROUP BY key) a
              CROSS JOIN side b ON b.key = a.key AND b.clock > a.clock)
SELECT one AS from_clock, one_before AS from_ns, other AS to_clock, after_ns AS to_ns FROM pair WHERE one_before + after_ns IS NOT NULL
UNION ALL SELECT other, before_ns, one, one_after FROM pair WHERE before_ns + one_after IS NOT NULL;
DROP TABLE side;
DROP TABLE raw_time;
)sql";

struct Part {
    Path path;
    std::size_t clock;
    Nanoseconds startNs; ///< Since the first part of its clock began.
};

struct Clock {
    std::string name;
    std::string host;
    Nanoseconds originNs;
    Nanoseconds originWallNs;
};

class Merger {
public:
    explicit Merger(const Path& draft) : whole_(draft.string(), Database::Mode::Write) {}

    Result<> survey(std::span<const Path> paths)
    {
        std::map<std::string, std::size_t> numbers;
        std::set<std::pair<std::size_t, Nanoseconds>> seen;
        for (const Path& path : paths) {
            const auto recording = Recording::open(path);
            if (!recording) {
                return recording.error();
            }
            Database& part = recording->database();
            const auto name = part.text(property, "clock");
            const auto originNs = part.integer(property, "origin_ns");
            if (!name || !originNs) {
                return Error{fmt::format(
                    "{} was imported, or recorded by an older Warpline, and does not say which clock it has. To "
                    "merge it with others, export it --as chrome and import that.",
                    path.string())};
            }
            const auto [number, isNew] = numbers.try_emplace(*name, clocks_.size());
            if (isNew) {
                clocks_.push_back({*name, part.text("SELECT host FROM process").value_or(""), *originNs,
                                   part.integer(property, "origin_wall_ns").value_or(0)});
                fits_.push_back({.offsetNs = clocks_.back().originWallNs - clocks_.front().originWallNs});
            }
            if (!seen.emplace(number->second, *originNs).second) {
                return Error{fmt::format("{} is named twice, or is a copy of another input, and would count twice.",
                                         path.string())};
            }
            parts_.push_back({path, number->second, *originNs - clocks_[number->second].originNs});
        }
        return {};
    }

    void merge(const MergeNotes& notes)
    {
        prepareForWriting(whole_, false);
        createSchema(whole_);
        if (clocks_.size() > 1) {
            alignClocks();
        }
        for (const Part& part : parts_) {
            originNs_ = std::min(originNs_, fits_[part.clock].corrected(part.startNs));
        }
        PartCopier copier(whole_);
        for (std::int64_t done = 0; const Part& part : parts_) {
            Database source(part.path.string(), Database::Mode::Read);
            const auto corrected = [&](Nanoseconds timeNs) {
                return fits_[part.clock].corrected(part.startNs + timeNs) - originNs_;
            };
            copier.copy(source, corrected);
            copyFacts(source, corrected(source.integer(property, "duration_ns").value_or(0)));
            reportProgress(++done, std::ssize(parts_));
        }
        pairMessages(whole_);
        for (const std::string& place : notes.abandoned) {
            isComplete_ = false;
            catalogue_.addWarning(fmt::format("A rank's recorder died, and left {}. Open that on its machine, and "
                                              "merge it in with `warpline import`.",
                                              place));
        }
        conclude();
        catalogue_.setProperty("job", notes.job);
        whole_.execute("PRAGMA incremental_vacuum; COMMIT");
    }

private:
    void alignClocks()
    {
        whole_.execute("CREATE TEMP TABLE raw_time(key, clock, before_ns, after_ns)");
        for (const Part& part : parts_) {
            Database source(part.path.string(), Database::Mode::Read);
            for (Query rows = source.query(timesToOrder); rows.next();) {
                whole_.run("INSERT INTO raw_time VALUES(?1, ?2, ?3 + ?5, ?4 + ?5)", rows.integer(0),
                           static_cast<std::int64_t>(part.clock), rows.integerOrUnknown(1), rows.integerOrUnknown(2),
                           part.startNs);
            }
        }
        whole_.execute(findPrecedences);
        fitClocks(whole_, fits_);
        for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
            const ClockFit& fit = fits_[clock];
            Query row =
                whole_.query("INSERT INTO clock(host, offset_ns, uncertainty_ns, basis, drift) VALUES(?, ?, ?, ?, ?)",
                             clocks_[clock].host, fit.offsetNs + clocks_.front().originNs - clocks_[clock].originNs,
                             clock == 0 ? 0 : fit.uncertaintyNs,
                             std::string_view(clock == 0     ? "reference"
                                              : fit.isFitted ? "messages"
                                                             : "wall-clock"));
            row.bindReal(fit.drift);
            row.next();
        }
    }

    void copyFacts(Database& part, Nanoseconds endNs)
    {
        durationNs_ = std::max(durationNs_, endNs);
        isComplete_ =
            isComplete_ &&
            part.integer(property, "complete_but_for_ranks").value_or(part.integer(property, "complete").value_or(0)) ==
                1;
        for (Query rows = part.query(
                 "SELECT key, value, typeof(value) = 'integer' FROM property WHERE key NOT LIKE '%but_for_ranks'");
             rows.next();) {
            // The first part speaks for all, but any rank's failure is the job's.
            constexpr std::string_view sql = "INSERT INTO property VALUES(?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 "
                                             "WHERE key = 'exit_status' AND value = 0";
            rows.isNull(1) || rows.integer(2) != 0 ? whole_.run(sql, rows.text(0), rows.integerOrUnknown(1))
                                                   : whole_.run(sql, rows.text(0), rows.text(1));
        }
        for (Query rows = part.query("SELECT text FROM warning WHERE id <= ? ORDER BY id",
                                     part.integer(property, "warnings_but_for_ranks").value_or(INT64_MAX));
             rows.next();) {
            catalogue_.addWarning(rows.text(0));
        }
    }

    void conclude()
    {
        if (whole_.integer("SELECT 1 FROM event_total WHERE kind > 0")) {
            whole_.run("DELETE FROM warning WHERE instr(text, ?) = 1", noActivity);
        }
        if (const auto early = whole_.integer("SELECT nullif(count(*), 0) FROM message WHERE received_ns < sent_ns")) {
            whole_.execute("UPDATE message SET received_ns = sent_ns WHERE received_ns < sent_ns");
            catalogue_.addWarning(fmt::format(
                "A clock changed its rate during the run, so {} receipts were moved to the time of their sending.",
                formatCount(*early)));
        }
        catalogue_.setProperty("clock", clocks_.front().name);
        catalogue_.setProperty("origin_ns", clocks_.front().originNs + originNs_);
        catalogue_.setProperty("origin_wall_ns", clocks_.front().originWallNs + originNs_);
        catalogue_.setProperty("duration_ns", durationNs_);
        catalogue_.setProperty("complete", std::int64_t{isComplete_ ? 1 : 0});
        judgeRanks(whole_, catalogue_);
    }

    Database whole_;
    Catalogue catalogue_{whole_};
    std::vector<Part> parts_;
    std::vector<Clock> clocks_;
    std::vector<ClockFit> fits_;
    Nanoseconds originNs_ = INT64_MAX;
    Nanoseconds durationNs_ = 0;
    bool isComplete_ = true;
};

} // namespace

Result<> mergeRecordings(std::span<const Path> parts, const Path& output, const MergeNotes& notes)
{
    const Path draft = Path(output) += fmt::format(".merging-{}", getpid());
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    Result<> result;
    try {
        {
            Merger merger(draft);
            result = merger.survey(parts);
            if (result) {
                merger.merge(notes);
            }
        }
        if (result) {
            std::filesystem::rename(draft, output);
        }
    } catch (const std::runtime_error& error) {
        result = Error{fmt::format("cannot write {}: {}.", output.string(), error.what())};
    }
    std::filesystem::remove(draft, ignored);
    return result;
}

} // namespace warpline
