#include "model/capture/ingest/spool_ingest.h"

#include "model/capture/counters/kernel_counts.h"
#include "model/capture/sampling/sample_writer.h"
#include "model/capture/verdict.h"

#include <fmt/core.h>

namespace warpline {
namespace {

constexpr int piecesPerDrain = 64;
constexpr std::size_t deviceEventsPerFlush = 8192;

template <std::size_t size>
std::string textOf(const std::array<char, size>& field)
{
    return {field.data(), strnlen(field.data(), size)};
}

template <typename Record>
bool hasSaneTimes(const Record& record)
{
    if constexpr (requires { record.work; }) {
        const wire::Work& work = record.work;
        return std::ranges::all_of(std::array{work.queuedNs, work.submittedNs, work.startNs, work.endNs},
                                   Destination::isSane);
    } else if constexpr (requires { record.postedNs; }) {
        return Destination::isSane(record.timeNs) && Destination::isSane(record.postedNs);
    } else if constexpr (requires { record.timeNs; }) {
        return Destination::isSane(record.timeNs);
    } else {
        return true;
    }
}

/// Takes one record off `piece` and gives it to `use`, with its tail if `use` wants it. False when it is damaged.
template <typename Record, typename Use>
bool consume(const wire::Header& header, SpoolReader::Piece& piece, const Use& use)
{
    std::span<const std::byte>& records = piece.records;
    const std::size_t bytes = sizeof(Record) + wire::padded(header.tailBytes);
    if (header.tailBytes > wire::maxTailBytes || bytes > records.size() ||
        header.checksum != wire::checksumOfRecord(records.first(bytes), piece.seed)) {
        return false;
    }
    Record record;
    std::memcpy(&record, records.data(), sizeof(Record));
    if (!hasSaneTimes(record)) {
        return false;
    }
    if constexpr (std::is_invocable_v<Use, const Record&>) {
        use(record);
    } else {
        use(record, records.subspan(sizeof(Record), header.tailBytes));
    }
    records = records.subspan(bytes);
    piece.seed += bytes;
    return true;
}

} // namespace

struct SpoolIngest::Saved {
    Origin origin;
    SpoolReader::Position position;
    HostSpans::Unpaired unpaired;
};

SpoolIngest::Saved SpoolIngest::load(Database& database, const Path& path)
{
    const std::string file = path.filename();
    database.run("INSERT OR IGNORE INTO capture_spool(file) VALUES(?)", file);
    Query row = database.query("SELECT id, process, buffer_base, next_chunk, cursors, open_spans, early_ends FROM "
                               "capture_spool WHERE file = ?",
                               file);
    row.next();
    return {{row.integer(0), row.integer(1), row.integerOrUnknown(2)},
            {static_cast<std::uint64_t>(row.integer(3)), row.array<SpoolReader::Cursor>(4)},
            {row.array<HostSpans::Open>(5), row.array<wire::SpanEnd>(6)}};
}

SpoolIngest::SpoolIngest(Destination& destination, SampleWriter& samples, const Path& path)
    : SpoolIngest(destination, samples, path, load(destination.database, path))
{}

SpoolIngest::SpoolIngest(Destination& destination, SampleWriter& samples, const Path& path, const Saved& saved)
    : destination_(destination), samples_(samples), reader_(path, saved.position), origin_(introduce(saved)),
      calls_(destination.database, origin_.spool), spans_(destination, origin_.process, calls_, saved.unpaired),
      work_(destination, origin_, calls_), details_(destination, calls_), exhausted_(!reader_.isValid())
{}

Origin SpoolIngest::introduce(const Saved& saved)
{
    Origin origin = saved.origin;
    if (origin.process == 0 && reader_.isValid()) {
        const wire::SpoolHeader& header = reader_.header();
        origin.process =
            destination_.catalogue.process({.host = textOf(header.host),
                                            .pid = header.pid,
                                            .startTicks = static_cast<std::int64_t>(header.processStartTicks),
                                            .rank = header.rank >= 0 ? header.rank : unknown,
                                            .command = textOf(header.command)});
        destination_.database.run("UPDATE capture_spool SET process = ?, collector = ? WHERE id = ?", origin.process,
                                  textOf(header.collector), origin.spool);
    }
    return origin;
}

bool SpoolIngest::drain()
{
    if (exhausted_) {
        return false;
    }
    if (!std::exchange(inSnapshot_, true)) {
        lastSnapshot_ = !reader_.writerIsAlive();
        reader_.takeSnapshot();
        noteRank();
    }
    std::int64_t damaged = 0;
    for (int count = 0; count < piecesPerDrain && inSnapshot_; ++count) {
        const auto piece = reader_.read();
        inSnapshot_ = piece.has_value();
        if (!piece) {
            break;
        }
        changed_ = true;
        setThread(piece->header);
        damaged += readRecords(*piece) ? 0 : 1;
        spans_.flush();
        if (work_.pendingCount() >= deviceEventsPerFlush) {
            work_.flush();
        }
    }
    work_.flush();
    details_.flush();
    destination_.catalogue.addLoss(damagedLoss, damaged + reader_.takeDamagedCount());
    exhausted_ = lastSnapshot_ && !inSnapshot_;
    return inSnapshot_;
}

void SpoolIngest::setThread(const wire::ChunkHeader& chunk)
{
    tid_ = chunk.tid;
    if (chunk.channel == static_cast<std::uint32_t>(wire::Channel::Host)) {
        spans_.setThread(chunk);
    } else if (chunk.channel == static_cast<std::uint32_t>(wire::Channel::Device) && knowsWorld_) {
        details_.setThread(destination_.catalogue.thread(origin_.process, chunk.tid, textOf(chunk.threadName)));
    }
}

/// MPI knows better than the launcher's variables.
void SpoolIngest::noteRank()
{
    const wire::SpoolHeader& header = reader_.header();
    if (header.worldSize > 0 && !std::exchange(knowsWorld_, true)) {
        destination_.database.run("UPDATE process SET rank = ? WHERE id = ?", header.rank, origin_.process);
    }
}

bool SpoolIngest::readRecords(SpoolReader::Piece piece)
{
    while (piece.records.size() >= sizeof(wire::Header)) {
        wire::Header header;
        std::memcpy(&header, piece.records.data(), sizeof(header));
        if (!dispatch(header, piece)) {
            return false;
        }
    }
    return piece.records.empty();
}

bool SpoolIngest::dispatch(const wire::Header& header, SpoolReader::Piece& piece)
{
    using Tail = std::span<const std::byte>;
    const auto here = [this](const auto& record) { take(record); };
    const auto toDevice = [this](const auto& record) { work_.add(record); };
    switch (header.type) {
    case wire::Type::Definition:
        return consume<wire::Definition>(header, piece,
                                         [this](const wire::Definition& record, Tail tail) { take(record, tail); });
    case wire::Type::Announcement:
        return consume<wire::Announcement>(header, piece, here);
    case wire::Type::SpanBegin:
        return consume<wire::SpanBegin>(header, piece, [this](const wire::SpanBegin& record) { spans_.begin(record); });
    case wire::Type::SpanEnd:
        return consume<wire::SpanEnd>(header, piece, [this](const wire::SpanEnd& record) { spans_.end(record); });
    case wire::Type::Allocation:
        return consume<wire::Allocation>(header, piece, here);
    case wire::Type::Release:
        return consume<wire::Release>(header, piece, here);
    case wire::Type::Launch:
        return consume<wire::Launch>(header, piece,
                                     [this](const wire::Launch& record, Tail tail) { work_.add(record, tail); });
    case wire::Type::CountedLaunch:
        return consume<wire::CountedLaunch>(
            header, piece, [this](const wire::CountedLaunch& record, Tail tail) { work_.add(record, tail); });
    case wire::Type::MeasuredLaunch:
        return consume<wire::MeasuredLaunch>(
            header, piece, [this](const wire::MeasuredLaunch& record, Tail tail) { work_.add(record, tail); });
    case wire::Type::UncountedKernel:
        return consume<wire::UncountedKernel>(
            header, piece, [this](const wire::UncountedKernel& record) { storeObstacle(destination_, record); });
    case wire::Type::Transfer:
        return consume<wire::Transfer>(header, piece, toDevice);
    case wire::Type::Operation:
        return consume<wire::Operation>(header, piece, toDevice);
    case wire::Type::CopyNote:
        return consume<wire::CopyNote>(header, piece, toDevice);
    case wire::Type::FailedLaunch:
        return consume<wire::FailedLaunch>(header, piece, toDevice);
    case wire::Type::MessageEnd:
        return consume<wire::MessageEnd>(header, piece,
                                         [this](const wire::MessageEnd& record) { details_.add(record); });
    case wire::Type::Collective:
        return consume<wire::Collective>(header, piece,
                                         [this](const wire::Collective& record) { details_.add(record); });
    case wire::Type::CallFields:
        return consume<wire::CallFields>(
            header, piece, [this](const wire::CallFields& record, Tail tail) { details_.add(record, tail); });
    case wire::Type::Construct:
        return consume<wire::Construct>(header, piece,
                                        [this](const wire::Construct& record) { constructs_.add(record); });
    case wire::Type::StackSample:
        return consume<wire::StackSample>(header, piece,
                                          [this](const wire::StackSample& record, Tail tail) { take(record, tail); });
    }
    return false;
}

void SpoolIngest::take(const wire::Definition& record, std::span<const std::byte> tail)
{
    destination_.resolver.store().add(record, tail);
}

void SpoolIngest::take(const wire::StackSample& record, std::span<const std::byte> tail)
{
    samples_.add(origin_.process, tid_, record, tail);
}

void SpoolIngest::take(const wire::Announcement& record)
{
    DefinitionResolver& resolver = destination_.resolver;
    switch (record.topic) {
    case wire::Topic::Device:
        resolver.device(record.id);
        break;
    case wire::Topic::Context:
        resolver.context(record.id, origin_.process);
        break;
    case wire::Topic::Stream:
        resolver.stream(record.id, origin_.process);
        break;
    case wire::Topic::Program:
        resolver.build(record.id, origin_.process, destination_.control.originNs);
        break;
    case wire::Topic::Warning:
        destination_.catalogue.addWarning(resolver.store().content(record.id));
        break;
    }
}

// One thread may release what another allocated, and be read first, so either record may make the row.

void SpoolIngest::take(const wire::Allocation& record)
{
    if (destination_.isProfile) {
        return;
    }
    Database& database = destination_.database;
    DefinitionResolver& resolver = destination_.resolver;
    database.run("INSERT OR REPLACE INTO buffer VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, (SELECT released_ns FROM buffer "
                 "WHERE id = ?1), ?8, ?9)",
                 origin_.bufferRow(database, record.buffer), origin_.process, nameOf(record.memory),
                 orNull(static_cast<std::int64_t>(record.bytes)), resolver.device(record.device),
                 orNull(origin_.bufferRow(database, record.parent)), destination_.sinceOrigin(record.timeNs),
                 orNull(resolver.name(record.callName)), orNull(resolver.stack(record.stack)));
}

void SpoolIngest::take(const wire::Release& record)
{
    if (destination_.isProfile) {
        return;
    }
    destination_.database.run(
        "INSERT INTO buffer(id, process, released_ns) VALUES(?1, ?2, ?3) ON CONFLICT DO UPDATE SET released_ns = ?3",
        origin_.bufferRow(destination_.database, record.buffer), origin_.process,
        destination_.sinceOrigin(record.timeNs));
}

void SpoolIngest::conclude(std::optional<Nanoseconds> endNs)
{
    Database& database = destination_.database;
    constructs_.flush();
    const wire::SpoolHeader& header = reader_.header();
    if (reader_.isValid() && header.worldSize > 0) {
        const auto open = spans_.unpaired().open;
        database.run("INSERT OR REPLACE INTO rank_end VALUES(?, ?, ?, ?)", origin_.process,
                     std::int64_t{header.worldSize}, std::int64_t{header.finalised},
                     open.empty() ? unknown : open.front().name);
    }
    const auto lastEventNs = database.integer(
        "SELECT max(end_ns) FROM lane CROSS JOIN block ON parent IS NULL AND block.lane = lane.id WHERE process = ?",
        origin_.process);
    spans_.abandonOpenSpans(endNs.value_or(lastEventNs.value_or(0)));

    if (!reader_.isValid()) {
        destination_.catalogue.addLoss(damagedLoss, 1);
    } else if (!exhausted_) {
        markIncomplete(destination_.catalogue,
                       fmt::format("Process {} was still running when the recording ended.", header.pid));
    } else if (header.mayHoldEvents != 0) {
        markIncomplete(destination_.catalogue, fmt::format("Process {} ended without running its exit handlers, so "
                                                           "CUDA activity of its last 100 ms may be missing.",
                                                           header.pid));
    }
    if (reader_.isValid() && header.submittedCommands > header.settledCommands) {
        destination_.catalogue.addLoss(unfinishedLoss,
                                       static_cast<std::int64_t>(header.submittedCommands - header.settledCommands));
    }
    database.run("UPDATE capture_spool SET concluded = 1 WHERE id = ?", origin_.spool);
    reader_.retireChunks(true);
}

void SpoolIngest::savePosition()
{
    constructs_.flush();
    reader_.retireChunks(false);
    if (std::exchange(changed_, false)) {
        const auto unpaired = spans_.unpaired();
        destination_.database.run(
            "UPDATE capture_spool SET next_chunk = ?, cursors = ?, open_spans = ?, early_ends = ? WHERE id = ?",
            static_cast<std::int64_t>(reader_.position().nextChunk), blobOf(reader_.position().cursors),
            blobOf(unpaired.open), blobOf(unpaired.earlyEnds), origin_.spool);
    }
}

} // namespace warpline
