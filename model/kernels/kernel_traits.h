// What a kernel's text suggests about it. It reads tokens and expands no macro, so all of it is an estimate.
#pragma once

#include "devicedb/time_model.h"

namespace warpline {

struct KernelTraits {
    std::vector<MemoryAccess> accesses; ///< Empty when they could not be followed.
    std::vector<bool> onlyReads;        ///< By parameter.
    std::optional<double> countedApart; ///< The share of its accesses that are far apart along x, where it was counted.
    bool dependsOnBlock = false;        ///< Its threads cooperate, or it uses its block's number on its own.
    bool sizesSharedMemory = false;     ///< It declares shared arrays of its own.
    bool lacksBoundsCheck = false;      ///< Its accesses could be followed, and it never compares its index.
};

/// Nothing when the kernel is not defined in `source`.
std::optional<KernelTraits> scanKernel(std::string_view source, std::string_view name);

/// Which parameters of a demangled C++ name point to const.
std::vector<bool> constParameters(std::string_view demangled);

} // namespace warpline
