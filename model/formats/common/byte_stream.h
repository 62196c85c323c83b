// The content of a file from start to end, with gzip and zstd unpacked and UTF-16 turned into UTF-8.
#pragma once

#include "model/core/files.h"

#include <functional>
#include <memory>
#include <span>

namespace warpline::formats {

/// Past this size, content may be at most `mostExpansion` times its packed size. Real traces reach about 60.
inline constexpr std::int64_t freelyUnpackedBytes = std::int64_t{128} << 20U;
inline constexpr std::int64_t mostExpansion = 500;

class ByteStream {
public:
    ByteStream() = default;
    ByteStream(const ByteStream&) = delete;
    ByteStream& operator=(const ByteStream&) = delete;
    virtual ~ByteStream() = default;

    /// The next part, which lasts until the next call. Empty at the end. Throws FormatError.
    virtual std::string_view next() = 0;

    /// Packed data ended early or was damaged, and what came before has been given.
    [[nodiscard]] virtual bool isBroken() const { return false; }
    [[nodiscard]] virtual bool isPacked() const { return false; }
};

/// `onRead` gets the number of the file's bytes that have been read.
std::unique_ptr<ByteStream> openBytes(const Path& path, std::function<void(std::int64_t)> onRead = {});

/// What is not packed comes back as it is. With `isZlib` it must be one zlib stream.
std::string unpacked(std::string_view bytes, std::size_t mostBytes, bool isZlib = false);

} // namespace warpline::formats
