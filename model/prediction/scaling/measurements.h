// What is to be fitted: series of values over parameters, from a table or from runs at several sizes.
#pragma once

#include "model/prediction/scaling/formula.h"
#include "model/recording/recording.h"

#include <map>

namespace warpline::scaling {

struct Series {
    std::string name;
    std::vector<Observation> observations;
};

struct Measurements {
    std::vector<std::string> parameters;
    std::vector<Series> series;
    bool areTimes = false; ///< In nanoseconds.
    std::string place;     ///< "file:line", for a message about them as a whole.
    std::vector<std::string> notes;
};

using Settings = std::map<std::string, double>;

/// Whether it is text, and not a recording or a profile.
bool isTableFile(const Path& path);

/// A column for each parameter, and the values in the last.
Result<Measurements> readTables(std::span<const Path> paths);

/// Collects runs one at a time, since each may be large.
class Runs {
public:
    void add(const Path& path, const Recording& recording);

    /// `given` has a value for each run. Without it, the parameters are the numbers in which the runs' commands, paths
    /// or ranks differ. Those that nothing names take the names in `wanted` that are left.
    [[nodiscard]] Result<Measurements> finish(const std::map<std::string, std::vector<double>>& given,
                                              std::vector<std::string> wanted) const;

private:
    struct Run {
        Path path;
        std::vector<std::string> words;
        double ranks;
        bool isComplete;
        std::map<std::string, double> timesNs;
    };
    using Columns = std::vector<std::pair<std::string, std::vector<double>>>;

    [[nodiscard]] Columns inferParameters() const;

    std::vector<Run> runs_;
};

/// Without `at`, at twice the largest value of each parameter.
Result<Table> scalingTable(const Measurements& measurements, const Settings& at, std::optional<std::int64_t> top);

} // namespace warpline::scaling
