// Predictions over all combinations of some values of a model's parameters: scalability curves, and maps of the best.
#pragma once

#include "model/prediction/language/model.h"

#include <set>

namespace warpline::prediction {

class Sweep {
public:
    /// From words such as "ranks=2,4,8". Of the parameters in `best`, only the fastest values get a row.
    static Result<Sweep> of(std::span<const std::string> settings, std::span<const std::string> best);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Settings settingsAt(std::size_t index) const;

    /// A column for each parameter that varies, and then the time or else the caches' columns.
    [[nodiscard]] Result<Table> run(bool wantsCaches,
                                    const std::function<Result<Prediction>(const Settings&)>& evaluate) const;

private:
    struct Axis {
        std::string name;
        std::vector<std::string> values;
        bool keepsBest = false;
    };

    std::vector<Axis> axes_;
};

} // namespace warpline::prediction
