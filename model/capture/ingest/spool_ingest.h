// Reads one spool into the recording.
#pragma once

#include "model/capture/ingest/call_details.h"
#include "model/capture/ingest/construct_batch.h"
#include "model/capture/ingest/device_work.h"
#include "model/capture/ingest/host_spans.h"
#include "model/capture/ingest/spool_reader.h"

namespace warpline {

class SampleWriter;

class SpoolIngest {
public:
    /// Goes on from where an earlier recorder saved this spool, if one did.
    SpoolIngest(Destination& destination, SampleWriter& samples, const Path& path);

    /// Reads a bounded amount. True when more is waiting.
    bool drain();

    /// Its process has ended, and all is read.
    [[nodiscard]] bool isExhausted() const { return exhausted_; }
    [[nodiscard]] bool writerIsAlive() const { return !exhausted_ && reader_.writerIsAlive(); }

    /// Accounts for what the spool will now never deliver. `endNs` is the latest that its process may have run.
    void conclude(std::optional<Nanoseconds> endNs);

    /// The position goes into the same transaction as the rows, and chunks are freed only after its commit.
    void savePosition();
    std::uint64_t freeChunks() { return reader_.freeRetiredChunks(); }

    /// Chunks that have been read, and not freed yet.
    [[nodiscard]] std::int64_t retiredCount() const { return reader_.retiredCount(); }

private:
    struct Saved;

    SpoolIngest(Destination& destination, SampleWriter& samples, const Path& path, const Saved& saved);
    static Saved load(Database& database, const Path& path);
    Origin introduce(const Saved& saved);
    bool readRecords(SpoolReader::Piece piece);
    bool dispatch(const wire::Header& header, SpoolReader::Piece& piece);

    void take(const wire::Definition& record, std::span<const std::byte> tail);
    void take(const wire::Announcement& record);
    void take(const wire::Allocation& record);
    void take(const wire::Release& record);
    void take(const wire::StackSample& record, std::span<const std::byte> tail);
    void setThread(const wire::ChunkHeader& chunk);
    void noteRank();

    Destination& destination_;
    SampleWriter& samples_;
    SpoolReader reader_;
    Origin origin_;
    CallIndex calls_;
    HostSpans spans_;
    DeviceWork work_;
    CallDetails details_;
    ConstructBatch constructs_{destination_, origin_.process};
    std::int64_t tid_ = 0;
    bool knowsWorld_ = false;
    bool inSnapshot_ = false;
    bool lastSnapshot_ = false;
    bool exhausted_ = false;
    bool changed_ = false;
};

} // namespace warpline
