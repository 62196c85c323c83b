// Encodes the wide text that NVTX and CPython hand over.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace warpline::collect {

inline void appendUtf8(std::string& text, std::uint32_t point)
{
    const unsigned extra = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
    constexpr std::array<unsigned, 4> lead{0x00, 0xc0, 0xe0, 0xf0};
    text += static_cast<char>(lead[extra] | (point >> (6 * extra)));
    for (unsigned left = extra; left > 0; --left) {
        text += static_cast<char>(0x80U | ((point >> (6 * (left - 1))) & 0x3fU));
    }
}

} // namespace warpline::collect
