#include "model/capture/ingest/call_index.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::size_t maxCachedCalls = 65536;
constexpr std::size_t maxCachedRuns = 512;

} // namespace

CallIndex::CallIndex(Database& database, RowId spool)
    : database_(database), spool_(spool),
      highestUncachedKey_(
          database.integer("SELECT max(highest_key) FROM capture_call_run WHERE spool = ?", spool).value_or(unknown))
{}

void CallIndex::add(std::span<const CallEvent> calls, RowId first)
{
    Run run{.firstId = first};
    run.calls.reserve(calls.size());
    RowId id = first;
    for (const CallEvent& call : calls) {
        run.calls.push_back({.key = call.key, .id = id++, .stack = call.stack, .startNs = call.startNs});
    }
    if (!run.calls.empty()) {
        const auto [lowest, highest] = std::ranges::minmax(run.calls, {}, &Call::key);
        database_.run("INSERT INTO capture_call_run VALUES(?, ?, ?, ?, ?)", spool_, highest.key, first, id - 1,
                      lowest.key);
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
        Query rows = database_.query("SELECT key, id, stack, start_ns FROM call WHERE id BETWEEN ? AND ?", run.firstId,
                                     runs.integer(1));
        while (rows.next()) {
            run.calls.push_back({rows.integer(0), rows.integer(1), rows.integer(2), rows.integer(3)});
        }
        if (!run.calls.empty()) {
            cache(std::move(run));
            call = findCached(key);
        }
    }
    return call;
}

} // namespace warpline
