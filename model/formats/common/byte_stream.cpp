#include "model/formats/common/byte_stream.h"

#include "model/core/progress.h"
#include "model/core/units.h"
#include "model/formats/common/format_error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace warpline::formats {
namespace {

constexpr std::size_t partBytes = std::size_t{256} << 10U;
using Stream = std::unique_ptr<ByteStream>;

class FileBytes : public ByteStream {
public:
    FileBytes(const Path& path, std::function<void(std::int64_t)> onRead)
        : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)), onRead_(std::move(onRead))
    {}

    std::string_view next() override
    {
        throwIfCancelled();
        const ssize_t length = file_ ? read(file_.get(), part_.data(), part_.size()) : -1;
        if (length < 0) {
            throw FormatError(fmt::format("cannot be read: {}.", systemError()));
        }
        position_ += length;
        if (onRead_) {
            onRead_(position_);
        }
        return {part_.data(), static_cast<std::size_t>(length)};
    }

private:
    Descriptor file_;
    std::function<void(std::int64_t)> onRead_;
    std::string part_ = std::string(partBytes, '\0');
    std::int64_t position_ = 0;
};

/// Gives a part that has been looked at already, and then the rest if there is any.
class Resumed : public ByteStream {
public:
    Resumed(std::string_view first, Stream rest) : first_(first), rest_(std::move(rest)) {}

    std::string_view next() override { return !first_.empty() || !rest_ ? std::exchange(first_, {}) : rest_->next(); }
    [[nodiscard]] bool isBroken() const override { return rest_ && rest_->isBroken(); }
    [[nodiscard]] bool isPacked() const override { return rest_ && rest_->isPacked(); }

private:
    std::string_view first_;
    Stream rest_;
};

class Unpacker : public ByteStream {
public:
    explicit Unpacker(Stream packed) : packed_(std::move(packed)) {}

    std::string_view next() override
    {
        std::size_t filled = 0;
        while (filled < part_.size() && !hasFailed_) {
            if (input_.empty()) {
                input_ = packed_->next();
            }
            const std::size_t before = input_.size();
            const std::size_t made = step(std::span(part_).subspan(filled));
            filled += made;
            bytesIn_ += static_cast<std::int64_t>(before - input_.size());
            if (made == 0 && before == input_.size()) {
                break;
            }
        }
        bytesOut_ += static_cast<std::int64_t>(filled);
        if (bytesOut_ > freelyUnpackedBytes && bytesOut_ / mostExpansion > bytesIn_) {
            throw FormatError(fmt::format("unpacks to more than {} times its size, which is past the limit. If it is a "
                                          "real trace, unpack it first.",
                                          mostExpansion));
        }
        return {part_.data(), filled};
    }
    [[nodiscard]] bool isBroken() const override { return !isBetweenFrames_; }
    [[nodiscard]] bool isPacked() const override { return true; }

protected:
    /// Takes from `input_`, and returns how much it wrote.
    virtual std::size_t step(std::span<char> output) = 0;

    std::string_view input_;
    bool isBetweenFrames_ = false;
    bool hasFailed_ = false;

private:
    Stream packed_;
    std::string part_ = std::string(partBytes, '\0');
    std::int64_t bytesIn_ = 0;
    std::int64_t bytesOut_ = 0;
};

class Gzip : public Unpacker {
public:
    explicit Gzip(Stream packed) : Unpacker(std::move(packed))
    {
        constexpr int gzipOrZlib = 32;
        hasFailed_ = inflateInit2(&state_, MAX_WBITS + gzipOrZlib) != Z_OK;
    }
    ~Gzip() override { inflateEnd(&state_); }

private:
    std::size_t step(std::span<char> output) override
    {
        if (isBetweenFrames_ && !input_.starts_with('\x1f')) {
            return 0; // Padding may follow the last member.
        }
        state_.next_in = reinterpret_cast<const Bytef*>(input_.data());
        state_.avail_in = static_cast<uInt>(std::min(input_.size(), partBytes));
        state_.next_out = reinterpret_cast<Bytef*>(output.data());
        state_.avail_out = static_cast<uInt>(output.size());
        const uInt offered = state_.avail_in;
        const int result = inflate(&state_, Z_NO_FLUSH);
        input_.remove_prefix(offered - state_.avail_in);
        isBetweenFrames_ = result == Z_STREAM_END;
        hasFailed_ = isBetweenFrames_ ? inflateReset(&state_) != Z_OK : result != Z_OK && result != Z_BUF_ERROR;
        return output.size() - state_.avail_out;
    }

