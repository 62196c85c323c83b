// The machine that a prediction is for: kinds of computer, and the networks between them.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/prediction/caches/cache_model.h"

#include <map>
#include <optional>

namespace warpline::prediction {

inline constexpr std::int64_t mostRanks = 1'000'000;

struct Gpu {
    double fp32Gflops = 0; ///< These four are 0 where unknown.
    double fp64Gflops = 0;
    double memoryGbPerS = 0;
    double linkGbPerS = 0;
    double launchNs = 4000;  ///< That the host takes to ask for anything.
    double latencyNs = 2000; ///< That anything takes at least.
};

struct Network {
    struct SizeClass {
        double fromBytes;
        double latencyNs;
        double gbPerS;
    };

    std::string name;
    std::vector<SizeClass> sizes; ///< Ascending, from 0.
    double linkGbPerS;            ///< Of each computer, each way.
    double backboneGbPerS;        ///< Of all together.
    double eagerBytes = 65536;    ///< A smaller message leaves without waiting for its receiver.
};

struct Computer {
    std::string name = "computer";
    std::int64_t count = 1;
    std::int64_t cores = 1;
    std::map<std::string, double, std::less<>> operationNs;
    std::vector<CacheShape> caches;
    std::vector<double> missNs; ///< What a miss at each level adds.
    double overlap =
        1; ///< Times side by side add up as their powers of this: plainly at 1, and nearly the longest at 8.
    std::optional<Gpu> gpu;
    std::vector<std::size_t> networks; ///< The preferred first.
    std::optional<std::size_t> localNetwork;
    std::vector<std::pair<double, double>> load; ///< From when, in nanoseconds, others take which share of it.

    /// With usual costs of a miss where the levels are not as many as before.
    void setCaches(std::vector<CacheShape> shapes);

    /// When work that would take so long alone is done.
    [[nodiscard]] double endNs(double startNs, double workNs) const;
};

struct Seat {
    const Computer* computer;
    std::int64_t node; ///< Counts the computers of all kinds.
};

struct Hardware {
    std::vector<Computer> computers;
    std::vector<Network> networks;

    /// Any number of one-core computers with usual costs, and this machine's caches.
    static Hardware generic();

    /// What it leaves out is as in generic(). An error has the file and the line.
    static Result<Hardware> read(const Path& path);

    [[nodiscard]] std::int64_t cores() const;

    /// Ranks fill the computers in order. There must be a core for it.
    [[nodiscard]] Seat seatOf(std::int64_t rank) const;

    [[nodiscard]] std::optional<std::size_t> networkBetween(const Seat& one, const Seat& other) const;
};

} // namespace warpline::prediction
