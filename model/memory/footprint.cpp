#include "model/memory/footprint.h"

namespace warpline {

Lattice::Lattice(const AccessBox& box) : start(box.start)
{
    for (const Level& level : box.levels) {
        if (level.isUnrolled || level.trips <= 1) {
            continue;
        }
        const std::uint64_t distance = static_cast<std::uint64_t>(std::abs(level.stride)) * (level.trips - 1);
        start -= level.stride < 0 ? distance : 0;
        reach += distance;
        if (level.stride == 0) {
            repeats *= level.trips;
        } else {
            levels.at(count++) = {std::abs(level.stride), level.trips};
        }
    }
    std::ranges::sort(std::span(levels).first(count), {}, &Level::stride);
}

bool Footprint::add(const AddressTrace& trace, std::uint64_t bytes, bool isLoad, bool isStore, std::int64_t& steps)
{
    return trace.forEachBox([&](const AccessBox& box) {
        const Lattice lattice(box);
        // Levels whose gaps are too small to hold a line make one stretch.
        std::uint64_t stretch = bytes;
        std::size_t dense = 0;
        for (; dense < lattice.count && static_cast<std::uint64_t>(lattice.levels[dense].stride) < stretch + lineBytes;
             ++dense) {
            stretch += static_cast<std::uint64_t>(lattice.levels[dense].stride) * (lattice.levels[dense].trips - 1);
        }
        return lattice.forEachPiece(dense, [&](std::uint64_t start) {
            const std::uint64_t last = (start + stretch - 1) / lineBytes;
            for (std::uint64_t line = start / lineBytes; line <= last && --steps > 0;
                 line = (line | (linesPerPage - 1)) + 1) {
                const std::uint64_t count = std::min(last - line, linesPerPage - 1 - (line % linesPerPage)) + 1;
                const std::uint64_t mask = ~std::uint64_t{0} >> (linesPerPage - count) << (line % linesPerPage);
                Lines& lines = pages_[{line / linesPerPage}];
                lines.loaded |= isLoad ? mask : 0;
                lines.stored |= isStore ? mask : 0;
            }
            return --steps > 0;
        });
    });
}

void Footprint::add(const Footprint& other)
{
    for (const auto& [page, more] : other.pages()) {
        Lines& lines = pages_[page];
        lines.loaded |= more.loaded;
        lines.stored |= more.stored;
    }
}

std::uint64_t Footprint::bytes() const
{
    std::uint64_t lines = 0;
    for (const auto& [page, used] : pages()) {
        lines += static_cast<std::uint64_t>(std::popcount(used.loaded | used.stored));
    }
    return lines * lineBytes;
}

} // namespace warpline