    z_stream state_{};
};

class Zstd : public Unpacker {
public:
    using Unpacker::Unpacker;

private:
    std::size_t step(std::span<char> output) override
    {
        if (isBetweenFrames_ && input_.empty()) {
            return 0;
        }
        ZSTD_inBuffer in{input_.data(), input_.size(), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const std::size_t result = ZSTD_decompressStream(state_.get(), &out, &in);
        input_.remove_prefix(in.pos);
        isBetweenFrames_ = result == 0;
        hasFailed_ = ZSTD_isError(result) != 0;
        return out.pos;
    }

    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class FromUtf16 : public ByteStream {
public:
    FromUtf16(Stream wide, const char* encoding) : wide_(std::move(wide)), converter_(iconv_open("UTF-8", encoding))
    {
        if (converter_ == reinterpret_cast<iconv_t>(-1)) {
            throw FormatError("is in UTF-16, which this system cannot convert. Save it as UTF-8.");
        }
    }
    ~FromUtf16() override { iconv_close(converter_); }

    std::string_view next() override
    {
        rest_ += wide_->next();
        part_.resize(2 * rest_.size());
        char* in = rest_.data();
        char* out = part_.data();
        std::size_t inLeft = rest_.size();
        std::size_t outLeft = part_.size();
        if (iconv(converter_, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1) && errno == EILSEQ) {
            throw FormatError("begins as UTF-16 text, and goes on as something else.");
        }
        rest_.erase(0, rest_.size() - inLeft);
        return std::string_view(part_).substr(0, part_.size() - outLeft);
    }
    [[nodiscard]] bool isBroken() const override { return wide_->isBroken(); }

private:
    Stream wide_;
    iconv_t converter_;
    std::string rest_;
    std::string part_;
};

Stream unpacking(Stream stream)
{
    const std::string_view first = stream->next();
    stream = std::make_unique<Resumed>(first, std::move(stream));
    if (first.starts_with("\x1f\x8b")) {
        return std::make_unique<Gzip>(std::move(stream));
    }
    // The second is a frame to skip, with which pzstd begins.
    if (first.starts_with("\x28\xb5\x2f\xfd") || first.starts_with("\x50\x2a\x4d\x18")) {
        return std::make_unique<Zstd>(std::move(stream));
    }
    return stream;
}

} // namespace

std::unique_ptr<ByteStream> openBytes(const Path& path, std::function<void(std::int64_t)> onRead)
{
    Stream stream = unpacking(std::make_unique<FileBytes>(path, std::move(onRead)));
    std::string_view first = stream->next();
    const auto isZero = [first](std::size_t index) { return first[index] == '\0'; };
    const bool alternates = first.size() >= 6 && isZero(0) != isZero(1) && isZero(0) == isZero(2) &&
                            isZero(1) == isZero(3) && isZero(0) == isZero(4) && isZero(1) == isZero(5);
    const bool hasWideMark = first.starts_with("\xff\xfe") || first.starts_with("\xfe\xff");
    const bool isBigEndian = first.starts_with('\xfe') || first.starts_with('\0');
    first.remove_prefix(first.starts_with("\xef\xbb\xbf") ? 3 : hasWideMark ? 2 : 0);
    stream = std::make_unique<Resumed>(first, std::move(stream));
    if (hasWideMark || alternates) {
        return std::make_unique<FromUtf16>(std::move(stream), isBigEndian ? "UTF-16BE" : "UTF-16LE");
    }
    return stream;
}

std::string unpacked(std::string_view bytes, std::size_t mostBytes, bool isZlib)
{
    Stream stream = std::make_unique<Resumed>(bytes, nullptr);
    stream = isZlib ? std::make_unique<Gzip>(std::move(stream)) : unpacking(std::move(stream));
    std::string whole;
    for (std::string_view part = stream->next(); !part.empty(); part = stream->next()) {
        if (whole.size() + part.size() > mostBytes) {
            throw FormatError(fmt::format("has a part that unpacks to more than the limit of {}.",
                                          formatBytes(static_cast<std::int64_t>(mostBytes))));
        }
        whole += part;
    }
    if (stream->isBroken()) {
        throw FormatError("has a packed part that is damaged. Copy it again.");
    }
    return whole;
}

} // namespace warpline::formats
