// Finds the call that caused some device work, however long ago it was, in memory that does not grow.
#pragma once

#include "model/recording/events.h"

#include <list>

namespace warpline {

class CallIndex {
public:
    struct Call {
        std::int64_t key;
        RowId id; ///< 0 for a call that was only counted.
        RowId stack;
        Nanoseconds startNs;
        RowId lane;
        RowId name;
    };

    static void createTables(Database& database);

    CallIndex(Database& database, RowId spool);

    /// For calls that were just appended, from the id `first` on.
    void add(std::span<const CallEvent> calls, RowId first);

    /// For calls that have no rows. Only the latest quarter of a million are found again.
    void addCounted(std::span<const CallEvent> calls);

    std::optional<Call> find(std::int64_t key);

private:
    /// Calls with consecutive ids, sorted by key.
    struct Run {
        RowId firstId; ///< For counted calls, minus their number in this spool until the run's end.
        std::vector<Call> calls;
    };

    static Run runOf(std::span<const CallEvent> calls, RowId first);
    void cache(Run run);
    std::optional<Call> findCounted(std::int64_t key);
    std::optional<Call> findCached(std::int64_t key);

    Database& database_;
    RowId spool_;
    std::list<Run> cached_; ///< Most recently used first.
    std::size_t cachedCalls_ = 0;
    std::int64_t highestUncachedKey_;
    std::int64_t counted_;
};

} // namespace warpline
