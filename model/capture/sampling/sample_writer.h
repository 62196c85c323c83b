// Turns samples, from the kernel or from a timer in the target, into events with call stacks.
#pragma once

#include "model/capture/ingest/destination.h"
#include "model/capture/sampling/address_space.h"

namespace warpline {

class SampleWriter {
public:
    explicit SampleWriter(Destination& destination) : destination_(destination) {}

    [[nodiscard]] Destination& destination() const { return destination_; }

    /// `identity` tells files apart that had the same path at different times.
    Mapping mappingOf(std::uint64_t start, std::uint64_t end, std::uint64_t fileOffset, const std::string& path,
                      std::uint64_t identity);

    struct Tick {
        RowId process;
        RowId thread;
        std::int64_t clockNs;
        Nanoseconds cpuNs;
    };
    void add(const Tick& tick, const AddressSpace& space, const ThreadState& state);
    void add(RowId process, std::int64_t tid, const wire::StackSample& record, std::span<const std::byte> stack);

    /// A counter has overflowed at this instruction. `counter` must outlive the writer.
    void count(std::string_view counter, RowId thread, const wire::Frame& frame, std::int64_t value);

    void flush();

private:
    struct Thread {
        RowId lane;
        Nanoseconds endNs = 0;
        Unwound latest;
    };

    Destination& destination_;
    std::map<std::pair<std::string, std::uint64_t>, std::unique_ptr<CodeModule>> modules_;
    BoundedCache<wire::Id, std::shared_ptr<const AddressSpace>> spaces_;
    BoundedCache<RowId, std::shared_ptr<Thread>> threads_;
    std::vector<SampleEvent> pending_;
    std::map<std::tuple<std::string_view, RowId, RowId>, std::int64_t> counts_;
};

} // namespace warpline
