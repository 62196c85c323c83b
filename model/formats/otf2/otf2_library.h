// What reading and writing OTF2 share: the library's errors, and the attributes that carry what OTF2 has no field for.
#pragma once

#include <array>
#include <otf2/otf2.h>
#include <string_view>

namespace warpline::formats {

/// The library would print its errors. After this, checkOtf2() tells the first in a FormatError.
void catchOtf2Errors();
void checkOtf2(OTF2_ErrorCode code, std::string_view failure);

inline constexpr std::string_view ownPrefix = "warpline::";

/// Of an Enter event. All are 64-bit integers, and their names have the prefix.
enum OwnAttribute : std::uint8_t {
    OwnRole,
    OwnLink,
    OwnAmount,
    OwnKind,
    OwnMemory,
    OwnToDevice,
    OwnLacksDuration,
    OwnRegisters,
    OwnShared,
    OwnBlock,
    OwnItems = OwnBlock + 3,
    OwnInstrumented = OwnItems + 3
};
inline constexpr std::array<std::string_view, OwnInstrumented + 1> ownAttributes{
    "role",      "correlation",  "amount",  "kind",    "host_memory", "to_device", "unknown_duration",
    "registers", "shared_bytes", "block_x", "block_y", "block_z",     "items_x",   "items_y",
    "items_z",   "instrumented"};

} // namespace warpline::formats
