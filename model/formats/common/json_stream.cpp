#include "model/formats/common/json_stream.h"

#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/formats/common/format_error.h"

#include <array>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

constexpr std::size_t batchBytes = std::size_t{1} << 20U;
constexpr std::size_t parserPadding = 64;

constexpr bool isBlank(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t' || letter == '\0';
}

constexpr auto structural = [] {
    std::array<bool, 256> table{};
    for (const char letter : std::string_view("{}[]\\")) {
        table.at(static_cast<unsigned char>(letter)) = true;
    }
    return table;
}();

/// Finds the end of one value, which may come in several parts.
class ValueScanner {
public:
    explicit ValueScanner(char first) : isContainer_(first == '{' || first == '['), isString_(first == '"') {}

    /// How much of the part belongs to the value, if it ends there.
    std::optional<std::size_t> feed(std::string_view part) { return isContainer_ ? container(part) : scalar(part); }

private:
    /// Quotes are too many to branch on, so they are only counted.
    std::optional<std::size_t> container(std::string_view part)
    {
        unsigned quotes = quotes_;
        for (std::size_t at = std::exchange(isEscaped_, false) ? 1 : 0; at < part.size(); ++at) {
            const char letter = part[at];
            quotes += letter == '"' ? 1 : 0;
            if (!structural[static_cast<unsigned char>(letter)]) [[likely]] {
                continue;
            }
            if (letter == '\\') {
                isEscaped_ = ++at == part.size();
            } else if (quotes % 2 == 0) {
                depth_ += letter == '{' || letter == '[' ? 1 : -1;
                if (depth_ == 0) {
                    return at + 1;
                }
                if (depth_ > deepestJson) {
                    throw FormatError(fmt::format("nests deeper than the limit of {} levels.", deepestJson));
                }
            }
        }
        quotes_ = quotes;
        return std::nullopt;
    }

    std::optional<std::size_t> scalar(std::string_view part)
    {
        for (std::size_t at = 0; at < part.size(); ++at) {
            const char letter = part[at];
            if (isString_ && !isEscaped_ && letter == '"' && ++quotes_ == 2) {
                return at + 1;
            }
            if (!isString_ && quotes_++ > 0 &&
                (isBlank(letter) || letter == ',' || structural[static_cast<unsigned char>(letter)])) {
                return at;
            }
            isEscaped_ = !isEscaped_ && letter == '\\';
        }
        return std::nullopt;
    }

    bool isContainer_;
    bool isString_;
    bool isEscaped_ = false;
    unsigned quotes_ = 0;
    int depth_ = 0;
};

} // namespace

std::size_t startOfJson(std::string_view head)
{
    for (std::size_t at = 0; at < head.size(); at = std::min(head.find_first_of("\r\n", at), head.size()) + 1) {
        at = std::min(head.find_first_not_of(" \t\r\n", at), head.size());
        const std::string_view rest = trimmed(head.substr(std::min(at + 1, head.size())));
        const bool isObject = head.substr(at).starts_with('{') && rest.starts_with('"');
        const bool isArray =
            head.substr(at).starts_with('[') && (rest.starts_with('{') || (at == 0 && (rest.empty() || rest == "]")));
        if (isObject || isArray) {
            return at;
        }
    }
    return std::string_view::npos;
}

bool JsonStream::refill()
{
    if (rest_.empty() && !hasEnded_) {
        rest_ = bytes_->next();
        hasEnded_ = rest_.empty();
    }
    return !rest_.empty();
}

char JsonStream::peek()
{
    while (refill() && isBlank(rest_.front())) {
        rest_.remove_prefix(1);
    }
    return rest_.empty() ? '\0' : rest_.front();
}

bool JsonStream::accept(char letter)
{
    const bool isNext = peek() == letter;
    rest_.remove_prefix(isNext ? 1 : 0);
    return isNext;
}

void JsonStream::skipBytes(std::size_t count)
{
    refill();
    rest_.remove_prefix(std::min(count, rest_.size()));
}

bool JsonStream::scan(std::string* copy)
{
    ValueScanner scanner(peek());
    for (std::size_t bytes = 0; refill();) {
        const auto end = scanner.feed(rest_);
        const std::string_view own = rest_.substr(0, end.value_or(rest_.size()));
        rest_.remove_prefix(own.size());
        bytes += own.size();
        if (copy != nullptr && bytes > largestJsonValue) {
            throw FormatError(fmt::format("has an event or a value that is larger than the limit of {}.",
                                          formatBytes(std::int64_t{largestJsonValue})));
        }
        if (copy != nullptr) {
            *copy += own;
        }
        if (end) {
            return true;
        }
    }
    isCut_ = true;
    return false;
}

std::string JsonStream::value()
{
    std::string text;
    return scan(&text) ? text : std::string();
}

std::optional<std::string> JsonStream::nextKey()
{
    while (accept(',')) {
    }
    if (accept('}') || hasEnded_) {
        return std::nullopt;
    }
    const std::string key = value();
    if (!key.starts_with('"') || !accept(':')) {
        isCut_ = true;
        return std::nullopt;
    }
    return key.substr(1, key.size() - 2);
}

std::optional<JsonBatch> JsonStream::nextBatch()
{
    if (std::exchange(arrayHasEnded_, false)) {
        return std::nullopt;
    }
    JsonBatch batch{.text = "["};
    batch.text.reserve(batchBytes + (batchBytes / 8));
    while (batch.text.size() < batchBytes && !arrayHasEnded_) {
        while (accept(',')) {
        }
        const std::size_t before = batch.text.size();
        arrayHasEnded_ = accept(']') || hasEnded_ || !scan(&batch.text);
        if (arrayHasEnded_) {
            batch.text.resize(before);
        } else {
            batch.ends.push_back(batch.text.size());
            batch.text += ',';
        }
    }
    batch.text.resize(batch.ends.empty() ? 1 : batch.ends.back());
    batch.text += ']';
    batch.text.reserve(batch.text.size() + parserPadding);
    return batch;
}

} // namespace warpline::formats
