// Measures this machine, for a description of hardware.
#pragma once

#include "model/core/result.h"
#include "model/prediction/hardware/hardware.h"

namespace warpline::prediction {

/// Of independent scalar operations, on one core. The disk's is that of `folder`.
std::map<std::string, double, std::less<>> measureOperations(const Path& folder);

/// Sets what a miss at each level adds to a sweep in order, which the hardware prefetches, and how well misses overlap
/// with arithmetic. The last level shrinks to what one core gets of it, which in a virtual machine can be a small part.
void measureCaches(Computer& computer);

/// The first OpenCL GPU, else any OpenCL device, with its name.
Result<std::pair<std::string, Gpu>> measureGpu();

/// Between two ranks that these commands compile and start.
Result<Network> measureMpi(const std::string& compiler, const std::string& launcher);

/// As Hardware::read() takes it. A network is the only one, and serves within a computer and between them.
std::string describeInToml(const Computer& computer, const std::string& gpuName, const std::optional<Network>& network);

} // namespace warpline::prediction
