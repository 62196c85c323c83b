#include "model/capture/ingest/definition_store.h"

#include <algorithm>
#include <charconv>

namespace warpline {
namespace {

template <typename Number>
Number parse(std::string_view text, Number fallback)
{
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? value : fallback;
}

} // namespace

PropertyList::PropertyList(std::string_view content)
{
    const auto take = [&content] {
        const std::string_view text = content.substr(0, content.find('\0'));
        content.remove_prefix(std::min(text.size() + 1, content.size()));
        return std::string(text);
    };
    while (!content.empty()) {
        std::string key = take();
        entries_.emplace_back(std::move(key), take());
    }
}

std::optional<std::string> PropertyList::text(std::string_view key) const
{
    const auto found = std::ranges::find_if(entries_, [key](const auto& entry) { return entry.first == key; });
    return found != entries_.end() ? std::optional(found->second) : std::nullopt;
}

std::int64_t PropertyList::number(std::string_view key) const
{
    return parse(text(key).value_or(""), unknown);
}

wire::Id PropertyList::reference(std::string_view key) const
{
    return parse<wire::Id>(text(key).value_or(""), 0);
}

std::vector<wire::Id> PropertyList::references(std::string_view key) const
{
    std::vector<wire::Id> ids;
    for (const auto& [name, value] : entries_) {
        if (name == key) {
            ids.push_back(parse<wire::Id>(value, 0));
        }
    }
    return ids;
}

void DefinitionStore::add(const wire::Definition& piece, std::span<const std::byte> bytes)
{
    database_.run("INSERT OR IGNORE INTO capture_definition VALUES(?, ?, ?)", static_cast<std::int64_t>(piece.id),
                  static_cast<std::int64_t>(piece.offset), bytes);
}

std::string DefinitionStore::content(wire::Id id)
{
    std::string whole;
    Query pieces = database_.query("SELECT bytes FROM capture_definition WHERE id = ? ORDER BY offset",
                                   static_cast<std::int64_t>(id));
    while (pieces.next()) {
        whole += pieces.text(0);
    }
    return whole;
}

} // namespace warpline
