#include "model/capture/cluster/clock_fit.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <utility>

namespace warpline {
namespace {

constexpr std::int64_t slicesOfRun = 256;
constexpr double mostDrift = 0.01;
constexpr Nanoseconds unbounded = INT64_MAX / 4;

using Pair = std::pair<std::size_t, std::size_t>;

struct Flight {
    double timeNs; ///< On the sender's clock.
    double apparentNs;
};
using Flights = std::map<Pair, std::vector<Flight>>;

/// The fastest message of each slice of the run says the most.
Flights fastestFlights(Database& database)
{
    const Nanoseconds sliceNs =
        (database.integer("SELECT max(from_ns) - min(from_ns) FROM precedence").value_or(0) / slicesOfRun) + 1;
    Flights flights;
    for (Query rows = database.query(
             "SELECT from_clock, to_clock, from_ns, min(to_ns - from_ns) FROM precedence GROUP BY 1, 2, from_ns / ?",
             sliceNs);
         rows.next();) {
        flights[{rows.integer(0), rows.integer(1)}].push_back(
            {static_cast<double>(rows.integer(2)), static_cast<double>(rows.integer(3))});
    }
    return flights;
}

/// What must be added to the second clock's rate to leave the most room for the flights there and back.
double relativeDrift(const std::vector<Flight>& there, const std::vector<Flight>& back)
{
    const auto room = [&](double drift) {
        double outward = std::numeric_limits<double>::max();
        double homeward = outward;
        for (const Flight& flight : there) {
            outward = std::min(outward, flight.apparentNs + (drift * (flight.timeNs + flight.apparentNs)));
        }
        for (const Flight& flight : back) {
            homeward = std::min(homeward, flight.apparentNs - (drift * flight.timeNs));
        }
        return outward + homeward;
    };
    if (room(0) >= 0) { // Over a short run any drift fits, and none is the likeliest.
        return 0;
    }
    double low = -mostDrift;
    double high = mostDrift;
    for (int step = 0; step < 80; ++step) { // The room is concave.
        const double third = (high - low) / 3;
        room(low + third) < room(high - third) ? low += third : high -= third;
    }
    return low;
}

void fitDrifts(const Flights& flights, std::vector<ClockFit>& clocks)
{
    std::vector<bool> isReached(clocks.size());
    for (std::size_t root = 0; root < clocks.size(); ++root) {
        std::deque<std::size_t> waiting(isReached[root] ? 0 : 1, root);
        for (isReached[root] = true; !waiting.empty(); waiting.pop_front()) {
            const std::size_t from = waiting.front();
            for (auto there = flights.lower_bound({from, 0}); there != flights.end() && there->first.first == from;
                 ++there) {
                const std::size_t to = there->first.second;
                if (const auto back = flights.find({to, from}); !isReached[to] && back != flights.end()) {
                    clocks[to].drift =
                        ((1 + clocks[from].drift) * (1 + relativeDrift(there->second, back->second))) - 1;
                    isReached[to] = true;
                    waiting.push_back(to);
                }
            }
        }
    }
}

/// Raises offsets until each receiver's is at least its sender's less the slack between them. With `reversed`, the
/// same for their negatives.
void relax(std::vector<Nanoseconds>& offsets, const std::map<Pair, Nanoseconds>& slacks, bool reversed)
{
    bool hasChanged = true;
    for (std::size_t round = 0; round < offsets.size() && std::exchange(hasChanged, false); ++round) {
        for (const auto& [pair, slackNs] : slacks) {
            const auto [from, to] = reversed ? Pair(pair.second, pair.first) : pair;
            if (offsets[from] != -unbounded && offsets[to] < offsets[from] - slackNs) {
                offsets[to] = offsets[from] - slackNs;
                hasChanged = true;
            }
        }
    }
}

} // namespace

void fitClocks(Database& database, std::vector<ClockFit>& clocks)
{
    fitDrifts(fastestFlights(database), clocks);
    std::map<Pair, Nanoseconds> slacks;
    for (Query rows = database.query("SELECT from_clock, to_clock, from_ns, to_ns FROM precedence"); rows.next();) {
        const Pair pair(rows.integer(0), rows.integer(1));
        const auto atRate = [&](std::size_t clock, Nanoseconds timeNs) {
            return clocks[clock].corrected(timeNs) - clocks[clock].offsetNs;
        };
        Nanoseconds& slackNs = slacks.try_emplace(pair, unbounded).first->second;
        slackNs = std::min(slackNs, atRate(pair.second, rows.integer(3)) - atRate(pair.first, rows.integer(2)));
        clocks[pair.first].isFitted = clocks[pair.second].isFitted = true;
    }
    std::vector<Nanoseconds> lowest(clocks.size(), -unbounded);
    lowest.front() = 0;
    std::vector<Nanoseconds> negatedHighest = lowest;
    relax(lowest, slacks, false);
    relax(negatedHighest, slacks, true);
    std::vector<Nanoseconds> offsets;
    for (std::size_t clock = 0; clock < clocks.size(); ++clock) {
        const Nanoseconds low = lowest[clock];
        const Nanoseconds high = -negatedHighest[clock];
        const bool isBounded = low != -unbounded && high != unbounded;
        clocks[clock].uncertaintyNs = isBounded ? std::abs(high - low) / 2 : unknown;
        offsets.push_back(isBounded ? low + ((high - low) / 2) : std::max(low, std::min(clocks[clock].offsetNs, high)));
    }
    relax(offsets, slacks, false);
    for (std::size_t clock = 0; clock < clocks.size(); ++clock) {
        clocks[clock].offsetNs = offsets[clock] - offsets.front();
    }
}

} // namespace warpline
