// Asks the kernel to sample a process and its descendants, and empties the kernel's buffers before they overflow.
#pragma once

#include "collectors/wire/spool_layout.h"
#include "model/core/files.h"
#include "model/core/result.h"
#include "model/core/subject.h"

#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace warpline {

/// Each overflow stands for `period` occurrences.
struct PerfCounter {
    std::string_view name;
    std::uint32_t type;
    std::uint64_t config;
    std::int64_t period;
};

struct PerfRecord {
    std::int64_t clockNs;
    const PerfCounter* counter;   ///< Null for the clock's samples, and for what is no sample.
    std::vector<std::byte> bytes; ///< As the kernel wrote them, but a stack ends where its copy did.
};

class PerfRings {
public:
    /// Why this process may not sample, with the remedy. Nothing when it may.
    static std::optional<std::string> obstacle();

    /// Those of the processor that can be sampled here.
    static std::vector<std::string_view> hardwareCounters();

    /// Sampling starts when `pid` calls exec.
    static Result<std::unique_ptr<PerfRings>> open(pid_t pid, Nanoseconds periodNs, wire::Control& control);

    explicit PerfRings(wire::Control& control);
    PerfRings(const PerfRings&) = delete;
    PerfRings& operator=(const PerfRings&) = delete;
    ~PerfRings();

    /// In order of time, up to a time before which no more can come. `isLast` stops the sampling, and gives all.
    std::vector<PerfRecord> take(bool isLast);

private:
    struct Ring {
        Descriptor event;
        void* memory = nullptr;
    };

    bool mapRings(std::size_t bytes);
    void unmapRings();
    void addCounters(pid_t pid, const std::vector<int>& cpus);
    void watch();
    void empty(const Ring& ring, std::vector<PerfRecord>& found);
    void keep(std::span<const std::byte> bytes, std::vector<PerfRecord>& found);
    void stop();

    wire::Control& control_;
    std::int64_t clockOffsetNs_;
    std::vector<Ring> rings_;
    std::size_t ringBytes_ = 0;
    std::vector<Descriptor> counterEvents_;
    std::map<std::uint64_t, const PerfCounter*> counters_;
    Descriptor stopSignal_;
    std::thread watcher_;

    std::mutex mutex_;
    std::vector<PerfRecord> waiting_;
    std::int64_t wholeUntilNs_ = 0;
    std::atomic<std::size_t> waitingBytes_ = 0;
};

/// The start of every sample. One of the clock goes on with the registers' kind, the registers and the stack's size.
struct PerfSampleHead {
    std::uint64_t header;
    std::uint64_t identifier;
    std::uint64_t address;
    std::int32_t pid;
    std::int32_t tid;
    std::int64_t timeNs;
};

/// The DWARF number of each register, in the order in which the kernel writes them.
inline constexpr std::array<std::size_t, 17> perfRegisters{0, 3, 2, 1, 4, 5, 6, 7, 16, 8, 9, 10, 11, 12, 13, 14, 15};
inline constexpr std::size_t perfStackOffset = sizeof(PerfSampleHead) + (8 * (perfRegisters.size() + 2));

/// Zeros where the record is too short.
template <typename Value>
Value fieldAt(std::span<const std::byte> record, std::size_t offset)
{
    Value value{};
    if (offset <= record.size() && sizeof(value) <= record.size() - offset) {
        std::memcpy(&value, record.data() + offset, sizeof(value));
    }
    return value;
}

} // namespace warpline
