#include "model/capture/ingest/call_index.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::size_t maxCachedCalls = 65536;
constexpr std::size_t maxCachedRuns = 512;
constexpr std::int64_t maxCountedCalls = 262144;

} // namespace

void CallIndex::createTables(Database& database)
{
    database.execute(R"sql(
        CREATE TABLE capture_call_run(spool, highest_key, first_id, last_id, lowest_key,
                                      PRIMARY KEY(spool, highest_key, first_id)) WITHOUT ROWID;
        CREATE TABLE capture_counted_run(spool, serial, lowest_key, highest_key, calls, PRIMARY KEY(spool, serial));
    )sql");
}

CallIndex::CallIndex(Database& database, RowId spool)
    : database_(database), spool_(spool),
      highestUncachedKey_(
          database
              .integer("SELECT max(highest_key) FROM (SELECT highest_key FROM capture_call_run WHERE spool = ?1 "
                       "UNION ALL SELECT highest_key FROM capture_counted_run WHERE spool = ?1)",
                       spool)
              .value_or(unknown)),
      counted_(database.integer("SELECT max(serial) FROM capture_counted_run WHERE spool = ?", spool).value_or(0))
{}

CallIndex::Run CallIndex::runOf(std::span<const CallEvent> calls, RowId first)
{
    Run run{.firstId = first};
    run.calls.reserve(calls.size());
    for (RowId id = first; const CallEvent& call : calls) {
        run.calls.push_back({call.key, first > 0 ? id++ : 0, call.stack, call.startNs, call.lane, call.name});
    }
    return run;
}

void CallIndex::addCounted(std::span<const CallEvent> calls)
{
    if (!calls.empty()) {
        counted_ += std::ssize(calls);
        Run run = runOf(calls, -counted_);
        const auto [lowest, highest] = std::ranges::minmax(run.calls, {}, &Call::key);
        database_.run("DELETE FROM capture_counted_run WHERE spool = ? AND serial < ?", spool_,
                      counted_ - maxCountedCalls);
        database_.run("INSERT INTO capture_counted_run VALUES(?, ?, ?, ?, ?)", spool_, counted_, lowest.key,
                      highest.key, blobOf(run.calls));
        cache(std::move(run));
    }
}

void CallIndex::add(std::span<const CallEvent> calls, RowId first)
{
    if (!calls.empty()) {
        Run run = runOf(calls, first);
        const auto [lowest, highest] = std::ranges::minmax(run.calls, {}, &Call::key);
        database_.run("INSERT INTO capture_call_run VALUES(?, ?, ?, ?, ?)", spool_, highest.key, first,
                      first + std::ssize(calls) - 1, lowest.key);
        cache(std::move(run));
    }
}

void CallIndex::cache(Run run)
{
    if (!std::ranges::is_sorted(run.calls, {}, &Call::key)) {
        std::ranges::stable_sort(run.calls, {}, &Call::key);
    }
    cachedCalls_ += run.calls.size();
    cached_.push_front(std::move(run));
    while (cached_.size() > 1 && (cachedCalls_ > maxCachedCalls || cached_.size() > maxCachedRuns)) {
        highestUncachedKey_ = std::max(highestUncachedKey_, cached_.back().calls.back().key);
        cachedCalls_ -= cached_.back().calls.size();
        cached_.pop_back();
    }
}

std::optional<CallIndex::Call> CallIndex::findCached(std::int64_t key)
{
    for (auto run = cached_.begin(); run != cached_.end(); ++run) {
        if (key < run->calls.front().key || key > run->calls.back().key) {
            continue;
        }
        if (const auto found = std::ranges::lower_bound(run->calls, key, {}, &Call::key); found->key == key) {
            cached_.splice(cached_.begin(), cached_, run);
            return *found;
        }
    }
    return std::nullopt;
}

std::optional<CallIndex::Call> CallIndex::find(std::int64_t key)
{
    std::optional<Call> call = findCached(key);
    if (call || key > highestUncachedKey_) {
        return call;
    }
    Query runs = database_.query("SELECT first_id, last_id FROM capture_call_run WHERE spool = ?1 AND highest_key >= "
                                 "?2 AND lowest_key <= ?2 ORDER BY highest_key",
                                 spool_, key);
    while (!call && runs.next()) {
        Run run{.firstId = runs.integer(0)};
        if (std::ranges::find(cached_, run.firstId, &Run::firstId) != cached_.end()) {
            continue;
        }
        Query rows = database_.query("SELECT key, id, stack, start_ns, lane, name FROM call WHERE id BETWEEN ? AND ?",
                                     run.firstId, runs.integer(1));
        while (rows.next()) {
            run.calls.push_back(
                {rows.integer(0), rows.integer(1), rows.integer(2), rows.integer(3), rows.integer(4), rows.integer(5)});
        }
        if (!run.calls.empty()) {
            cache(std::move(run));
            call = findCached(key);
        }
    }
    return call ? call : findCounted(key);
}

std::optional<CallIndex::Call> CallIndex::findCounted(std::int64_t key)
{
    std::optional<Call> call;
    Query runs = database_.query("SELECT -serial, calls FROM capture_counted_run WHERE spool = ? AND ? BETWEEN "
                                 "lowest_key AND highest_key",
                                 spool_, key);
    while (!call && runs.next()) {
        if (std::ranges::find(cached_, runs.integer(0), &Run::firstId) == cached_.end()) {
            cache({runs.integer(0), runs.array<Call>(1)});
            call = findCached(key);
        }
    }
    return call;
}

} // namespace warpline
