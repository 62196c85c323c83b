// The chain of host work, messages and device work that decides when the run ends.
//
// It is walked back from the end. Where a rank had waited for another, the path goes on in that one. Where a thread on
// the path waited for a device, the device's work takes the time.
#include "model/analysis/owner_totals.h"
#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"
#include "model/core/host_terms.h"
#include "model/core/language.h"
#include "model/core/terms.h"

#include <map>

namespace warpline {
namespace {

struct Stretch {
    Nanoseconds fromNs;
    Nanoseconds toNs;
    RowId thread;
};

struct Timed {
    Nanoseconds fromNs;
    Nanoseconds toNs;
    RowId id;
    RowId name;
    RowId stack;
    EventKind kind;
    bool waitsForDevice = false;
};

struct Share {
    Nanoseconds timeNs = 0;
    Subject subject;
};

/// In order of time.
std::vector<Stretch> walkBack(Database& database, TimeRange range)
{
    RowId thread =
        database
            .integer(
                "SELECT l.thread FROM lane l CROSS JOIN block b ON b.parent IS NULL AND b.lane = l.id WHERE l.kind = 1 "
                "ORDER BY b.end_ns DESC")
            .value_or(0);
    std::map<RowId, std::map<Nanoseconds, RowId>> causes;
    for (Query waits = database.query("SELECT thread, start_ns + wait_ns, cause FROM wait_state"); waits.next();) {
        causes[waits.integer(0)][waits.integer(1)] = waits.integer(2);
    }
    std::vector<Stretch> path;
    for (Nanoseconds timeNs = range.toNs; thread != 0 && timeNs > range.fromNs;) {
        const auto& own = causes[thread];
        const auto later = own.lower_bound(timeNs);
        const auto [fromNs, next] =
            later != own.begin() ? std::pair<Nanoseconds, RowId>(*std::prev(later)) : std::pair(range.fromNs, RowId{0});
        path.push_back({std::max(fromNs, range.fromNs), timeNs, thread});
        timeNs = fromNs;
        thread = next;
    }
    std::ranges::reverse(path);
    return path;
}

class PathSums {
public:
    PathSums(const Recording& recording, std::vector<Stretch> path)
        : recording_(recording), texts_(recording), path_(std::move(path))
    {
        Database& database = recording.database();
        for (Query lanes = database.query(
                 "SELECT l.id, l.thread, l.process, p.rank FROM lane l JOIN process p ON p.id = l.process");
             lanes.next();) {
            lanes_[lanes.integer(0)] = {lanes.integer(1), lanes.integer(2)};
            owners_[lanes.integer(1)] = {lanes.integer(2), lanes.integerOrUnknown(3)};
        }
        for (Query names = database.query("SELECT name FROM call_category WHERE category IN ('wait', 'transfer')");
             names.next();) {
            waitingCalls_.insert(names.integer(0));
        }
        for (const EventKind kind : {EventKind::Call, EventKind::Launch, EventKind::Transfer}) {
            read(kind);
        }
        for (const Stretch& stretch : path_) {
            addStretch(stretch);
        }
    }

    std::map<std::tuple<std::int64_t, std::string_view, RowId, RowId, std::int64_t>, Share> shares;

private:
    /// Keeps what touches a stretch of its own thread or process.
    void read(EventKind kind)
    {
        forEachRowIn(recording_.database(), kind, {}, {}, [&](const EventRow& row) {
            const Nanoseconds endNs = row.durationNs != unknown ? row.startNs + row.durationNs
                                      : kind == EventKind::Call ? INT64_MAX
                                                                : row.startNs;
            const auto [thread, process] = lanes_[row.lane];
            for (auto stretch = std::ranges::lower_bound(path_, row.startNs, {}, &Stretch::toNs);
                 stretch != path_.end() && stretch->fromNs < endNs; ++stretch) {
                if (kind == EventKind::Call ? stretch->thread == thread : owners_[stretch->thread].first == process) {
                    (kind == EventKind::Call ? calls_ : work_)[&*stretch].push_back(
                        {row.startNs, endNs, row.id, row.name, row.stack, kind, waitingCalls_.contains(row.name)});
                }
            }
        });
    }

    void add(const Stretch& stretch, std::string_view part, const Timed* event, Nanoseconds timeNs)
    {
        if (timeNs > 0) {
            const auto& [frames, site] = texts_.stack(event != nullptr ? event->stack : 0);
            Share& share = shares[{owners_[stretch.thread].second, part, event != nullptr ? event->name : 0,
                                   site ? frames[*site].file : 0, site ? frames[*site].line : 0}];
            share.timeNs += timeNs;
            share.subject = event != nullptr && !share.subject ? Subject::event(event->kind, event->id) : share.subject;
        }
    }

