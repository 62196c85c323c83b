// Turns CUPTI's activity records into the spool's, and keeps count of the kernels that should come.
#pragma once

#include "collectors/cuda/cupti_library.h"

namespace warpline::collect::cuda {

void commitActivity(const CUpti_Activity& record);

/// Whether it is a kernel, copy or fill that has both its times.
bool hasEnded(const CUpti_Activity& record);

/// A kernel was launched directly, so exactly one record must follow.
void expectKernel();

/// Kernels of which CUPTI gave no record at all, not even an unfinished one.
std::int64_t missingKernels();

} // namespace warpline::collect::cuda
