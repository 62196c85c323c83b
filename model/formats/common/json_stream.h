// Walks a JSON file of any size. It only finds where values begin and end; simdjson reads what is in them.
#pragma once

#include "model/formats/common/byte_stream.h"

#include <vector>

namespace warpline::formats {

inline constexpr int deepestJson = 512;
inline constexpr std::size_t largestJsonValue = std::size_t{64} << 20U;

/// Some elements of an array, as an array of their own.
struct JsonBatch {
    std::string text;
    std::vector<std::size_t> ends; ///< Of each element. A comma follows it, and the first is at 1.
};

/// Where the JSON begins, since a program's output may stand above it. std::string_view::npos where it does not.
std::size_t startOfJson(std::string_view head);

class JsonStream {
public:
    explicit JsonStream(std::unique_ptr<ByteStream> bytes) : bytes_(std::move(bytes)) {}

    /// Passes blanks, and this character if it is next.
    bool accept(char letter);

    void skipBytes(std::size_t count);

    /// More than blanks is left.
    bool hasMore() { return peek() != '\0'; }

    /// Within an object. Nothing at its end, which is passed.
    std::optional<std::string> nextKey();

    /// The text of the next value.
    std::string value();
    void skipValue() { scan(nullptr); }

    /// Within an array. Nothing at its end, which is passed. Commas may be missing or left over.
    std::optional<JsonBatch> nextBatch();

    /// The file ended within a value, or its packing did.
    [[nodiscard]] bool isCut() const { return isCut_ || (hasEnded_ && bytes_->isBroken()); }

    /// It ended where an element or a key could have come.
    [[nodiscard]] bool hasEnded() const { return hasEnded_; }

private:
    char peek();
    bool refill();
    bool scan(std::string* copy);

    std::unique_ptr<ByteStream> bytes_;
    std::string_view rest_;
    bool isCut_ = false;
    bool hasEnded_ = false;
    bool arrayHasEnded_ = false;
};

} // namespace warpline::formats
