// What --counters asks for, whichever API launches the kernels.
#pragma once

#include <cstdint>
#include <string>

namespace warpline::collect {

bool countsKernels();

bool matchesCountedKernels(const std::string& name);

/// `number` counts a kernel's launches from 1.
bool isCountedLaunch(std::int64_t number);

/// `kernel` is the name as the driver has it.
void noteUncounted(std::string_view kernel, std::string_view reason);

} // namespace warpline::collect
