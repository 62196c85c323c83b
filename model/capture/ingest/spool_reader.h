// Reads the committed records of one spool file, while its process may still be writing.
#pragma once

#include "collectors/wire/spool_layout.h"
#include "model/core/files.h"

#include <span>
#include <vector>

namespace warpline {

class SpoolReader {
public:
    /// How far a chunk has been read. Stored as these bytes, so that a recovery goes on from there.
    struct Cursor {
        std::uint64_t index;
        std::uint64_t consumed;
        std::uint64_t committed; ///< 0 until the chunk's header has been seen.
        std::uint64_t sealed;
        wire::ChunkHeader header;
    };
    struct Position {
        std::uint64_t nextChunk = 0;
        std::vector<Cursor> cursors;
    };
    struct Piece {
        wire::ChunkHeader header;
        std::span<const std::byte> records; ///< Valid until the next read.
        std::uint64_t seed;                 ///< For the first record's checksum.
    };

    SpoolReader(const Path& path, Position position);

    [[nodiscard]] bool isValid() const { return isValid_; }
    [[nodiscard]] const wire::SpoolHeader& header() const { return header_; }
    [[nodiscard]] const Position& position() const { return position_; }

    [[nodiscard]] bool writerIsAlive() const;

    /// Fixes what the following reads give. Whatever a record in it refers to is in it too, on an earlier channel.
    void takeSnapshot();

    /// The snapshot's next unread records, channel by channel, and in the order written within a thread.
    std::optional<Piece> read();

    /// Chunks whose header made no sense, since the last call.
    std::int64_t takeDamagedCount() { return std::exchange(damaged_, 0); }

    /// Forgets the chunks that are read to their end. Call it before saving position().
    void retireChunks(bool writerIsGone);

    /// Gives the retired chunks' space back, once what they held is committed elsewhere. Returns how many.
    std::uint64_t freeRetiredChunks();

    [[nodiscard]] std::int64_t retiredCount() const { return std::ssize(retired_); }

private:
    void refresh(Cursor& cursor, wire::Channel channel);

    Descriptor file_;
    wire::SpoolHeader header_{};
    bool isValid_ = false;
    Position position_;
    std::vector<std::uint64_t> retired_;
    std::vector<std::byte> buffer_;
    std::uint32_t readChannel_ = wire::channelCount;
    std::size_t readCursor_ = 0;
    std::int64_t damaged_ = 0;
};

} // namespace warpline
