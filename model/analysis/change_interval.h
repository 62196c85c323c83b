// How much a time has changed between two sets of runs, and how sure that is.
#pragma once

#include <span>
#include <vector>

namespace warpline {

/// One run's time, above 0.
struct RunTime {
    double total = 0;
    std::vector<double> batches; ///< The same in consecutive parts, where it has any.
};

/// Shares: 0.2 is a fifth slower.
struct ChangeInterval {
    double before = 0;
    double after = 0;
    double low = 0;
    double high = 0;
    int runsLeftOut = 0; ///< As disturbed.

    [[nodiscard]] bool isSignificant() const { return low > 0 || high < 0; }
};

/// The true change lies outside with the probability `risk`. Runs are the unit, since launches of one run share its
/// luck. One run a side cannot show how runs vary, so then `assumedSpread` stands in for it.
ChangeInterval changeBetween(std::span<const RunTime> before, std::span<const RunTime> after, double risk,
                             double assumedSpread);

/// Student's t that is exceeded, on either side, with this probability.
double criticalT(double risk, double degreesOfFreedom);

} // namespace warpline
