// Puts chosen launches under the instruments, with the device to themselves. Only with --counters.
#pragma once

#include "collectors/cuda/launch_call.h"

#include <atomic>

namespace warpline::collect::cuda {

/// Around each call of the driver's, while the collector's own calls raise no callbacks. `captures` counts the streams
/// that are being captured into graphs, which a wait for the device would spoil.
void beforeDriverCall(const CallKind& kind, const CUpti_CallbackData& call, const std::atomic<int>& captures);
void afterDriverCall(const CallKind& kind, const CUpti_CallbackData& call, const std::atomic<int>& captures);

/// Commits the activity that has ended. With --counters it waits for a gap between calls, since CUPTI can deadlock when
/// a flush meets the patching of a kernel.
void flushBetweenMeasurements();

} // namespace warpline::collect::cuda
