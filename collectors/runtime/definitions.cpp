#include "collectors/runtime/definitions.h"

#include "collectors/runtime/spool.h"

#include <algorithm>

namespace warpline::collect {
namespace {

// A cache, not a set: an id that is pushed out is only defined a second time, and the recorder ignores that.
constexpr std::size_t slotCount = 65536;
constexpr std::size_t probeLength = 8;
std::array<std::atomic<wire::Id>, slotCount + probeLength> defined;

std::span<std::atomic<wire::Id>> slotsOf(wire::Id id)
{
    return std::span(defined).subspan((id >> 8U) % slotCount, probeLength);
}

void remember(wire::Id id)
{
    const auto slots = slotsOf(id);
    for (auto& slot : slots) {
        wire::Id expected = 0;
        if (slot.compare_exchange_strong(expected, id) || expected == id) {
            return;
        }
    }
    slots[(id >> 1U) % probeLength].store(id);
}

} // namespace

bool isDefined(wire::Id id)
{
    return std::ranges::any_of(slotsOf(id), [id](auto& slot) { return slot.load(std::memory_order_acquire) == id; });
}

wire::Id define(wire::Id id, std::span<const std::byte> content)
{
    if (isDefined(id)) {
        return id;
    }
    std::size_t offset = 0;
    do {
        const auto piece = content.subspan(offset, std::min<std::size_t>(content.size() - offset, wire::maxTailBytes));
        if (!write(wire::Definition{.id = id, .offset = offset}, piece)) {
            return 0;
        }
        offset += piece.size();
    } while (offset < content.size());
    remember(id);
    return id;
}

void forgetDefinitions()
{
    for (auto& slot : defined) {
        if (slot.load(std::memory_order_relaxed) != 0) { // Most pages are untouched, and should stay so.
            slot.store(0, std::memory_order_relaxed);
        }
    }
}

Properties& Properties::add(std::string_view key, std::string_view value)
{
    value = value.substr(0, value.find('\0'));
    content_.append(key).append(1, '\0').append(value).append(1, '\0');
    id_ = mix(mix(id_, hashOf(key)), hashOf(value)) | 1U;
    return *this;
}

Properties& Properties::refer(std::string_view key, std::shared_ptr<const Properties> other)
{
    if (other) {
        add(key, other->id_);
        references_.push_back(std::move(other));
    }
    return *this;
}

wire::Id Properties::id() const
{
    if (isDefined(id_)) {
        return id_;
    }
    for (const auto& reference : references_) {
        reference->id();
    }
    return define(id_, std::as_bytes(std::span(content_)));
}

void announce(wire::Topic topic, wire::Id id)
{
    write(wire::Announcement{.id = id, .topic = topic});
}

void warn(std::string_view message)
{
    announce(wire::Topic::Warning, intern(message));
}

} // namespace warpline::collect
