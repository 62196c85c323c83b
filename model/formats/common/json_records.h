// Picks named fields out of the objects of a JSON array. Numbers stay text, so that none passes through a double.
#pragma once

#include "model/formats/common/json_stream.h"
#include "model/formats/common/staged_event.h"

namespace warpline::formats {

class JsonRecord {
public:
    explicit JsonRecord(std::size_t fields) : values(fields) {}

    /// By the place of its path in the list. A string has no quotes, an array is its JSON, and the rest is empty.
    [[nodiscard]] std::string_view text(std::size_t field) const { return values[field]; }
    [[nodiscard]] bool has(std::size_t field) const { return values[field].data() != nullptr; }

    /// Also from a string. Unknown for anything else.
    [[nodiscard]] std::int64_t number(std::size_t field, int exponent = 0) const;

    /// Of an array of up to three numbers.
    [[nodiscard]] std::array<std::int64_t, 3> sides(std::size_t field) const;

    std::vector<std::string_view> values;
};

/// Such as "args.stream". Alternatives for one field are joined by '|'.
using JsonPaths = std::span<const std::string_view>;
using JsonUse = std::function<void(const JsonRecord&)>;

/// The stream must be within an array. Returns how many elements were no objects, or malformed.
std::int64_t forEachRecord(JsonStream& stream, JsonPaths paths, const JsonUse& use);

/// The same for the stream's next value, which may be an array, one object or neither.
std::int64_t forEachRecordOfValue(JsonStream& stream, JsonPaths paths, const JsonUse& use);

/// Of an array's JSON.
std::vector<std::string> stringsIn(std::string_view array);

} // namespace warpline::formats
