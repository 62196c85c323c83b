// Tells bytes that were damaged from those that were written. It is no defence against forgery.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace warpline::wire {

/// Of a multiple of 8 bytes. Every bit of the result is as good as any other.
inline std::uint64_t checksumOf(std::span<const std::byte> bytes, std::uint64_t seed)
{
    const auto stir = [](std::uint64_t sum, std::uint64_t word) {
        return std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29) * 0xd6e8feb86659fd93;
    };
    const auto wordAt = [&bytes](std::size_t offset) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + offset, sizeof(word));
        return word;
    };
    std::array<std::uint64_t, 4> sums{seed + 1, 2, 3, 4}; // So that a processor can work on four words at once.
    std::size_t offset = 0;
    for (; offset + sizeof(sums) <= bytes.size(); offset += sizeof(sums)) {
        sums = {stir(sums[0], wordAt(offset)), stir(sums[1], wordAt(offset + 8)), stir(sums[2], wordAt(offset + 16)),
                stir(sums[3], wordAt(offset + 24))};
    }
    for (std::size_t lane = 0; offset + 8 <= bytes.size(); offset += 8, ++lane) {
        sums[lane] = stir(sums[lane], wordAt(offset));
    }
    const std::uint64_t sum = stir(stir(sums[0], std::rotl(sums[1], 17)), stir(sums[2], std::rotl(sums[3], 17)) >> 1U);
    return sum ^ (sum >> 32U);
}

} // namespace warpline::wire
