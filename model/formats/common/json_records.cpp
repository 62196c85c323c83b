#include "model/formats/common/json_records.h"

#include "model/core/text_file.h"
#include "model/formats/common/decimal.h"

#include <algorithm>
#include <deque>
#include <future>
#include <simdjson.h>

namespace warpline::formats {
namespace {

namespace json = simdjson::ondemand;

struct PathNode {
    std::string_view key;
    std::size_t field = SIZE_MAX;
    std::vector<PathNode> children;
    std::uint64_t firstLetters = 0; ///< Of the children's keys, as bits, which spares most searches.

    static std::uint64_t bitOf(char letter) { return std::uint64_t{1} << (static_cast<unsigned char>(letter) % 64U); }

    void add(std::string_view path, std::size_t place)
    {
        const std::string_view own = path.substr(0, path.find('.'));
        auto child = std::ranges::find(children, own, &PathNode::key);
        child = child != children.end() ? child : children.insert(child, {own});
        firstLetters |= bitOf(own.front());
        if (own.size() == path.size()) {
            child->field = place;
        } else {
            child->add(path.substr(own.size() + 1), place);
        }
    }

    /// `raw` is the text after the key's opening quote, and is padded.
    [[nodiscard]] const PathNode* find(const char* raw) const
    {
        if ((firstLetters & bitOf(*raw)) != 0) {
            for (const PathNode& child : children) {
                if (child.key.front() == *raw && raw[child.key.size()] == '"' &&
                    child.key == std::string_view(raw, child.key.size())) {
                    return &child;
                }
            }
        }
        return nullptr;
    }
};

PathNode treeOf(JsonPaths paths)
{
    PathNode root;
    for (std::size_t place = 0; place < paths.size(); ++place) {
        for (std::string_view rest = paths[place]; !rest.empty();) {
            const std::string_view path = rest.substr(0, rest.find('|'));
            root.add(path, place);
            rest.remove_prefix(std::min(path.size() + 1, rest.size()));
        }
    }
    return root;
}

class ParsedBatch {
public:
    ParsedBatch(JsonBatch batch, const PathNode& paths, json::parser& parser) : batch_(std::move(batch))
    {
        if (parseArray(batch_.text, paths, parser) && ends_.size() == batch_.ends.size()) {
            return;
        }
        // One by one, so that a bad element costs only itself. Some tools write Latin-1 or raw line ends in strings.
        values_.clear();
        ends_.clear();
        for (std::size_t start = 1; const std::size_t end : batch_.ends) {
            std::string& text =
                kept_.emplace_back('[' + asUtf8(std::string_view(batch_.text).substr(start, end - start)) + ']');
            std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
            const std::size_t before = ends_.size();
            if (!parseArray(text, paths, parser)) {
                ends_.resize(before);
                values_.resize(ends_.empty() ? 0 : ends_.back());
            }
            start = end + 1;
        }
    }
    ParsedBatch(const ParsedBatch&) = delete;
    ParsedBatch& operator=(const ParsedBatch&) = delete;

    /// Returns how many elements it could not give.
    std::int64_t giveTo(JsonRecord& record, const JsonUse& use) const
    {
        for (std::size_t start = 0; const std::size_t end : ends_) {
            const auto own = std::span(values_).subspan(start, end - start);
            for (const auto& [field, text] : own) {
                record.values[field] = text;
            }
            use(record);
            for (const auto& [field, text] : own) {
                record.values[field] = {};
            }
            start = end;
        }
        return std::max<std::int64_t>(std::ssize(batch_.ends) - std::ssize(ends_), 0);
    }

private:
    bool parseArray(std::string& text, const PathNode& paths, json::parser& parser)
    {
        text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
        json::document document;
        json::array array;
        if (parser.iterate(text.data(), text.size(), text.capacity()).get(document) != 0 ||
            document.get_array().get(array) != 0) {
            return false;
        }
        for (auto element : array) {
            json::object object;
            if (element.get_object().get(object) != 0 || !parseObject(object, paths)) {
                return false;
            }
            ends_.push_back(values_.size());
        }
        return true;
    }

    bool parseObject(json::object& object, const PathNode& paths)
    {
        for (auto member : object) {
            json::field field;
            if (std::move(member).get(field) != 0) {
                return false;
            }
            if (const PathNode* path = paths.find(field.key().raw());
                path != nullptr && !parseValue(field.value(), *path)) {
                return false;
            }
        }
        return true;
    }

