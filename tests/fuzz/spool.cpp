#include "collectors/runtime/spool.h"
#include "collectors/wire/instructions.h"
#include "model/capture/ingest/ingestor.h"
#include "model/formats/common/scratch_file.h"
#include "tests/fuzz/readers.h"

#include <fstream>
#include <unistd.h>

namespace warpline::fuzz {
namespace {

struct Kind {
    std::size_t fixedBytes = sizeof(wire::Header);
    wire::Channel channel = wire::Channel::Host;
};

template <typename... Records>
Kind kindAmong(wire::Type type)
{
    Kind kind;
    ((kind = Records::type == type ? Kind{sizeof(Records), collect::channelOf<Records>()} : kind), ...);
    return kind;
}

Kind kindOf(wire::Type type)
{
    using namespace wire;
    return kindAmong<Definition, Announcement, SpanBegin, SpanEnd, Allocation, Release, Launch, Transfer, Operation,
                     CopyNote, FailedLaunch, MessageEnd, Collective, CallFields, Construct, StackSample, CountedLaunch,
                     UncountedKernel, MeasuredLaunch>(type);
}

/// A chunk for each channel. A record goes into a wrong one where its checksum begins with 1 or 2.
void writeSpool(const Path& path, std::string_view records)
{
    std::array<std::string, wire::channelCount> chunks;
    chunks.fill(std::string(sizeof(wire::ChunkHeader), '\0'));
    for (wire::Header header{}; records.size() >= sizeof(header);) {
        std::memcpy(&header, records.data(), sizeof(header));
        const Kind kind = kindOf(header.type);
        std::string record(
            records.substr(0, kind.fixedBytes + wire::padded(std::min(header.tailBytes, wire::maxTailBytes))));
        records.remove_prefix(record.size());
        const std::uint32_t channel =
            (static_cast<std::uint32_t>(kind.channel) + (header.checksum[0] < 3 ? header.checksum[0] : 0)) %
            wire::channelCount;
        const std::uint64_t seed = wire::ChunkHeader{.channel = channel, .tid = 7}.seed() + chunks.at(channel).size();
        header.checksum = wire::checksumOfRecord(std::as_bytes(std::span(record)), seed);
        std::memcpy(record.data(), &header, sizeof(header));
        chunks.at(channel) += record;
    }
    wire::SpoolHeader header{
        .magic = wire::magic, .pid = INT32_MAX, .collector = {"opencl"}, .chunkCount = chunks.size(), .worldSize = 2};
    header.checksum = header.rightChecksum();
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(&header), sizeof(header));
    for (std::uint32_t channel = 0; std::string & chunk : chunks) {
        const wire::ChunkHeader start{wire::commitWord(chunk.size() & wire::lengthBits), channel, 7};
        std::memcpy(chunk.data(), &start, sizeof(start));
        file.seekp(wire::chunkOffset(channel++)) << chunk;
    }
}

} // namespace

void spool(std::string_view records)
{
    const Path output = formats::ScratchFile::temporaryStem() += std::to_string(getpid());
    auto folder = RunFolder::create(output, {.force = true});
    writeSpool(folder->path() / "1.spool", records);
    Ingestor(*folder, folder->databasePath()).finish(std::nullopt);
    // Whatever was in the spool, the recording opens and answers.
    analyse(*Recording::open(folder->databasePath()));
    folder->remove();
}

} // namespace warpline::fuzz
