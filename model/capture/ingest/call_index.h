// Finds the call that caused some device work, however long ago it was, in memory that does not grow.
#pragma once

#include "model/recording/events.h"

#include <list>

namespace warpline {

class CallIndex {
public:
    struct Call {
        std::int64_t key;
        RowId id;
        RowId stack;
        Nanoseconds startNs;
    };

    CallIndex(Database& database, RowId spool);

    /// For calls that were just appended, from the id `first` on.
    void add(std::span<const CallEvent> calls, RowId first);

    std::optional<Call> find(std::int64_t key);

private:
    /// Calls with consecutive ids, sorted by key.
    struct Run {
        RowId firstId;
        std::vector<Call> calls;
    };

    void cache(Run run);
    std::optional<Call> findCached(std::int64_t key);

    Database& database_;
    RowId spool_;
    std::list<Run> cached_; ///< Most recently used first.
    std::size_t cachedCalls_ = 0;
    std::int64_t highestUncachedKey_;
};

} // namespace warpline
