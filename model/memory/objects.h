// Finds the variable or the allocation that an address lies in.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace warpline {

class Objects {
public:
    struct Object {
        std::uint64_t start;
        std::uint64_t bytes;
        std::uint32_t interval;            ///< Since when it is there.
        std::function<std::string()> name; ///< Asked only for those that are found.
        bool isAllocated = false;
    };

    explicit Objects(std::vector<Object> objects);

    /// Memory is used again, so of several there it is the latest that was there by then. The order of allocations in
    /// one interval is not known, so there it is all of them.
    [[nodiscard]] std::vector<const Object*> find(std::uint64_t address, std::uint32_t interval) const;

private:
    std::vector<Object> objects_; ///< By their start.
    std::vector<std::uint64_t> farthestEnds_;
};

/// The variable that a line of C, C++ or Fortran allocates, or nothing.
std::string allocatedVariable(std::string_view line);

} // namespace warpline
