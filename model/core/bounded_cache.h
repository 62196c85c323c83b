// A map whose memory does not grow: entries that were not used for a generation are dropped.
#pragma once

#include <unordered_map>
#include <utility>

namespace warpline {

template <typename Key, typename Value, typename Hash = std::hash<Key>>
class BoundedCache {
public:
    /// `make()` gives the value for a key that is not in the cache, and may use the cache itself.
    template <typename Make>
    Value get(const Key& key, const Make& make)
    {
        if (const auto found = current_.find(key); found != current_.end()) {
            return found->second;
        }
        const auto old = previous_.find(key);
        Value value = old != previous_.end() ? old->second : make();
        if (current_.size() >= generationSize) {
            previous_ = std::exchange(current_, {});
        }
        current_.emplace(key, value);
        return value;
    }

private:
    static constexpr std::size_t generationSize = 16384;
    std::unordered_map<Key, Value, Hash> current_;
    std::unordered_map<Key, Value, Hash> previous_;
};

} // namespace warpline
