// A CUBE metric's two files: which call paths have values, and a row of values for each, one a location.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace warpline::formats {

class CubeValues {
public:
    /// Throws FormatError where they do not fit together.
    CubeValues(std::string_view index, std::string_view data, std::string_view type, std::size_t paths,
               std::size_t locations);

    /// Values that are one plain number.
    static bool canRead(std::string_view type);

    /// `row` is the call path's place in the metric's own order.
    [[nodiscard]] double at(std::size_t row, std::size_t location) const;

private:
    [[nodiscard]] std::uint64_t bitsAt(std::string_view bytes, std::size_t offset, std::size_t width) const;

    std::string values_;
    std::vector<std::size_t> rows_; ///< SIZE_MAX for one of zeros.
    std::size_t locations_;
    std::size_t width_ = 0;
    char kind_ = 0;
    bool isBigEndian_ = false;
};

} // namespace warpline::formats
