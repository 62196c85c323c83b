// Records runtime and driver calls from CUPTI's callbacks.
#pragma once

#include "collectors/cuda/cupti_library.h"

namespace warpline::collect::cuda {

void enableCallbacks(CUpti_SubscriberHandle subscriber);

void onCallback(void* unused, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) noexcept;

/// The key that ties a call to its activity. Even, and so apart from the keys of nextSpanKey().
constexpr std::uint64_t keyOfCorrelation(std::uint32_t correlation)
{
    return std::uint64_t{correlation} * 2;
}

} // namespace warpline::collect::cuda
