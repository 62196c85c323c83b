// What a recording adds to a model: times to hold it against, branch probabilities, or the counts of a whole model.
#pragma once

#include "model/prediction/language/model.h"
#include "model/recording/recording.h"

namespace warpline::prediction {

/// Each part beside the kernel, range or sampled function of its name, and a last row for the whole.
Table besideMeasured(const Prediction& prediction, const Recording& recording);

/// Scales each part, its operations before its misses, so that `there` would meet the recording. Parts that it has no
/// time for are scaled as the others are together, and if it has none, all by the length of the run.
void anchor(Prediction& prediction, const Prediction& there, const Recording& recording);

/// A model from C with the defaults of its parameters taken_LINE, as far as a recording with --loops tells them.
std::string withProbabilities(const ModelText& model, const Recording& recording);

/// From the counts of --loops, for one function or for "*". Each loop's trips are a parameter.
Result<ModelText> modelOfLoops(const Recording& recording, const Path& path, const std::string& function);

} // namespace warpline::prediction
