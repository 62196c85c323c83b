// Follows the processes, threads and mappings that the kernel reports, and gives each sample to its own.
#pragma once

#include "model/capture/sampling/perf_rings.h"
#include "model/capture/sampling/sample_writer.h"

namespace warpline {

class PerfSampler {
public:
    PerfSampler(std::unique_ptr<PerfRings> rings, Nanoseconds periodNs) : rings_(std::move(rings)), periodNs_(periodNs)
    {}

    void drain(SampleWriter& writer, bool isLast);

private:
    struct Thread {
        std::string name;
        RowId row = 0;
    };
    struct Process {
        AddressSpace space;
        std::map<std::int32_t, Thread> threads;
        RowId row = 0; ///< Given out with the first sample, since most of a script's helpers get none.
    };

    void noteTask(std::uint32_t type, std::span<const std::byte> bytes);
    void addSample(SampleWriter& writer, const PerfRecord& record);

    std::unique_ptr<PerfRings> rings_;
    Nanoseconds periodNs_;
    std::map<std::int32_t, Process> processes_;
};

} // namespace warpline
