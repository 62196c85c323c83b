// Finds each machine's clock offset and drift from the rule that no message arrives before it is sent.
#pragma once

#include "model/recording/database.h"

#include <cmath>

namespace warpline {

struct ClockFit {
    Nanoseconds offsetNs = 0; ///< At first that of the wall clocks.
    double drift = 0;
    Nanoseconds uncertaintyNs = unknown; ///< Unknown without traffic in both directions.
    bool isFitted = false;

    /// From the time since that clock's first part began to the time since the first clock's did.
    [[nodiscard]] Nanoseconds corrected(Nanoseconds timeNs) const
    {
        return timeNs + std::llround(drift * static_cast<double>(timeNs)) + offsetNs;
    }
};

/// `database` has a table precedence(from_clock, from_ns, to_clock, to_ns) of times that came one before the other.
/// The first clock stays as it is. Memory grows with the pairs of clocks that talk, and not with the rows.
void fitClocks(Database& database, std::vector<ClockFit>& clocks);

} // namespace warpline
