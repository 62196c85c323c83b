// Evaluates a performance model, which is written in Lua, for some hardware.
#pragma once

#include "model/core/table.h"
#include "model/prediction/simulation/program.h"

namespace warpline::prediction {

/// As they were typed.
using Settings = std::map<std::string, std::string>;

struct ModelText {
    Path path;
    std::string text;
    bool isExtracted = false; ///< From C. Its lines end in a comment with theirs, by which errors go.
};

struct Parameter {
    std::string name;
    std::string usual; ///< Empty where it has no default.
    bool isWhole = false;

    bool operator==(const Parameter&) const = default;
};

struct Prediction {
    Program program;
    Times times;
    double totalNs = 0;
    std::vector<std::string> warnings;
    Times measured; ///< Of a replay: the same for the run as it was.

    /// Both say that their figures are predicted.
    [[nodiscard]] Table timeTable() const;
    [[nodiscard]] Table cacheTable() const;
};

/// An error has the file and the line. `print` gets what the model prints, and `parameters` those that it declares,
/// also when it then fails.
Result<Prediction> predict(const ModelText& model, const Hardware& hardware, const Settings& settings,
                           std::function<void(const std::string&)> print, std::vector<Parameter>* parameters = nullptr);

/// A recording of the ranks' work, waits and messages, and of the GPUs' work, which is marked as predicted.
Result<> writePredictedTrace(const Prediction& prediction, const Hardware& hardware, const Path& model,
                             const Path& output);

} // namespace warpline::prediction
