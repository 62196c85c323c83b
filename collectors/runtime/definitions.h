// Interns texts and property lists: each goes into the spool once, and events refer to it by its hash.
#pragma once

#include "collectors/wire/records.h"

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warpline::collect {

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 32U)) * 0xd6e8feb86659fd93;
    return hash ^ (hash >> 29U);
}

/// Never 0.
constexpr wire::Id hashOf(std::string_view text)
{
    std::uint64_t hash = text.size();
    for (std::size_t start = 0; start < text.size(); start += 8) {
        std::uint64_t word = 0;
        for (const char byte : text.substr(start, 8)) {
            word = (word << 8U) | static_cast<unsigned char>(byte);
        }
        hash = mix(hash, word);
    }
    return hash | 1U;
}

bool isDefined(wire::Id id);

/// Returns `id`, or 0 when the spool had no room.
wire::Id define(wire::Id id, std::span<const std::byte> content);

inline wire::Id intern(std::string_view text)
{
    return define(hashOf(text), std::as_bytes(std::span(text)));
}

/// 0 for none.
template <typename Entry>
wire::Id internArray(const std::vector<Entry>& entries)
{
    return entries.empty() ? 0
                           : intern({reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(Entry)});
}

/// For a forked child, whose new spool holds none of them.
void forgetDefinitions();

/// A string literal that is hashed at compile time.
class Literal {
public:
    consteval Literal(const char* text) : text_(text), id_(hashOf(text_)) {}

    [[nodiscard]] wire::Id id() const { return define(id_, std::as_bytes(std::span(text_))); }

private:
    std::string_view text_;
    wire::Id id_;
};

/// Describes a device, stream, program or kernel. model/capture/definition_resolver.cpp reads the keys.
class Properties {
public:
    Properties& add(std::string_view key, std::string_view value);

    template <std::integral Number>
    Properties& add(std::string_view key, Number value)
    {
        return add(key, std::to_string(value));
    }

    /// Adds the id of another definition, which is written whenever this one is.
    Properties& refer(std::string_view key, std::shared_ptr<const Properties> other);

    /// Call it at each use and do not keep the result: that is what defines it again in a forked child.
    wire::Id id() const; // NOLINT(modernize-use-nodiscard): also called only to define

private:
    std::vector<std::shared_ptr<const Properties>> references_;
    std::string content_;
    wire::Id id_ = hashOf({});
};

void announce(wire::Topic topic, wire::Id id);

/// Shown to the user with the recording; the collector itself prints nothing.
void warn(std::string_view message);

} // namespace warpline::collect
