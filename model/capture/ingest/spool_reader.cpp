#include "model/capture/ingest/spool_reader.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// The file is read and not mapped, so that the recorder's memory stays flat and a damaged file cannot crash it.

namespace warpline {
namespace {

/// The kernel may copy the length a byte at a time while the writer stores it. Lengths only grow, so where two reads
/// agree the value was really there; a writer that never pauses seals its chunk within a millisecond.
std::uint32_t committedLength(int file, off_t chunk)
{
    std::uint32_t length = 0;
    for (std::uint32_t before = ~length; length != before;) {
        before = length;
        if (pread(file, &length, sizeof(length), chunk) != sizeof(length)) {
            return 0;
        }
    }
    return length;
}

} // namespace

SpoolReader::SpoolReader(const Path& path, Position position)
    : file_(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW)), position_(std::move(position))
{
    if (pread(file_.get(), &header_, sizeof(header_), 0) != sizeof(header_)) {
        header_ = {};
    }
    isValid_ = header_.magic == wire::magic && header_.checksum == header_.rightChecksum();
}

bool SpoolReader::writerIsAlive() const
{
    if (flock(file_.get(), LOCK_EX | LOCK_NB) == 0) {
        flock(file_.get(), LOCK_UN);
        return false;
    }
    // Where the file system has no locks, the process id has to do.
    return errno == EWOULDBLOCK || access(("/proc/" + std::to_string(header_.pid) + "/exe").c_str(), F_OK) == 0;
}

void SpoolReader::refresh(Cursor& cursor, wire::Channel channel)
{
    const auto wanted = static_cast<std::uint32_t>(channel);
    if (cursor.sealed != 0 || (cursor.committed != 0 && cursor.header.channel != wanted)) {
        return;
    }
    const off_t offset = wire::chunkOffset(cursor.index);
    const std::uint32_t length = committedLength(file_.get(), offset);
    wire::ChunkHeader header{};
    if (length == 0 || pread(file_.get(), &header, sizeof(header), offset) != sizeof(header)) {
        return;
    }
    const std::uint32_t committed = length & wire::lengthBits;
    if (length != wire::commitWord(length & (wire::lengthBits | wire::sealedBit)) ||
        header.channel >= wire::channelCount || committed > wire::chunkBytes || committed < cursor.consumed) {
        cursor.committed = cursor.consumed;
        cursor.sealed = 1;
        ++damaged_;
    } else if (header.channel == wanted) {
        cursor.header = header;
        cursor.committed = committed;
        cursor.sealed = (length & wire::sealedBit) != 0 ? 1 : 0;
    }
}

void SpoolReader::takeSnapshot()
{
    // Last channel first: what a record refers to was committed before it, and so is in a snapshot taken after it.
    for (const auto channel : {wire::Channel::Device, wire::Channel::Host, wire::Channel::Definitions}) {
        struct stat status{};
        constexpr std::size_t fixed = offsetof(wire::SpoolHeader, chunkCount);
        if (pread(file_.get(), reinterpret_cast<char*>(&header_) + fixed, sizeof(header_) - fixed, fixed) !=
                sizeof(header_) - fixed ||
            fstat(file_.get(), &status) != 0) {
            break;
        }
        while (position_.nextChunk < header_.chunkCount && wire::chunkOffset(position_.nextChunk) < status.st_size) {
            position_.cursors.push_back({.index = position_.nextChunk++, .consumed = sizeof(wire::ChunkHeader)});
        }
        for (Cursor& cursor : position_.cursors) {
            refresh(cursor, channel);
        }
    }
    readChannel_ = 0;
    readCursor_ = 0;
}

std::optional<SpoolReader::Piece> SpoolReader::read()
{
    for (; readChannel_ < wire::channelCount; ++readChannel_, readCursor_ = 0) {
        for (; readCursor_ < position_.cursors.size(); ++readCursor_) {
            Cursor& cursor = position_.cursors[readCursor_];
            if (cursor.header.channel != readChannel_ || cursor.consumed >= cursor.committed) {
                continue;
            }
            buffer_.resize(cursor.committed - cursor.consumed);
            const off_t offset = wire::chunkOffset(cursor.index) + static_cast<off_t>(cursor.consumed);
            const std::uint64_t place = std::exchange(cursor.consumed, cursor.committed);
            if (pread(file_.get(), buffer_.data(), buffer_.size(), offset) == static_cast<ssize_t>(buffer_.size())) {
                return Piece{cursor.header, buffer_, cursor.header.seed() + place};
            }
            ++damaged_;
        }
    }
    return std::nullopt;
}

void SpoolReader::retireChunks(bool writerIsGone)
{
    std::erase_if(position_.cursors, [&](const Cursor& cursor) {
        const bool done =
            (cursor.sealed != 0 || writerIsGone) && cursor.committed != 0 && cursor.consumed >= cursor.committed;
        if (done) {
            retired_.push_back(cursor.index);
        }
        return done;
    });
    readCursor_ = 0;
}

std::uint64_t SpoolReader::freeRetiredChunks()
{
    std::ranges::sort(retired_);
    for (auto first = retired_.begin(); first != retired_.end();) {
        const auto gap = std::adjacent_find(first, retired_.end(), [](auto one, auto next) { return next != one + 1; });
        const auto end = gap == retired_.end() ? gap : gap + 1;
        fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, wire::chunkOffset(*first),
                  (end - first) * static_cast<off_t>(wire::chunkBytes));
        first = end;
    }
    return std::exchange(retired_, {}).size();
}

} // namespace warpline