    bool parseValue(json::value& value, const PathNode& path)
    {
        std::string_view text = value.raw_json_token();
        if (text.starts_with('{')) {
            json::object object;
            return path.children.empty() || (value.get_object().get(object) == 0 && parseObject(object, path));
        }
        if (text.starts_with('[')) {
            json::array array;
            if (value.get_array().get(array) != 0 || array.raw_json().get(text) != 0) {
                return false;
            }
        } else if (text.starts_with('"')) {
            text = text.substr(1, text.rfind('"') - 1);
            if (std::string_view plain;
                text.find('\\') != std::string_view::npos && value.get_string().get(plain) == 0) {
                text = kept_.emplace_back(plain);
            }
        } else {
            while (!text.empty() && text.back() <= ' ') {
                text.remove_suffix(1);
            }
            text = text == "null" ? std::string_view() : text;
        }
        if (path.field != SIZE_MAX) {
            values_.emplace_back(path.field, text);
        }
        return true;
    }

    JsonBatch batch_;
    std::deque<std::string> kept_;
    std::vector<std::pair<std::size_t, std::string_view>> values_;
    std::vector<std::size_t> ends_;
};

} // namespace

std::int64_t JsonRecord::number(std::size_t field, int exponent) const
{
    return values[field].empty() ? unknown : scaledDecimal(values[field], exponent).value_or(unknown);
}

std::array<std::int64_t, 3> JsonRecord::sides(std::size_t field) const
{
    std::array sides{unknown, unknown, unknown};
    std::string_view rest = values[field].starts_with('[') ? values[field] : "";
    for (std::size_t axis = 0; axis < sides.size() && !rest.empty(); ++axis) {
        const std::size_t end = std::min(rest.find_first_of(",]", 1), rest.size());
        std::string_view side = trimmed(rest.substr(1, end - 1));
        side = side.size() > 2 && side.starts_with('"') ? side.substr(1, side.size() - 2) : side;
        sides.at(axis) = rest.front() == ']' ? 1 : scaledDecimal(side).value_or(unknown);
        rest.remove_prefix(rest.front() == ']' ? 0 : end);
    }
    return sides;
}

std::int64_t forEachRecord(JsonStream& stream, JsonPaths paths, const JsonUse& use)
{
    const PathNode tree = treeOf(paths);
    JsonRecord record(paths.size());
    std::array<json::parser, 3> parsers;
    std::deque<std::future<std::unique_ptr<ParsedBatch>>> parsing;
    std::int64_t malformed = 0;
    const auto useOldest = [&] {
        malformed += parsing.front().get()->giveTo(record, use);
        parsing.pop_front();
    };
    for (std::size_t count = 0; auto batch = stream.nextBatch(); ++count) {
        parsing.push_back(
            std::async(count == 0 ? std::launch::deferred : std::launch::async,
                       [&tree, &parser = parsers.at(count % parsers.size()), own = std::move(*batch)]() mutable {
                           return std::make_unique<ParsedBatch>(std::move(own), tree, parser);
                       }));
        if (parsing.size() == parsers.size()) {
            useOldest();
        }
    }
    while (!parsing.empty()) {
        useOldest();
    }
    return malformed;
}

std::int64_t forEachRecordOfValue(JsonStream& stream, JsonPaths paths, const JsonUse& use)
{
    if (stream.accept('[')) {
        return forEachRecord(stream, paths, use);
    }
    const std::string text = stream.value();
    JsonRecord record(paths.size());
    json::parser parser;
    return ParsedBatch({'[' + text + ']', {text.size() + 1}}, treeOf(paths), parser).giveTo(record, use);
}

std::vector<std::string> stringsIn(std::string_view array)
{
    const simdjson::padded_string text(array);
    json::parser parser;
    json::document document;
    json::array elements;
    std::vector<std::string> strings;
    if (parser.iterate(text).get(document) == 0 && document.get_array().get(elements) == 0) {
        for (auto element : elements) {
            std::string_view string;
            if (element.get_string().get(string) != 0) {
                break;
            }
            strings.emplace_back(string);
        }
    }
    return strings;
}

} // namespace warpline::formats
