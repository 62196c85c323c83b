#include "model/timeline/palette.h"

#include <array>

namespace warpline {

std::uint32_t colourOfKernel(std::size_t rank)
{
    // Okabe and Ito's colours, which stay apart for colour-blind readers, and lighter twins. Blue is kept for
    // transfers.
    constexpr std::array<std::uint32_t, 8> colours{0x2fb58b, 0xe69f00, 0xcc79a7, 0xe3d43f,
                                                   0xe8743b, 0x9d8ce8, 0x9fd36a, 0xe9b49a};
    return colours.at(rank % colours.size());
}

std::uint32_t colourOfFunction(std::size_t number)
{
    constexpr std::array<std::uint32_t, 7> colours{0xe8c07d, 0xd9a87c, 0xc9c58a, 0xe3b3a1,
                                                   0xb9c99b, 0xdcc9a0, 0xcfa9b4};
    return colours.at(number % colours.size());
}

std::uint32_t colourOfOther(const TimelineLayout& layout, EventKind kind, RowId name)
{
    constexpr std::array<std::uint32_t, 3> ranges{0x8e9ab4, 0xa9b3c8, 0x9aa8ba};
    constexpr std::uint32_t transfer = 0x56b4e9;
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 7> calls{{{"launch", 0x5b9be0},
                                                                               {"transfer", 0x86c5e6},
                                                                               {"memory", 0xa7a1d6},
                                                                               {"wait", 0xb8948c},
                                                                               {"build", 0xc2b280},
                                                                               {"mpi", 0xd98b8b},
                                                                               {"runtime", 0x7fb8b0}}};
    if (kind == EventKind::Range) {
        return ranges.at(static_cast<std::size_t>(name) % ranges.size());
    }
    if (kind == EventKind::Construct) {
        return layout.waitingConstructs.contains(name) ? 0xb8948c : 0x7fbf9a;
    }
    if (kind == EventKind::Sample) {
        return colourOfFunction(static_cast<std::size_t>(name));
    }
    if (const auto own = layout.callCategories.find(name);
        kind == EventKind::Call && own != layout.callCategories.end()) {
        for (const auto& [category, colour] : calls) {
            if (category == own->second) {
                return colour;
            }
        }
    }
    return kind == EventKind::Transfer ? transfer : neutralColour;
}

} // namespace warpline
