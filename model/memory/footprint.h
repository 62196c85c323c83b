// The cache lines that traces touch. The cost follows the lines, and not the accesses.
#pragma once

#include "model/core/flat_map.h"
#include "model/memory/trace.h"

namespace warpline {

/// A box without the order of its levels: a start, ascending strides above 0, and how often the whole is repeated.
struct Lattice {
    explicit Lattice(const AccessBox& box);

    std::uint64_t start;
    std::uint64_t repeats = 1;
    std::uint64_t reach = 0; ///< From the first address to the last.
    std::array<Level, 17> levels;
    std::size_t count = 0;

    /// The start of each piece that the levels before `first` make.
    template <typename Visit>
    [[nodiscard]] bool forEachPiece(std::size_t first, const Visit& visit) const
    {
        return forEachPiece(first, count, start, visit);
    }

private:
    template <typename Visit>
    [[nodiscard]] bool forEachPiece(std::size_t first, std::size_t end, std::uint64_t from, const Visit& visit) const
    {
        if (end <= first) {
            return visit(from);
        }
        for (std::uint64_t trip = 0; trip < levels[end - 1].trips; ++trip) {
            if (!forEachPiece(first, end - 1, from + (trip * static_cast<std::uint64_t>(levels[end - 1].stride)),
                              visit)) {
                return false;
            }
        }
        return true;
    }
};

class Footprint {
public:
    static constexpr std::uint64_t linesPerPage = 64;

    struct Page {
        std::uint64_t number;
        [[nodiscard]] std::uint64_t hash() const { return number; }
        bool operator==(const Page&) const = default;
    };
    struct Lines {
        std::uint64_t loaded = 0;
        std::uint64_t stored = 0;
    };

    /// Each piece and each page takes one of the steps. False when they ran out.
    bool add(const AddressTrace& trace, std::uint64_t bytes, bool isLoad, bool isStore, std::int64_t& steps);
    void add(const Footprint& other);

    [[nodiscard]] std::uint64_t bytes() const;
    [[nodiscard]] const std::vector<std::pair<Page, Lines>>& pages() const { return pages_.entries(); }

private:
    FlatMap<Page, Lines> pages_;
};

} // namespace warpline
