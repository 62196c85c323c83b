// A tape holds what CUPTI told the collector during one run on a real GPU: its callbacks and its activity buffers.
#pragma once

#include <array>
#include <cstdint>

namespace tape {

enum class Type : std::uint8_t { Callback, Record, EndOfBuffer };

/// Followed by `recordBytes` of an activity record, then `nameBytes` of the function's or the kernel's name.
struct Entry {
    std::int64_t timeNs;
    std::uint32_t type;
    std::uint32_t domain;
    std::uint32_t id;
    std::uint32_t site;
    std::uint32_t correlation;
    std::int32_t status;
    std::array<std::uint64_t, 4> parameters;
    std::uint64_t allocated; ///< What the first parameter points to, after an allocation.
    std::uint32_t recordBytes;
    std::uint32_t nameBytes;
};
static_assert(sizeof(Entry) == 80);

} // namespace tape

/// Plays a tape to the collector that CUDA_INJECTION64_PATH names. `twist` is one of those in replayed_driver.cpp.
extern "C" int playTape(const char* path, const char* twist);