    void addStretch(const Stretch& stretch)
    {
        auto& calls = calls_[&stretch];
        auto& work = work_[&stretch];
        std::ranges::sort(calls, {}, &Timed::fromNs);
        std::ranges::sort(work, {}, &Timed::fromNs);
        Nanoseconds timeNs = stretch.fromNs;
        auto pending = work.begin();
        for (const Timed& call : calls) {
            add(stretch, "host work", &call, call.fromNs - timeNs);
            timeNs = std::max(timeNs, call.fromNs);
            const Nanoseconds endNs = std::max(std::min(call.toNs, stretch.toNs), timeNs);
            Nanoseconds ownNs = endNs - timeNs;
            for (; call.waitsForDevice && pending != work.end() && pending->fromNs < endNs; ++pending) {
                const Nanoseconds fromNs = std::max(pending->fromNs, timeNs);
                const Nanoseconds coveredNs = std::max<Nanoseconds>(std::min(pending->toNs, endNs) - fromNs, 0);
                add(stretch,
                    pending->kind == EventKind::Transfer                ? "transfer"
                    : isCommunicationKernel(texts_.name(pending->name)) ? "communication"
                                                                        : "kernel",
                    &*pending, coveredNs);
                ownNs -= coveredNs;
                timeNs = fromNs + coveredNs;
                if (pending->toNs > endNs) {
                    break;
                }
            }
            add(stretch, isMpiFunction(texts_.name(call.name)) ? "communication" : "call", &call, ownNs);
            timeNs = endNs;
        }
        add(stretch, "host work", nullptr, stretch.toNs - timeNs);
    }

    const Recording& recording_;
    StackReader texts_;
    std::vector<Stretch> path_;
    std::unordered_map<RowId, std::pair<RowId, RowId>> lanes_;         ///< Their thread and process.
    std::unordered_map<RowId, std::pair<RowId, std::int64_t>> owners_; ///< Each thread's process and rank.
    std::unordered_set<RowId> waitingCalls_;
    std::unordered_map<const Stretch*, std::vector<Timed>> calls_;
    std::unordered_map<const Stretch*, std::vector<Timed>> work_;
};

} // namespace

Table criticalPathTable(const Recording& recording, const Filter& filter)
{
    Table table{.columns = {{"rank", phrase("Rank"), Unit::Index},
                            {"part", phrase("Part"), Unit::Term},
                            {"what", phrase("Name"), Unit::Text, Audience::People},
                            {"name", "", Unit::Text, Audience::Programs},
                            {"share", phrase("Share"), Unit::Share},
                            {"time_ns", phrase("Time"), Unit::Duration}}};
    addSiteColumns(table.columns, phrase("Called at"));
    const auto property = [&recording](std::string_view key) {
        return recording.database().integer("SELECT value FROM property WHERE key = ?", key);
    };
    const Nanoseconds delayNs = property("capture_delay_ns").value_or(0);
    const TimeRange range{std::max(filter.range.fromNs, delayNs),
                          std::min({filter.range.toNs, recording.facts().durationNs,
                                    delayNs + property("capture_duration_ns").value_or(INT64_MAX / 2)})};
    table.note = noteOnMissingCalls(recording);
    const PathSums sums(recording, walkBack(recording.database(), range));
    StackReader texts(recording);
    for (const auto& [key, share] : sums.shares) {
        const auto& [rank, part, name, file, line] = key;
        const Cell path = file != 0 ? Cell(texts.path(file)) : Cell();
        const Cell number = line > 0 ? Cell(line) : Cell();
        const std::string shown(part == "transfer" ? translatedTerm(texts.name(name)) : shortName(texts.name(name)));
        table.rows.push_back({{rank != unknown ? Cell(rank) : Cell(), std::string(part),
                               name == 0             ? Cell()
                               : part == "host work" ? phrase("before {0}", shown)
                                                     : shown,
                               name == 0 ? Cell() : texts.name(name),
                               static_cast<double>(share.timeNs) / static_cast<double>(range.toNs - range.fromNs),
                               share.timeNs, siteCell(path, number), path, number},
                              share.subject});
    }
    std::ranges::stable_sort(table.rows, std::greater(), [time = table.columnIndex("time_ns")](const Row& row) {
        return std::get<std::int64_t>(row.cells[time]);
    });
    keepTop(table, filter);
    return table;
}

} // namespace warpline
