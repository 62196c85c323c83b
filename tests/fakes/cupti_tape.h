// A tape holds what CUPTI told the collector during one run on a real GPU: its callbacks and its activity buffers.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tape {

enum class Type : std::uint8_t { Callback, Record, EndOfBuffer, Answer };

/// Of CUPTI's profiler, in the `id` of an entry.
enum class Answer : std::uint8_t { Crc, Metric, Counts, Reasons, Samples, Hardware };

/// A metric's value or a stall reason's samples, at one instruction.
struct Reading {
    std::uint32_t crc;
    std::uint32_t offset;
    std::uint64_t what;
    std::uint64_t value;
};

struct Reason {
    std::uint32_t index;
    std::array<char, 76> name;
};

/// Followed by `recordBytes` of an activity record, an answer, a loaded cubin or a launched kernel's name, then
/// `nameBytes` of the function's or the kernel's name.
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

struct Step {
    Entry entry;
    std::vector<std::uint8_t> record;
    std::string name;
};

/// While a tape plays. Each answer is given once.
const Step& nextAnswer(Answer kind, std::string_view name = {});
bool hasTwist(std::string_view twist);

} // namespace tape

/// The profiler's functions whose answers do not matter to a replay.
#define WARPLINE_QUIET_PROFILER_FUNCTIONS(X)                                                                           \
    X(cuptiDeviceGetChipName)                                                                                          \
    X(cuptiProfilerGetCounterAvailability)                                                                             \
    X(cuptiSassMetricsSetConfig)                                                                                       \
    X(cuptiSassMetricsEnable)                                                                                          \
    X(cuptiSassMetricsDisable)                                                                                         \
    X(cuptiProfilerHostInitialize)                                                                                     \
    X(cuptiProfilerHostConfigAddMetrics)                                                                               \
    X(cuptiProfilerHostGetConfigImageSize)                                                                             \
    X(cuptiProfilerHostGetConfigImage)                                                                                 \
    X(cuptiRangeProfilerEnable)                                                                                        \
    X(cuptiRangeProfilerDisable)                                                                                       \
    X(cuptiRangeProfilerGetCounterDataSize)                                                                            \
    X(cuptiRangeProfilerCounterDataImageInitialize)                                                                    \
    X(cuptiRangeProfilerSetConfig)                                                                                     \
    X(cuptiRangeProfilerStart)                                                                                         \
    X(cuptiRangeProfilerDecodeData)                                                                                    \
    X(cuptiPCSamplingEnable)                                                                                           \
    X(cuptiPCSamplingDisable)                                                                                          \
    X(cuptiPCSamplingSetConfigurationAttribute)                                                                        \
    X(cuptiPCSamplingStart)                                                                                            \
    X(cuptiPCSamplingStop)

/// Plays a tape to the collector that CUDA_INJECTION64_PATH names. `twist` is one of those in replayed_driver.cpp.
extern "C" int playTape(const char* path, const char* twist);
