// A recording's replay, asked in the words of --set, and answered as a model's prediction is.
#pragma once

#include "model/prediction/language/model.h"
#include "model/prediction/replay/replay.h"

namespace warpline::prediction {

/// `hardware` may be null. Its GPU, link and first network take the place of the recorded ones.
Result<Changes> changesOf(const Settings& settings, const Hardware* hardware, const Recording& recording,
                          const RunGraph& graph, std::vector<std::string>& warnings);

/// The changes that are worth a slider or a field.
std::vector<Parameter> parametersOfReplay(const Recording& recording);

/// The times are those on the chain that decides the end, and the measured ones those of the unchanged run's chain.
Result<Prediction> predictReplay(const Settings& settings, const Hardware* hardware, const Recording& recording,
                                 const RunGraph& graph);

Result<> writeReplayedTrace(const Recording& recording, const RunGraph& graph, const Changes& changes,
                            const Path& input, const Path& output);

} // namespace warpline::prediction
